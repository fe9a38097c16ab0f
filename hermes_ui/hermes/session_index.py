"""The chats in a state.db, kept in memory: one entry for each, however often Hermes rotated its session id."""

from __future__ import annotations

import math
import threading
import time
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, Callable, NamedTuple

from ..errors import Unavailable
from .state import StateDb

RESCAN_SHARE = 0.05
"""The most of its time that the index spends on reading every session. In between it reads those with new rows."""
LARGE = 1000
"""Sessions. Reading more than these would hold up a request."""
LAST_TIME = 2**33
_TIME = attrgetter("time")

_WRITTEN = "SELECT session_id FROM messages WHERE id > ?1"
_TOUCHED = f"WHERE id IN ({_WRITTEN} UNION SELECT parent_session_id FROM sessions WHERE id IN ({_WRITTEN}))"
# A rotation inherits its parent's model_config, so a mark of a fork counts only if it names the session's own parent.
_SESSIONS = """
    SELECT id, title, parent_session_id,
        (SELECT MAX(timestamp) FROM messages WHERE session_id = s.id AND timestamp BETWEEN 0 AND {last}), started_at,
        COALESCE(source, ''), {derived}, end_reason IS 'compression',
        (instr(model_config, '"_branched_from"') OR instr(model_config, '"_reset_from"'))
            AND instr(model_config, '"' || parent_session_id || '"'),
        source IN ('subagent', 'tool') OR instr(model_config, '"_delegate_from"'), {hidden}, {archived}
    FROM sessions s {where}
"""


class _Kind(NamedTuple):
    """What thousands of sessions have alike, and so share."""

    source: str
    derived: Any
    rotated: Any
    forked: Any
    delegated: Any
    hidden: Any
    archived: Any


_kind = lru_cache(maxsize=256)(_Kind)


class _Session(NamedTuple):
    id: str
    title: str | None
    parent: str | None
    last_active: float | None
    time: float
    """The same, or else its start."""
    kind: _Kind


class StoredChat(NamedTuple):
    sessions: tuple[str, ...]
    """Its first session, whose id is the chat's, then its rotations."""
    source: str
    title: str | None
    opening: str | None
    """Its first words, where Hermes has made them a stand-in for a title."""
    archived: bool
    last_active: float


class _Reading(NamedTuple):
    sessions: dict[str, _Session]
    last_row: int


class SessionIndex:
    def __init__(self, state: StateDb) -> None:
        self._state = state
        self._lock = threading.RLock()
        self._sessions: dict[str, _Session] = {}
        self._chats: dict[str, StoredChat] = {}
        self._by_time: list[_Session] | None = None
        self._last_row = 0
        self._rescanned: object = None
        self._updated: object = None
        self._rescan_due = 0.0
        self._rescans = 0

    def chats(self) -> dict[str, StoredChat]:
        """The chats that have messages, by id. The same object comes back until one of them changes.

        New messages show at once. In a large database a change with no new message, such as a title, can take a
        moment longer.
        """
        with self._lock:
            version = self._state.version()
            if version != self._rescanned and time.monotonic() >= self._rescan_due:
                self._rescans += 1
                if len(self._sessions) > LARGE and self._rescan_due:
                    self._rescan_due = math.inf
                    threading.Thread(target=self._rescan_aside, args=(version, self._rescans), daemon=True).start()
                else:
                    self._rescan(version, self._rescans)
            if version != self._updated:
                self._update(self._read(_TOUCHED, self._last_row))
                self._updated = version
            return self._chats

    def newest(self, wanted: Callable[[str, str], bool], count: int) -> list[tuple[str, float]]:
        """The id and time of the sessions last written to, of those whose id and source are `wanted`."""
        with self._lock:
            self.chats()
            ordered = self._by_time = self._by_time or sorted(self._sessions.values(), key=_TIME, reverse=True)
        return list(islice(((one.id, one.time) for one in ordered if wanted(one.id, one.kind.source)), count))

    def rescan_soon(self) -> None:
        """Have the next `chats()` see every change."""
        with self._lock:
            self._rescan_due = 0
            self._rescans += 1  # one that is under way may have read too early

    def _rescan(self, version: object, number: int) -> None:
        began = time.monotonic()
        sessions, last_row = self._read("")
        with self._lock:
            if number == self._rescans:
                if sessions != self._sessions:
                    self._sessions, self._chats, self._by_time = sessions, _fold(sessions), None
                self._last_row, self._rescanned, self._updated = last_row, version, version
                self._rescan_due = began + (time.monotonic() - began) / RESCAN_SHARE

    def _rescan_aside(self, version: object, number: int) -> None:
        """No request waits for it."""
        try:
            self._rescan(version, number)
        except Unavailable:
            self.rescan_soon()  # The next request tries for itself, and is told the cause.

    def _read(self, where: str, *values: object) -> _Reading:
        newest = self._state.one("SELECT MAX(id) FROM messages")
        columns = self._state.columns("sessions")
        optional = {name: name if name in columns else "0" for name in ("hidden", "archived")}
        optional["derived"] = "title_source IS 'derived'" if "title_source" in columns else "0"
        query = _SESSIONS.format(where=where, last=LAST_TIME, **optional)
        sessions = self._state.all_as(self._session, query, *values)
        return _Reading({session.id: session for session in sessions}, (newest and newest[0]) or 0)

    def _session(self, _cursor: object, row: tuple[Any, ...]) -> _Session:
        """The one that the index has, if it is unchanged: a rescan would otherwise hold all of them twice."""
        fields = (*row[:4], row[3] or row[4], _kind(*row[5:]))
        known = self._sessions.get(row[0])
        return known if known and known == fields else _Session._make(fields)

    def _update(self, reading: _Reading) -> None:
        changed = {key: one for key, one in reading.sessions.items() if one != self._sessions.get(key)}
        self._last_row = reading.last_row
        if not changed:
            return
        before = filter(None, map(self._sessions.get, changed))
        chained = any(
            one.kind.rotated or (one.parent and not one.kind.delegated) for one in (*before, *changed.values())
        )
        self._sessions.update(changed)
        self._by_time = None
        if chained:
            self._chats = _fold(self._sessions)
        else:
            self._chats = self._chats.copy()
            for key in changed:
                self._chats.pop(key, None)
            self._chats.update(_fold(changed))


def _fold(sessions: dict[str, _Session]) -> dict[str, StoredChat]:
    firsts = []
    rotations: dict[str, list[_Session]] = {}
    for session in sessions.values():
        if session.kind.delegated:
            continue
        parent = sessions.get(session.parent or "")
        if parent and parent.kind.rotated and not session.kind.forked:
            rotations.setdefault(parent.id, []).append(session)
        elif not session.kind.hidden:
            firsts.append(session)

    chats = {}
    for first in firsts:
        chain = [first]
        title, last_active = None, first.last_active
        for session in chain:  # which grows as it is walked
            chain.extend(rotations.get(session.id, ()))
            title = title or (None if session.kind.derived else session.title)
            if session.last_active is not None:
                last_active = max(last_active or 0, session.last_active)
        if last_active is not None:
            ids = tuple([session.id for session in chain])
            opening = first.title if first.kind.derived else None
            chats[first.id] = StoredChat(
                ids, first.kind.source, title, opening, bool(chain[-1].kind.archived), last_active
            )
    return chats
