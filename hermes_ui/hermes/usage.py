"""What sessions used: tokens, cost, messages and tools, from state.db."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from sqlite3 import Row
from typing import Iterator, NamedTuple, Sequence

from ..slices import slices
from .profile import Profile
from .session import SPEAKER_SESSION, WEB_SOURCES
from .session_index import SessionIndex
from .state import StateDb

QUIET_SECONDS = 600
"""A turn of some other program that has written nothing for this long counts as over."""
BATCH = 200
"""Sessions to a query: a long read can block Hermes's writes."""
_SPEND = """COALESCE(input_tokens, 0) + COALESCE(cache_read_tokens, 0) + COALESCE(cache_write_tokens, 0) AS input,
    COALESCE(output_tokens, 0) AS output, cost_status,
    COALESCE(NULLIF(actual_cost_usd, 0), estimated_cost_usd, 0) AS cost"""
_SOURCE = f"CASE WHEN source IN {WEB_SOURCES} THEN 'web' ELSE source END"
_EACH_SOURCE = """WITH RECURSIVE each(source) AS (SELECT MIN(source) FROM sessions UNION ALL
    SELECT (SELECT MIN(source) FROM sessions WHERE source > each.source) FROM each WHERE source NOT NULL)
    SELECT source FROM each"""
"""It steps through the index from one source to the next, where DISTINCT would read all of it."""
_OWN = f"id NOT GLOB '{SPEAKER_SESSION}*'"
"""An agent's turns in a channel count towards what it spends, but not as sessions."""
_SESSIONS = f"SELECT id, title, {_SOURCE} AS source, model, started_at, ended_at, {_SPEND} FROM sessions s"


class Spend(NamedTuple):
    """One model's share of a session. `input` includes cached tokens; `cost` is None if Hermes knows no price."""

    model: str
    input: int
    output: int
    cost: float | None


@dataclass
class Tally:
    messages: int = 0
    tools: Counter[str] = field(default_factory=Counter)


def _spend(row: Row) -> Spend:
    priced = row["cost"] or row["cost_status"] not in (None, "", "unknown")
    return Spend(row["model"] or "unknown", row["input"], row["output"], row["cost"] if priced else None)


def _batches(ids: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    for batch in slices(ids, BATCH):
        yield f"session_id IN ({','.join('?' * len(batch))})", batch


def count(state: StateDb, since: float = 0) -> int:
    row = state.one(f"SELECT COUNT(*) FROM sessions WHERE {_OWN} AND started_at >= ?", since)
    return int(row[0]) if row else 0


def sources(state: StateDb) -> list[str]:
    return [
        row[0] for row in state.all(f"SELECT DISTINCT {_SOURCE} FROM ({_EACH_SOURCE}) WHERE source NOT NULL ORDER BY 1")
    ]


def started_since(state: StateDb, time: float) -> list[Row]:
    return state.all(f"{_SESSIONS} WHERE started_at >= ?", time)


def latest(state: StateDb, index: SessionIndex, source: str | None, limit: int) -> list[tuple[Row, float, bool]]:
    """The sessions last written to, each with that time and whether its last row leaves a turn open."""
    stored = WEB_SOURCES if source == "web" else (source,)
    newest = index.newest(lambda key, its: not key.startswith(SPEAKER_SESSION) and (not source or its in stored), limit)
    last_row = (
        "(SELECT role != 'assistant' OR tool_calls IS NOT NULL FROM messages WHERE session_id = s.id "
        "ORDER BY timestamp DESC, id DESC LIMIT 1) AS open"
    )
    query = _SESSIONS.replace(" FROM", f", {last_row} FROM")
    rows = {
        row["id"]: row
        for among, batch in _batches([key for key, _ in newest])
        for row in state.all(f"{query} WHERE {among.replace('session_id', 'id')}", *batch)
    }
    return [(row, time, bool(row["open"]) and not row["ended_at"]) for key, time in newest if (row := rows.get(key))]


def spends(state: StateDb, sessions: Sequence[Row]) -> dict[str, list[Spend]]:
    """By model, side tasks included. What Hermes has not split by model goes to the session's own."""
    split: dict[str, list[Row]] = defaultdict(list)
    for among, batch in _batches([session["id"] for session in sessions]):
        for row in state.all(
            f"SELECT session_id, model, task, {_SPEND} FROM session_model_usage WHERE {among}", *batch
        ):
            split[row["session_id"]].append(row)
    found = {}
    for session in sessions:
        whole, rows = _spend(session), split[session["id"]]
        turns = [row for row in rows if not row["task"]]
        input_left, output_left, cost_left = (
            max(0, session[name] - sum(row[name] for row in turns)) for name in ("input", "output", "cost")
        )
        rest = Spend(whole.model, input_left, output_left, None if whole.cost is None else cost_left)
        found[session["id"]] = [*map(_spend, rows), *([rest] if input_left or output_left else [])]
    return found


class Tallies:
    """Counts from the rows, since Hermes restarts its own at a compaction. A session that grew is counted again."""

    def __init__(self, profile: Profile) -> None:
        self._state = profile.state
        self._lock = threading.Lock()
        self._known: dict[str, Tally] = {}
        self._seen = 0

    def of(self, ids: Sequence[str]) -> dict[str, Tally]:
        with self._lock:
            top = self._state.one("SELECT COALESCE(MAX(id), 0) FROM messages")
            newest = top[0] if top else 0
            if newest < self._seen:
                self._known.clear()
            elif self._known:
                for row in self._state.all("SELECT DISTINCT +session_id FROM messages WHERE id > ?", self._seen):
                    self._known.pop(row[0], None)
            self._seen = newest
            for among, batch in _batches([key for key in ids if key not in self._known]):
                self._known.update(self._count(among, batch))
            return {key: self._known[key] for key in ids}

    def _count(self, among: str, batch: Sequence[str]) -> dict[str, Tally]:
        query = (
            "SELECT session_id, role, tool_name, {} AS count, MAX(compacted) AS compacted FROM messages "
            "WHERE {} AND (active OR compacted) AND role IN ('user', 'assistant', 'tool') GROUP BY 1, 2, 3"
        )
        rows = self._state.all(query.format("COUNT(*)", among), *batch)
        for key in {row["session_id"] for row in rows if row["compacted"]}:  # a compaction copies rows
            once = query.format("COUNT(DISTINCT COALESCE(tool_call_id, tool_calls, content))", "session_id = ?")
            rows = [row for row in rows if row["session_id"] != key] + self._state.all(once, key)
        tallies = {key: Tally() for key in batch}
        for row in rows:
            tallies[row["session_id"]].messages += row["count"]
            if row["role"] == "tool":
                tallies[row["session_id"]].tools[row["tool_name"] or "unknown"] += row["count"]
        return tallies
