"""Which of Hermes's turns are the UI's."""

from __future__ import annotations

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .layout import RUN, run_folder

_KEPT = 500


@dataclass
class Run:
    home: Path
    folder: Path
    stream_id: str
    workspace: str | None
    subagent: bool = False
    shell_folder: str | None = None
    """Where this run's next command starts."""
    last_command: str = ""
    tool_calls: dict[int, int] = field(default_factory=dict)
    """How many tools each model call so far has asked for, by the call's number."""


_lock = threading.Lock()
# By turn id, because compression can change the session id in mid-turn; a subagent by its session id until it starts.
_runs: OrderedDict[str, Run] = OrderedDict()


def current_home() -> Path:
    """The home of the profile that this thread works for."""
    from hermes_constants import get_hermes_home

    return Path(get_hermes_home())


def find(turn_id: str) -> Run | None:
    with _lock:
        if turn_id in _runs:
            _runs.move_to_end(turn_id)
        return _runs.get(turn_id)


def recent() -> list[Run]:
    with _lock:
        return list(_runs.values())


def announced(*session_ids: str) -> Run | None:
    """The run that the UI has announced under one of these ids."""
    home = current_home()
    for session_id in filter(None, session_ids):
        folder = run_folder(home, session_id)
        try:
            record = json.loads((folder / RUN).read_bytes())
        except (OSError, ValueError):
            continue
        return Run(home, folder, record["stream_id"], record["workspace"])
    return None


def in_review() -> bool:
    """After a turn, 0.19 may look the chat over for things to remember, under its id and with the same hooks."""
    try:
        from tools.skill_provenance import is_background_review
    except ImportError:  # it is not public API
        return False
    return bool(is_background_review())


def open_turn(turn_id: str = "", task_id: str = "", session_id: str = "", platform: str = "", **_: Any) -> None:
    if in_review():
        return
    run = announced(task_id, session_id) if platform == "api_server" else find(session_id)
    if run:
        _keep(turn_id, run)


def adopt_subagent(parent_turn_id: str = "", child_session_id: str = "", **_: Any) -> None:
    if parent := find(parent_turn_id):
        _keep(child_session_id, Run(parent.home, parent.folder, parent.stream_id, parent.workspace, subagent=True))


def _keep(key: str, run: Run) -> None:
    with _lock:
        if key:
            _runs[key] = run
        while len(_runs) > _KEPT:
            _runs.popitem(last=False)
