"""Every skill of an agent, from its own folder, external folders and plugins."""

from __future__ import annotations

import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..core import Core
from ..errors import ApiError, NotFound
from ..hermes import Profile, generation
from ..hermes import skills as files
from ..hermes.skill_activity import SkillActivity
from ..http import Json
from ..lookups import Lookups
from ..slices import slices
from ..store import file_stamp

LATELY = 7 * 86400
BATCH = 250
"""Files that are parsed at once. The process keeps some of the memory that this takes."""
MIGRATION = "CREATE TABLE skill_changes (agent TEXT PRIMARY KEY, time REAL NOT NULL)"


@dataclass
class Skill:
    id: str
    """Its folder's name, so that it outlasts a new `name` in the front matter."""
    name: str
    found: files.Found
    source: str
    category: str
    header: files.Header
    enabled: bool = True
    shadowed: bool = False

    @property
    def file(self) -> Path:
        return Path(self.found.path)

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def modified(self) -> float:
        return self.found.modified_ns / 1e9

    @property
    def names(self) -> list[str]:
        """All that switch it off when Hermes's config lists them."""
        short = self.name.rpartition(":")[2] if self.source == "plugin" else self.found.path.split(os.sep)[-2]
        return [self.name, short]

    @property
    def problem(self) -> str | None:
        return "Another skill has the same name, and comes first." if self.shadowed else self.header.problem

    @property
    def command(self) -> str | None:
        return files.command_of(self.name) if self.enabled and self.header.usable and not self.shadowed else None


class _Headers:
    """An agent's front matter, kept since reading any of it starts Hermes's Python."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._known: dict[files.Found, files.Header] = {}
        self._lock = threading.Lock()

    def of(self, found: list[files.Found]) -> dict[files.Found, files.Header]:
        with self._lock:
            new = [one for one in found if one not in self._known]
            for batch in slices(new, BATCH):
                self._known.update(zip(batch, files.read_headers(self._profile, batch)))
            self._known = {one: self._known[one] for one in found}
            return self._known


class Catalog:
    def __init__(self, core: Core) -> None:
        self._core = core

    def warm_up(self) -> None:
        """So that the Skills screen and the first `/` need not wait for Hermes's Python."""
        self._core.listening.wait()
        profile = self._core.hermes.default
        with suppress(ApiError):
            profile.use(_Headers).of(list(files.main_files(profile)))

    def all(self, profile: Profile, wait: bool = False) -> list[Skill]:
        """In Hermes's order. Those of plugins take a second to learn: without `wait` they follow with a change."""
        found, plugins = list(files.main_files(profile)), self._plugin_skills(profile, wait)
        headers = profile.use(_Headers).of([*found, *plugins.values()])
        own, bundled = str(files.own_folder(profile)), files.bundled_names(profile)
        hub = {str(folder / files.MAIN_FILE) for folder in files.hub_installs(profile)}
        skills = []
        for file in found:
            header, parts = headers[file], file.path.split(os.sep)
            name, category = header.name or parts[-2], "/".join(parts[file.root.count(os.sep) + 1 : -2])
            source = "hub" if file.path in hub else "bundled" if name in bundled else "user"
            skills.append(Skill(parts[-2], name, file, source if file.root == own else "external", category, header))
        for name, file in plugins.items():
            skills.append(Skill(name, name, file, "plugin", name.partition(":")[0], headers[file]))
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
            notes = (profile.config.path, profile.use(SkillActivity).file, profile.host().process.pid_file)
            return list(files.main_files(profile)), file_stamp(*notes)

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

    def _plugin_skills(self, profile: Profile, wait: bool) -> dict[str, files.Found]:
        stamp = files.plugin_stamp(profile)
        if stamp is None:
            return {}
        lookups = self._core.use(Lookups)
        answer = lookups.get("skills", profile.name, stamp, lambda: profile.script("skill_text", {}), wait)
        return {name: files.Found.at(path) for name, path in (answer.value or {}).items()}
