"""Every skill of an agent, from its own folder, external folders and plugins."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass
from pathlib import Path

from ..core import Core
from ..errors import NotFound
from ..hermes import Profile, generation
from ..hermes import skills as files
from ..hermes.skill_activity import SkillActivity
from ..http import Json
from ..lookups import Lookups
from ..store import file_stamp

LATELY = 7 * 86400
MIGRATION = "CREATE TABLE skill_changes (agent TEXT PRIMARY KEY, time REAL NOT NULL)"


@dataclass
class Skill:
    id: str
    """Its folder's name, so that it outlasts a new `name` in the front matter."""
    name: str
    file: Path
    source: str
    category: str
    header: files.Header
    modified: float
    enabled: bool = True
    shadowed: bool = False

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def names(self) -> list[str]:
        """All that switch it off when Hermes's config lists them."""
        return [self.name, self.name.rpartition(":")[2] if self.source == "plugin" else self.folder.name]

    @property
    def problem(self) -> str | None:
        return "Another skill has the same name, and comes first." if self.shadowed else self.header.problem

    @property
    def command(self) -> str | None:
        return files.command_of(self.name) if self.enabled and self.header.usable and not self.shadowed else None


class Catalog:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._headers: dict[str, dict[Path, tuple[object, files.Header]]] = {}
        self._lock = threading.Lock()

    def all(self, profile: Profile, wait: bool = False) -> list[Skill]:
        """In Hermes's order. Those of plugins take a second to learn: without `wait` they follow with a change."""
        found = list(files.main_files(files.roots(profile)))
        plugins = self._plugin_skills(profile, wait)
        headers = self._read(profile, [*(file for _, file in found), *plugins.values()])
        own, bundled, hub = files.own_folder(profile), files.bundled_names(profile), files.hub_installs(profile)
        skills = []
        for root, file in found:
            folder = file.parent
            name = headers[file].name or folder.name
            source = "external" if root != own else "hub" if folder in hub else "bundled" if name in bundled else "user"
            category = "/".join(folder.parts[len(root.parts) : -1])
            skills.append(Skill(folder.name, name, file, source, category, headers[file], _modified(file)))
        for name, file in plugins.items():
            skills.append(Skill(name, name, file, "plugin", name.partition(":")[0], headers[file], _modified(file)))
        off, ids, names = files.switched_off(profile), set(), set()
        for skill in skills:
            while skill.id in ids:
                skill.id += "~"
            ids.add(skill.id)
            skill.enabled, skill.shadowed = off.isdisjoint(skill.names), skill.name in names
            if skill.header.usable:
                names.add(skill.name)
        return skills

    def get(self, profile: Profile, skill_id: str) -> Skill:
        for skill in self.all(profile, wait=":" in skill_id):
            if skill.id == skill_id:
                return skill
        raise NotFound(f"There is no skill {skill_id[:80]!r}. If it was deleted here, Skills Safety has it.")

    def views(self, profile: Profile, skills: list[Skill]) -> list[Json]:
        activity, since = profile.use(SkillActivity).latest(), time.time() - LATELY
        views = []
        for skill in skills:
            when, what = max(activity.get(name, (0.0, "")) for name in {skill.name, skill.id})
            views.append(
                {
                    "id": skill.id,
                    "name": skill.name,
                    "command": skill.command,
                    "description": skill.header.description,
                    "tags": skill.header.tags,
                    "triggers": skill.header.triggers,
                    "category": skill.category,
                    "source": skill.source,
                    "enabled": skill.enabled,
                    "modified": skill.modified,
                    "problem": skill.problem,
                    "by_hermes": {"action": what, "time": when} if when > since else None,
                }
            )
        return views

    def watch(self, profile: Profile) -> None:
        def stamp() -> object:
            found = [file for _, file in files.main_files(files.roots(profile))]
            notes = (profile.config.path, profile.use(SkillActivity).file, profile.host().process.pid_file)
            return found, file_stamp(*found, *notes)

        self._core.watch("skills", stamp, profile.name, every=2)

    def note_change(self, profile: Profile) -> None:
        """Call after a skill was added, removed or described anew."""
        self._core.db.run("INSERT OR REPLACE INTO skill_changes VALUES (?, ?)", profile.name, time.time())
        self._core.changed("skills", "skill-trash")

    def restart_needed(self, profile: Profile) -> bool:
        """Whether the list of skills in the running gateway's system prompt is out of date."""
        change = self._core.db.one("SELECT time FROM skill_changes WHERE agent = ?", profile.name)
        started = change and generation.started(profile)
        return bool(change and started and change["time"] > started and files.listed_once(profile))

    def _plugin_skills(self, profile: Profile, wait: bool) -> dict[str, Path]:
        stamp = files.plugin_stamp(profile)
        if stamp is None:
            return {}
        lookups = self._core.use(Lookups)
        answer = lookups.get("skills", profile.name, stamp, lambda: profile.script("skill_text", {}), wait)
        return {name: Path(path) for name, path in (answer.value or {}).items()}

    def _read(self, profile: Profile, paths: list[Path]) -> dict[Path, files.Header]:
        with self._lock:
            known, stamps = self._headers.get(profile.name, {}), dict(zip(paths, file_stamp(*paths)))
            new = [path for path, stamp in stamps.items() if path not in known or known[path][0] != stamp]
            read = dict(zip(new, files.read_headers(profile, new)))
            headers = {path: read.get(path) or known[path][1] for path in paths}
            self._headers[profile.name] = {path: (stamps[path], headers[path]) for path in paths}
            return headers


def _modified(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0
