"""Where Hermes finds skills, how it reads their front matter, and which it has switched off."""

from __future__ import annotations

import json
import os
import re
import sys
from pathlib import Path
from typing import Any, Iterable, Iterator, NamedTuple, Sequence

from ..store import file_stamp, read_record
from . import generation
from .config_file import Change
from .profile import Profile

MAIN_FILE = "SKILL.md"
MAX_DESCRIPTION = 1024
MAX_TEXT = 100_000
NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")
SKIPPED = frozenset(
    (
        *(".git", ".github", ".hub", ".archive", ".curator_backups", ".locks", ".venv", "venv", "node_modules"),
        *("site-packages", "__pycache__", ".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache"),
    )
)
_SKIPPED_IN_SKILL = SKIPPED | {"references", "templates", "assets", "scripts"}
_OFF_LISTS = (("skills", "disabled"), ("skills", "platform_disabled", "api_server"))
_PLATFORMS = {"macos": "darwin", "windows": "win32"}
_GAP, _NOT_IN_COMMAND = re.compile(r"[\s_-]+"), re.compile(r"[^\w:.-]")
_HEAD_BYTES = 65536


class Header(NamedTuple):
    """What a SKILL.md says of itself. Hermes cannot load one that is not `usable`."""

    name: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    triggers: tuple[str, ...] = ()
    problem: str | None = None
    usable: bool = True


def own_folder(profile: Profile) -> Path:
    return profile.home / "skills"


def roots(profile: Profile) -> list[Path]:
    """The folders that Hermes searches, in its order."""
    config, variables = profile.config, profile.variables()
    found = [own_folder(profile)]
    for entry in _listed(config.get("skills", "create_dir")) + _listed(config.get("skills", "external_dirs")):
        entry = re.sub(r"\$\{?(\w+)\}?", lambda name: variables.get(name[1], name[0]), entry)
        folder = profile.install.user_home / entry[2:] if entry.startswith("~/") else profile.home / entry
        found.append(Path(os.path.abspath(folder)))
    return found


class Found(NamedTuple):
    """A SKILL.md as it is now. Its path is text, since a `Path` for each would cost more than finding them."""

    path: str
    root: str
    """The folder that it was found under."""
    modified_ns: int = 0
    inode: int = 0
    size: int = 0

    @classmethod
    def at(cls, path: str, root: str = "") -> Found:
        try:
            stat = os.stat(path)
        except OSError:
            return cls(path, root)
        return cls(path, root, stat.st_mtime_ns, stat.st_ino, stat.st_size)


def main_files(profile: Profile) -> Iterator[Found]:
    """In Hermes's order. Links are followed, but no folder is read twice."""
    seen = set()
    waiting = [(str(root), str(root)) for root in reversed(roots(profile))]
    while waiting:
        folder, root = waiting.pop()
        try:
            stat = os.stat(folder)
            with os.scandir(folder) as listed:
                entries = {entry.name: entry for entry in listed}
        except OSError:
            continue
        if (stat.st_dev, stat.st_ino) not in seen:
            seen.add((stat.st_dev, stat.st_ino))
            if main := entries.pop(MAIN_FILE, None):
                yield Found.at(main.path, root)
            inner = [entries[name] for name in sorted(entries.keys() - (_SKIPPED_IN_SKILL if main else SKIPPED))]
            waiting += [(one.path, root) for one in reversed(inner) if one.is_symlink() or one.is_dir()]


def read_headers(profile: Profile, files: Sequence[Found]) -> list[Header]:
    unreadable = {}

    def text_of(file: Found) -> str:
        try:
            if not os.path.isfile(file.path):
                raise OSError("it is not a file")
            with open(file.path, encoding="utf-8-sig") as opened:
                return opened.read(_HEAD_BYTES)
        except (OSError, UnicodeDecodeError) as error:
            cause = getattr(error, "strerror", None) or (error if isinstance(error, OSError) else "it is not UTF-8")
            unreadable[file] = Header(problem=f"SKILL.md cannot be read: {cause}.", usable=False)
            return ""

    headers = parse_headers(profile, map(text_of, files))
    return [unreadable.get(file, header) for file, header in zip(files, headers)]


def parse_headers(profile: Profile, texts: Iterable[str]) -> list[Header]:
    """One call of Hermes's Python parses them all. Meanwhile only the start of each is held."""
    starts = list(map(_start_of, texts))
    blocks = [block for block, _ in starts if block is not None]
    parsed = iter(profile.script("yaml_text", {"texts": blocks}) if blocks else ())
    return [
        _header(block, next(parsed), opening)
        if block is not None
        else Header(description=opening, problem="SKILL.md has no front matter between two --- lines.")
        for block, opening in starts
    ]


def _start_of(text: str) -> tuple[str | None, str]:
    """Its front matter, and the first line of what follows."""
    found = re.match(r"---(.*?)\n---\s*\n", text, re.DOTALL)
    return (found[1], _opening(text[found.end() :])) if found else (None, _opening(text))


def _header(block: str, parsed: dict[str, Any], opening: str) -> Header:
    data, problem = parsed.get("value"), None
    if not isinstance(data, dict):
        # Hermes then takes what it can from the lines, and still loads the skill.
        data = dict(re.findall(r"^(name|description):[ \t]*(.*)", block, re.MULTILINE))
        problem = f"The front matter is not valid YAML ({parsed.get('error', 'it is not a set of keys')})."
    own = _section(_section(data, "metadata"), "hermes")
    platforms = [name.lower() for name in _listed(data.get("platforms"))]
    usable = not platforms or sys.platform.startswith(tuple(_PLATFORMS.get(name, name) for name in platforms))
    tags = _listed(own.get("tags") or data.get("tags"))
    return Header(
        name=str(data.get("name") or "").strip()[:64],
        description=str(data.get("description") or opening).strip()[:MAX_DESCRIPTION],
        tags=tuple(dict.fromkeys(tag.strip() for item in tags for tag in item.split(",") if tag.strip())),
        triggers=tuple(_listed(data.get("triggers") or own.get("triggers"))),
        problem=problem if usable else f"It runs only on {', '.join(platforms)}.",
        usable=usable,
    )


def _section(data: dict[str, Any], name: str) -> dict[str, Any]:
    value = data.get(name)
    return value if isinstance(value, dict) else {}


def _listed(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [str(item).strip() for item in items if item not in (None, "") and not isinstance(item, (dict, list))]


def _opening(body: str) -> str:
    return next((line.strip()[:200] for line in body.split("\n") if line.strip()[:1] not in ("", "#")), "")


def compose(name: str, description: str, instructions: str, tags: Sequence[str], triggers: Sequence[str]) -> str:
    """The text of a new SKILL.md."""

    def scalar(text: str) -> str:
        return json.dumps(re.sub(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+", " ", text).strip(), ensure_ascii=False)

    lines = [f"name: {scalar(name)}", f"description: {scalar(description)}"]
    if triggers:
        lines += ["triggers:", *(f"  - {scalar(trigger)}" for trigger in triggers)]
    if tags:
        lines += ["metadata:", "  hermes:", f"    tags: [{', '.join(map(scalar, tags))}]"]
    return "\n".join(["---", *lines, "---", "", instructions.strip(), ""])


def command_of(name: str) -> str:
    """The word after the slash."""
    return _NOT_IN_COMMAND.sub("", _GAP.sub("-", name.lower())).strip("-")


def switched_off(profile: Profile) -> set[str]:
    return {name for path in _OFF_LISTS for name in _listed(profile.config.get(*path))}


def switch(profile: Profile, names: Sequence[str], enabled: bool) -> None:
    """`names` are all that Hermes knows one skill by, its own first."""
    changes = [Change("add", _OFF_LISTS[0], names[0])]
    if enabled:
        listed = [(path, name) for path in _OFF_LISTS for name in _listed(profile.config.get(*path))]
        changes = [Change("remove", path, name) for path, name in listed if name in names]
    if changes:
        profile.config.edit(*changes)


def always_on(profile: Profile, name: str) -> bool:
    """0.22 keeps one skill on, whatever its config says."""
    return name == "hermes-agent" and not generation.is_old(profile)


def listed_once(profile: Profile) -> bool:
    """Whether the running gateway builds the list of skills in its system prompt only when it starts."""
    return generation.is_old(profile)


def bundled_names(profile: Profile) -> set[str]:
    manifest = own_folder(profile) / ".bundled_manifest"
    lines = manifest.read_text("utf-8", "replace").split("\n") if manifest.is_file() else []
    return {line.partition(":")[0].strip() for line in lines}


def hub_installs(profile: Profile) -> dict[Path, dict[str, Any]]:
    """The hub's record of each folder that it installed, with its `name`."""
    folder = own_folder(profile)
    installed = _section(read_record(folder / ".hub" / "lock.json"), "installed")
    return {
        folder / str(entry.get("install_path") or name): {**entry, "name": name}
        for name, entry in installed.items()
        if isinstance(entry, dict)
    }


def plugin_stamp(profile: Profile) -> object:
    """Changes when the plugins' skills may have; None if no plugin is enabled."""
    if not profile.config.get("plugins", "enabled"):
        return None
    files = sorted((profile.home / "plugins").glob("*/__init__.py"))
    return profile.config.get("plugins"), file_stamp(*files)
