"""The work that outlasts a turn, such as commands that the agent left running in the background."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Sequence

from .process import alive
from .profile import Profile
from .results import DELEGATE_TOOL, TODO_TOOLS
from .rows import loads

GLANCE = 500
"""Rows. Of a longer chat, it is quicker to read the end than to look through it all."""
_PROCESS = '"proc_'
_NAMED = " OR ".join(f"instr(tool_calls, '{name}')" for name in (*TODO_TOOLS, DELEGATE_TOOL))


def may_have_lasting_work(profile: Profile, session_ids: Sequence[str]) -> bool:
    """False only if these sessions have no todo list, no delegation and no background command."""
    sql = f"""SELECT COUNT(*) = {GLANCE} OR MAX(found) FROM (
                  SELECT CASE role WHEN 'tool' THEN instr(content, '{_PROCESS}') ELSE {_NAMED} END AS found
                  FROM messages WHERE session_id IN ({", ".join("?" * len(session_ids))}) LIMIT {GLANCE})"""
    row = profile.state.one(sql, *session_ids)
    return bool(row and row[0])


def started_process(tool: str, result: str | None) -> str | None:
    """Hermes's id of the process, if this call started one."""
    data = loads(result) if tool == "terminal" and result and _PROCESS in result else None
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
