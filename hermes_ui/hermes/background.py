"""The commands that the agent left running in the background."""

from __future__ import annotations

import json
from contextlib import suppress

from .process import alive
from .profile import Profile
from .rows import loads


def started_process(tool: str, result: str | None) -> str | None:
    """Hermes's id of the process, if this call started one."""
    data = loads(result) if tool == "terminal" and result and '"proc_' in result else None
    return str(data["session_id"]) if isinstance(data, dict) and data.get("session_id") else None


def running_processes(profile: Profile) -> set[str]:
    """Hermes lists them in a file, which outlasts a crash, so those on this machine are checked."""
    found = set()
    for home in {profile.home, profile.host().home}:
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            for entry in json.loads((home / "processes.json").read_bytes()):
                if entry.get("pid_scope", "host") != "host" or alive(int(entry["pid"])):
                    found.add(entry["session_id"])
    return found
