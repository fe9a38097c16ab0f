"""Finds the rows of a state.db that may hold some words, through Hermes's own search indexes where they serve."""

from __future__ import annotations

import re
import sqlite3
from typing import AbstractSet, Generator, Iterator, Sequence

from ..errors import Unavailable
from ..slices import slices
from .endings import IN_PARTS, SCAN_ROWS, UNSPACED, Endings
from .profile import Profile
from .session import NEWEST
from .state import StateDb

BATCH = 120
RECENT_ROWS = 1500
"""These are always scanned for a short word."""
COMMON = 1000
"""Places in the index."""
RUNS = 250
"""Chats of scheduled runs that are scanned at a time."""

_SPOKEN = "m.role IN ('user', 'assistant') AND (m.active OR m.compacted)"
_HOLDS = f"(m.content LIKE ? ESCAPE '\\' OR {IN_PARTS})"
_WORDS, _TRIGRAMS = "messages_fts", "messages_fts_trigram"


def candidates(
    profile: Profile, words: Sequence[str], source: str | None, skipped: AbstractSet[str]
) -> Iterator[sqlite3.Row]:
    """User and assistant rows, newest first from each index in turn, fetched as they are asked for.

    A row may come twice, lack one of the words, or be of another source than the one wanted: the caller checks.
    It adds the sessions that it has had enough of to `skipped`, and most of their rows are then left unread.
    """
    state = profile.state
    whole = [word for word in words if re.search(r"[^\W_]", word) and not UNSPACED.search(word)]
    long = [word for word in words if len(word) >= 3]
    needle = max(words, key=len)
    by_words = bool(whole) and not UNSPACED.search("".join(words))
    # Whole words first: SQLite reads their rows as it goes, but all of a prefix's before it gives one.
    for ending in ("", "*"):
        query = " ".join(_quoted(one) + ending for one in whole)
        by_words = by_words and (yield from _indexed(state, _WORDS, query, skipped))
    by_trigrams = bool(long) and (yield from _indexed(state, _TRIGRAMS, " ".join(map(_quoted, long)), skipped))
    if by_words:
        return
    newest = state.one("SELECT MAX(id) FROM messages")
    top = (newest and newest[0]) or 0
    if not long and (short := next((word for word in words if UNSPACED.fullmatch(word[-1])), None)):
        yield from _scan(state, short, top, top - RECENT_ROWS)
        top -= RECENT_ROWS
        by_trigrams = top > 0 and (yield from _by_beginning(profile, short, top))
    if not by_trigrams:
        yield from _scan(state, needle, top, 0)
    elif source in (None, "cron") and _has(state, f"{_TRIGRAMS}_src"):  # the view by which 0.22 leaves them out
        yield from _scan_scheduled(state, needle)


def _has(state: StateDb, table: str) -> bool:
    return bool(state.one("SELECT 1 FROM sqlite_master WHERE name = ?", table))


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _indexed(state: StateDb, table: str, query: str, skipped: AbstractSet[str]) -> Generator[sqlite3.Row, None, bool]:
    """Gives back whether the index could be used: Hermes's SQLite, or this one, may lack FTS5 or its tokenizer."""
    if not _has(state, table):
        return False
    sql = f"""SELECT m.* FROM {table} f CROSS JOIN messages m ON m.id = f.rowid
              WHERE {table} MATCH ? AND f.rowid < ? AND m.session_id IS NOT ? AND {_SPOKEN}
              ORDER BY f.rowid DESC LIMIT {BATCH}"""
    before, passed = NEWEST, None
    while True:
        try:
            rows = state.all(sql, query, before, passed)
        except Unavailable:
            return False
        yield from rows
        if len(rows) < BATCH:
            return True
        before, last = rows[-1]["id"], rows[-1]["session_id"]
        passed = last if last in skipped else None


def _by_beginning(profile: Profile, short: str, top: int) -> Generator[sqlite3.Row, None, bool]:
    """One or two characters are no trigram, but begin one wherever they stand, except at the very end of a text.

    Gives back whether the index was used. It is not for what is common, which a scan finds sooner.
    """
    state, start = profile.state, short.lower()
    table = f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.trigrams USING fts5vocab(main, {_TRIGRAMS}, instance)"
    sql = f"SELECT doc FROM trigrams WHERE term >= ? AND term < ? AND doc <= ? LIMIT {COMMON}"
    try:
        if not _has(state, _TRIGRAMS):
            return False
        inside = state.all(sql, start, start + "\U0010ffff", top, first=table)
    except Unavailable:
        return False
    if len(inside) == COMMON:
        return False
    ids = sorted({*(row[0] for row in inside), *profile.use(Endings).holding(start, top)}, reverse=True)
    for batch in slices(ids, BATCH):
        among = ", ".join(map(str, batch))
        yield from state.all(f"SELECT m.* FROM messages m WHERE m.id IN ({among}) AND {_SPOKEN} ORDER BY m.id DESC")
    return True


def _like(needle: str) -> str:
    return "%" + re.sub(r"[\\%_]", r"\\\g<0>", needle) + "%"


def _scan_scheduled(state: StateDb, needle: str) -> Iterator[sqlite3.Row]:
    """Reads the rows of scheduled runs alone, and each once."""
    runs = (
        f"SELECT rowid AS place, id FROM sessions WHERE source = 'cron' AND rowid < ? ORDER BY rowid DESC LIMIT {RUNS}"
    )
    sql = f"""SELECT m.* FROM ({runs}) s CROSS JOIN messages m ON m.session_id = s.id
              WHERE {_SPOKEN} AND {_HOLDS} ORDER BY m.id DESC"""
    before = NEWEST
    while (oldest := state.one(f"SELECT MIN(place) FROM ({runs})", before)) and oldest[0] is not None:
        yield from state.all(sql, before, _like(needle))
        before = oldest[0]


def _scan(state: StateDb, needle: str, top: int, bottom: int) -> Iterator[sqlite3.Row]:
    sql = f"""SELECT m.* FROM messages m WHERE m.id <= ? AND m.id > ? AND {_SPOKEN} AND {_HOLDS}
              ORDER BY m.id DESC LIMIT {BATCH}"""
    while top > max(bottom, 0):
        rows = state.all(sql, top, max(bottom, top - SCAN_ROWS), _like(needle))
        yield from rows
        top = rows[-1]["id"] - 1 if len(rows) == BATCH else top - SCAN_ROWS
