"""What the user has said in a session."""

from __future__ import annotations

import re
import time

from .rows import read_row
from .state import StateDb

SKEW_SECONDS = 300
"""How far Hermes's clock may be ahead, as in a container."""
# What Hermes puts before a scheduled job's prompt.
_PREAMBLE = re.compile(r"\A\[(IMPORTANT|SYSTEM): You are running as a scheduled.*?\]\s*\n", re.DOTALL)


def without_preamble(text: str) -> str:
    return _PREAMBLE.sub("", text)


def opening_text(state: StateDb, session_id: str) -> str:
    """The first thing that the user said in a session."""
    sql = "SELECT * FROM messages WHERE session_id = ? AND role = 'user' ORDER BY timestamp, id LIMIT 3"
    rows = map(read_row, state.all(sql, session_id))
    return without_preamble(next((row.text for row in rows if row.opens_turn), "")).strip()


def spoken_since(state: StateDb, session_id: str, moment: float) -> bool:
    """Whether a user has written in a session since then. A row from far ahead predates a clock that was set back."""
    sql = "SELECT * FROM messages WHERE session_id = ? AND timestamp > ? AND timestamp < ? AND role = 'user'"
    return any(read_row(row).opens_turn for row in state.all(sql, session_id, moment, time.time() + SKEW_SECONDS))
