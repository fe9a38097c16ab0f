"""Notes that the UI has left for the next turn of a session that it does not run: the CLI's, or a messaging chat's."""

from __future__ import annotations

from typing import Any

from . import runs
from .layout import NOTE, notes_folder, take_note


def hear(session_id: str = "", task_id: str = "", **_: Any) -> dict[str, str] | None:
    if runs.in_review():
        return None
    # Compression may have rotated the session at the start of this turn, but the task keeps the id that it had.
    folders = [notes_folder(runs.current_home(), name) for name in {session_id, task_id} if name]
    waiting = sorted((path for folder in folders for path in folder.glob(f"*{NOTE}")), key=lambda path: path.name)
    texts = [text for text in map(take_note, waiting) if text]
    return {"context": "\n\n".join(texts)} if texts else None
