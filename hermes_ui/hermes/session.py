"""One Hermes session in state.db, followed through its rotations."""

from __future__ import annotations

import re
import sqlite3
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Iterator

from ..slices import slices
from ..store import read_end
from .compaction import Sifted, sift
from .profile import Profile
from .rows import COLUMNS, Row, loads, read_row
from .state import StateDb

NEWEST = 2**62
"""A row id above all others."""
BLOCK = 64
SPEAKER_SESSION = "seat_"
"""Starts the id of a session in which an agent answers in a channel. It is not one of that agent's chats."""
WEB_SOURCES = ("api_server", "dashboard")
"""The UI's own chats have one of these two, by Hermes's version."""
LOG_TAIL = 256 * 1024

_CONTEXT = "session_id = ? AND active = 1"
_PAIRS = """FROM sessions p JOIN sessions c ON c.parent_session_id = p.id
    WHERE p.end_reason = 'compression' AND c.source NOT IN ('subagent', 'tool') AND NOT EXISTS (
        SELECT 1 FROM json_each(CASE WHEN json_valid(c.model_config) THEN c.model_config ELSE '{}' END)
        WHERE key IN ('_branched_from', '_delegate_from', '_reset_from') AND value = p.id)"""
"""A session and its rotation. A rotation inherits its parent's marks, so one counts only if it names that parent."""


def is_row_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 20 and int(text) <= NEWEST


def first_id(state: StateDb, session_id: str) -> str:
    """The id that a session had before any rotation."""
    seen = {session_id}
    while (parent := state.one(f"SELECT p.id {_PAIRS} AND c.id = ?", session_id)) and parent[0] not in seen:
        session_id = parent[0]
        seen.add(session_id)
    return session_id


def exists(state: StateDb, session_id: str) -> bool:
    return bool(state.one("SELECT 1 FROM sessions WHERE id = ?", session_id))


def session_of_row(state: StateDb, row_id: int) -> str | None:
    """The first id of the session that holds a row."""
    row = state.one("SELECT session_id FROM messages WHERE id = ?", row_id)
    return first_id(state, row[0]) if row else None


class Session:
    """A view as of its making: after a compaction or a rotation, make another."""

    def __init__(self, profile: Profile, session_id: str) -> None:
        self._profile = profile
        self._state = state = profile.state
        self.ids = [session_id]
        while child := state.one(f"SELECT c.id {_PAIRS} AND p.id = ? ORDER BY c.started_at DESC", self.tip):
            if child[0] in self.ids:
                break
            self.ids.append(child[0])
        self._mine = f"session_id IN ({', '.join('?' * len(self.ids))})"

    @property
    def tip(self) -> str:
        """The id that takes the next turn."""
        return self.ids[-1]

    def record(self) -> sqlite3.Row | None:
        return self._state.one("SELECT * FROM sessions WHERE id = ?", self.tip)

    def ended(self) -> bool:
        """Whether the program that ran it has closed it."""
        record = self.record()
        return bool(record and record["ended_at"])

    def last_row(self) -> int:
        found = self._state.one(f"SELECT MAX(id) FROM messages WHERE {self._mine}", *self.ids)
        return int((found and found[0]) or 0)

    def rows_after(self, row_id: int) -> list[Row]:
        """The transcript's rows above an id, oldest first."""
        stored = self._state.all(f"{self._rows} WHERE id IN ({self._ids('id > ?')}) ORDER BY id", *self.ids, row_id)
        return self._own(stored)

    def blocks_before(self, row_id: int) -> Iterator[list[Row]]:
        """The transcript's rows below an id, in blocks: the newest block first, each in order."""
        size = BLOCK
        while stored := self._state.all(
            f"{self._rows} WHERE id IN ({self._ids('id < ?')} ORDER BY id DESC LIMIT ?) ORDER BY id",
            *self.ids,
            row_id,
            size,
        ):
            rows, last, row_id = self._own(stored), len(stored) < size, stored[0]["id"]
            del stored  # a second copy of every result
            yield rows
            if last:
                return
            size = min(size * 2, 16 * BLOCK)

    def size(self) -> int:
        """How many rows the transcript has."""
        if any(self._sifted()):
            return sum(map(len, self.blocks_before(NEWEST)))
        return self._count(self._mine, *self.ids)

    def context_size(self) -> int:
        return self._count(_CONTEXT, self.tip)

    def context_blocks(self) -> Iterator[list[Row]]:
        """The rows that Hermes itself would give the model, each block read as it is asked for."""
        ids = [row[0] for row in self._state.all(f"SELECT id FROM messages WHERE {_CONTEXT} ORDER BY id", self.tip)]
        sql = f"{self._rows} WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        for block in slices(ids, 2 * BLOCK):
            yield [read_row(row) for row in self._state.all(sql, str(block))]

    def stopped_in_context(self, after: int, until: int) -> bool:
        """Whether Hermes closed that span with stock words in the assistant's name, and would still send them."""
        stored = self._state.one(
            "SELECT * FROM messages WHERE id = ? AND id > ? AND session_id = ? AND active = 1", until, after, self.tip
        )
        return stored is not None and read_row(stored).kind == "filler"

    def context_start(self) -> int:
        """The first row of the model's context if a compaction has replaced what came before, else 0."""
        if not self._sifted().copies:
            return 0
        found = self._state.one("SELECT MIN(id) FROM messages WHERE session_id = ? AND active = 1", self.tip)
        return int((found and found[0]) or 0)

    def original_of(self, row_id: int) -> int:
        return self._sifted().copies.get(row_id) or row_id

    def cost(self) -> float | None:
        """What the session has cost so far; None if its model has no price."""
        record = self.record()
        if not record or record["cost_status"] in (None, "unknown"):
            return None
        return float(record["actual_cost_usd"] or record["estimated_cost_usd"] or 0)

    def last_model(self) -> str | None:
        sql = "SELECT model FROM session_model_usage WHERE session_id = ? AND task = '' ORDER BY last_seen DESC"
        found = self._state.one(sql, self.tip)
        return found[0] if found else None

    def context_tokens(self) -> int | None:
        """The size of the last model call. 0.22 stores it; 0.19 only logs it."""
        record = self.record()
        config = loads(record["model_config"] or "") if record else None
        if isinstance(config, dict) and isinstance(anchor := config.get("_usage_anchor"), dict):
            return int(anchor.get("prompt_tokens") or 0) + int(anchor.get("completion_tokens") or 0)
        log = read_end(self._profile.host().home / "logs" / "agent.log", LOG_TAIL)
        calls = re.findall(rb"\[%b\] [^\n]*API call #\d+:[^\n]* in=(\d+) out=(\d+)" % re.escape(self.tip.encode()), log)
        return sum(map(int, calls[-1])) if calls else None

    def _count(self, condition: str, *values: str) -> int:
        found = self._state.one(f"SELECT COUNT(*) FROM messages WHERE {condition}", *values)
        return int(found[0]) if found else 0

    @cached_property
    def _rows(self) -> str:
        """The start of a query for rows. The other columns repeat a message in each provider's form.

        As text, a content of megabytes would be held three times over while it is read.
        """
        others = (COLUMNS - {"content"}) & self._state.columns("messages")
        return f"SELECT {', '.join([*others, 'CAST(content AS BLOB) AS content'])} FROM messages"

    def _ids(self, condition: str) -> str:
        return f"SELECT id FROM messages WHERE {self._mine} AND {condition}"

    def _own(self, stored: list[sqlite3.Row]) -> list[Row]:
        if not stored:
            return []
        copies, withdrawn = self._sifted()
        own = []
        for row in map(read_row, stored):
            if row.id in copies and row.summary:
                own.append(replace(row, kind="filler", calls=[], reasoning=""))
            elif row.id not in copies and row.id not in withdrawn:
                own.append(row)
        return own

    def _sifted(self) -> Sifted:
        found = self._state.one(f"SELECT COUNT(*), MAX(id) FROM messages WHERE {self._mine} AND active = 0", *self.ids)
        rotated = len(self.ids) > 1
        if not rotated and not (found and found[0]):
            return Sifted({}, set())
        # A batch is written with its originals' retirement, at once; a rotation's is written row by row.
        return _sift(self._state, tuple(self.ids), (tuple(found or ()), rotated and self.last_row()))


@lru_cache(maxsize=32)
def _sift(state: StateDb, ids: tuple[str, ...], _version: object) -> Sifted:
    """Cached, since it reads the whole session and every page of a compacted chat needs it."""
    rows: list[Row] = []
    retired: set[int] = set()
    rotations = set()
    for session_id in ids:
        # Of a tool's result only the id matters, and results are most of a session's bytes.
        stored = state.all(
            """SELECT id, role, timestamp, tool_call_id, tool_calls, active, compacted,
                   CASE role WHEN 'tool' THEN '' ELSE content END AS content
               FROM messages WHERE session_id = ? ORDER BY id""",
            session_id,
        )
        if stored and session_id != ids[0]:
            rotations.add(stored[0]["id"])
        retired.update(row["id"] for row in stored if not row["active"] and not row["compacted"])
        rows += map(read_row, stored)
    return sift(rows, retired, rotations)
