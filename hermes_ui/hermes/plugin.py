"""The UI's plugin in a Hermes home: putting it there, and telling whether the gateway has loaded it."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, Mapping, Sequence

from .. import __version__
from ..plugin import layout
from ..store import erase, read_record, write_atomic
from . import generation
from .config_file import Change
from .profile import Profile

NAME = "hermes-ui"
State = Literal["missing", "outdated", "restart", "active"]

_MANIFEST = f"""\
name: {NAME}
version: "{__version__}"
description: Live reasoning, a working folder for each chat and more, for Hermes UI
"""


@lru_cache(maxsize=1)
def _sources() -> dict[str, bytes]:
    modules = {path.name: path.read_bytes() for path in sorted(Path(layout.__file__).parent.glob("*.py"))}
    return {**modules, "plugin.yaml": _MANIFEST.encode()}


def _digest(tools: Sequence[object]) -> str:
    return hashlib.sha256(b"\0".join([*_sources().values(), json.dumps(tools).encode()])).hexdigest()[:16]


def folder_in(home: Path) -> Path:
    return home / "plugins" / NAME


def copy_to(home: Path, tools: Sequence[Mapping[str, Any]]) -> None:
    """Write the plugin's files. The build's record goes last, so that a copy cut short is not taken for current."""
    for tool in tools:
        if tool["skill"]:
            write_atomic(layout.skill_file(folder_in(home), tool["name"]), tool["skill"].encode())
    build = json.dumps({"digest": _digest(tools), "tools": tools}).encode()
    for name, content in {**_sources(), layout.BUILD: build}.items():
        write_atomic(folder_in(home) / name, content)


def install(profile: Profile, tools: Sequence[Mapping[str, Any]]) -> None:
    # 0.19 loads only the copy of the profile that runs the gateway; 0.22 each profile's own.
    for each in {profile.host(), profile}:
        changes = [
            Change("add", ("plugins", "enabled"), NAME),
            Change("set", ("plugins", "stream_reasoning_deltas"), True),
        ]
        if _listed(each, "disabled"):
            changes.append(Change("remove", ("plugins", "disabled"), NAME))
        each.config.edit(*changes)
        copy_to(each.home, tools)


def remove(profile: Profile) -> None:
    owner = _owner(profile)
    if enabled(owner):
        owner.config.edit(Change("remove", ("plugins", "enabled"), NAME))
    erase(folder_in(owner.home))


def state(profile: Profile, tools: Sequence[object]) -> State:
    owner = _owner(profile)
    installed = read_record(folder_in(owner.home) / layout.BUILD).get("digest")
    if not installed or not enabled(owner):
        return "missing"
    if installed != _digest(tools):
        return "outdated"
    return "active" if loaded(profile) == installed else "restart"


def loaded(profile: Profile) -> str | None:
    """The digest of the build that the gateway runs for this profile."""
    host = profile.host()
    if not folder_in(host.home).exists():
        return None
    pid = read_record(host.process.pid_file).get("pid")
    with suppress(OSError):
        return layout.loaded_mark(folder_in(_owner(profile).home), pid).read_text("utf-8")
    return None


def forget_old_gateways(profile: Profile) -> None:
    """Each gateway that loads the plugin leaves a mark: keep that of the running one."""
    folder = folder_in(profile.home)
    if pid := read_record(profile.host().process.pid_file).get("pid"):
        for mark in {*folder.glob(layout.loaded_mark(folder, "*").name)} - {layout.loaded_mark(folder, pid)}:
            mark.unlink(missing_ok=True)


def works_in_local_folders(profile: Profile) -> bool:
    """False if Hermes runs its tools in a container or on another machine, where a space's path means nothing."""
    backend = profile.config.get("terminal", "backend") or profile.env.read().get("TERMINAL_ENV")
    return backend in (None, "", "local")


def _owner(profile: Profile) -> Profile:
    """The profile whose copy serves this one."""
    host = profile.host()
    return host if host is not profile and generation.is_old(host) else profile


def enabled(profile: Profile) -> bool:
    return _listed(profile, "enabled") and not _listed(profile, "disabled")


def _listed(profile: Profile, key: str) -> bool:
    names = profile.config.get("plugins", key)
    return isinstance(names, list) and NAME in names
