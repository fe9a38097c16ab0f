"""Finds the rows of a state.db that may hold some words, through Hermes's own search indexes where they serve."""

from __future__ import annotations

import re
import sqlite3
import threading
import time
from array import array
from typing import Generator, Iterator, Sequence

from ..errors import Unavailable
from .profile import Profile
from .rows import read_row
from .state import StateDb

BATCH = 120
SCAN_ROWS = 5000
"""A scan reads this many rows at a time, because a long read can block Hermes's writes."""
RECENT_ROWS = 1500
"""These are always scanned for a short word."""
COMMON = 1000
"""Places in the index."""
LAST_ROW = 2**62
SKEW_SECONDS = 300
"""How far Hermes's clock may be ahead, as in a container."""

# Scripts written without spaces, which the word index cannot split: Thai to Myanmar, Khmer, kana, Han. Korean joins
# particles to its words.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]")
_SPOKEN = "m.role IN ('user', 'assistant') AND (m.active OR m.compacted)"
# Content with several parts starts with a NUL, at which SQLite's functions of text stop.
_IN_PARTS = "m.content BETWEEN char(0) || 'j' AND char(1)"
# What Hermes puts before a scheduled job's prompt.
_PREAMBLE = re.compile(r"\A\[(IMPORTANT|SYSTEM): You are running as a scheduled.*?\]\s*\n", re.DOTALL)
_SCHEDULED = "SELECT id FROM sessions WHERE source = 'cron'"
_WORDS, _TRIGRAMS = "messages_fts", "messages_fts_trigram"


def candidates(profile: Profile, words: Sequence[str]) -> Iterator[sqlite3.Row]:
    """User and assistant rows, newest first from each index in turn, fetched as they are asked for.

    A row may come twice, or lack one of the words: the caller checks its text.
    """
    state = profile.state
    whole = [word for word in words if re.search(r"[^\W_]", word) and not _UNSPACED.search(word)]
    long = [word for word in words if len(word) >= 3]
    needle = max(words, key=len)
    by_words = bool(whole) and not _UNSPACED.search("".join(words))
    # Whole words first: SQLite reads their rows as it goes, but all of a prefix's before it gives one.
    for ending in ("", "*"):
        by_words = by_words and (yield from _indexed(state, _WORDS, " ".join(_quoted(one) + ending for one in whole)))
    by_trigrams = bool(long) and (yield from _indexed(state, _TRIGRAMS, " ".join(map(_quoted, long))))
    if by_words:
        return
    newest = state.one("SELECT MAX(id) FROM messages")
    top = (newest and newest[0]) or 0
    if not long and (short := next((word for word in words if _UNSPACED.fullmatch(word[-1])), None)):
        yield from _scan(state, short, top, top - RECENT_ROWS)
        top -= RECENT_ROWS
        by_trigrams = top > 0 and (yield from _by_beginning(profile, short, top))
    if not by_trigrams:
        yield from _scan(state, needle, top, 0)
    elif _has(state, f"{_TRIGRAMS}_src") and state.one(
        f"{_SCHEDULED} LIMIT 1"
    ):  # the view by which 0.22 leaves them out
        yield from _scan(state, needle, top, 0, f"AND m.session_id IN ({_SCHEDULED})")


def _has(state: StateDb, table: str) -> bool:
    return bool(state.one("SELECT 1 FROM sqlite_master WHERE name = ?", table))


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _indexed(state: StateDb, table: str, query: str) -> Generator[sqlite3.Row, None, bool]:
    """Gives back whether the index could be used: Hermes's SQLite, or this one, may lack FTS5 or its tokenizer."""
    if not _has(state, table):
        return False
    sql = f"""SELECT m.* FROM {table} f CROSS JOIN messages m ON m.id = f.rowid
              WHERE {table} MATCH ? AND f.rowid < ? AND {_SPOKEN} ORDER BY f.rowid DESC LIMIT {BATCH}"""
    before = LAST_ROW
    while True:
        try:
            rows = state.all(sql, query, before)
        except Unavailable:
            return False
        yield from rows
        if len(rows) < BATCH:
            return True
        before = rows[-1]["id"]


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
    for at in range(0, len(ids), BATCH):
        among = ", ".join(map(str, ids[at : at + BATCH]))
        yield from state.all(f"SELECT m.* FROM messages m WHERE m.id IN ({among}) AND {_SPOKEN} ORDER BY m.id DESC")
    return True


class Endings:
    """The last two characters of the rows that end in an unspaced script. Finding them takes a scan, so they are kept.

    Hermes rewrites only rows of the turn at hand, and those are too recent to be asked for here.
    """

    def __init__(self, profile: Profile) -> None:
        self._state = profile.state
        self._lock = threading.Lock()
        self._clear()

    def _clear(self) -> None:
        self._text = ""
        """Three characters for each of `_ids`: its ending and a line break."""
        self._ids = array("q")
        self._in_parts: list[int] = []
        """Rows whose text the index does not have as it reads."""
        self._top = 0
        self._proof: object = None

    def holding(self, short: str, top: int) -> list[int]:
        """The rows up to `top` that may hold it where no trigram begins with it."""
        with self._lock:
            if self._proof != self._row_at(self._top):  # a backup was restored
                self._clear()
            while self._top < top:
                self._read_to(min(top, self._top + SCAN_ROWS))
            found = [self._ids[hit.start() // 3] for hit in re.finditer(re.escape(short), self._text)]
            return [row for row in found + self._in_parts if row <= top]

    def _row_at(self, top: int) -> object:
        row = self._state.one("SELECT id, timestamp FROM messages WHERE id <= ? ORDER BY id DESC LIMIT 1", top)
        return row and tuple(row)

    def _read_to(self, top: int) -> None:
        sql = f"""SELECT m.id, lower(substr(CAST(m.content AS TEXT), -2)) AS ending, {_IN_PARTS} AS in_parts
                  FROM messages m WHERE m.id > ? AND m.id <= ? AND m.role IN ('user', 'assistant')
                  AND (in_parts OR ending GLOB '*[^\x01-~]*')"""
        proof, rows = self._row_at(top), self._state.all(sql, self._top, top)
        ending = [row for row in rows if _UNSPACED.search(row[1] or "")]
        self._text += "".join(f"{row[1][-2:]:2}\n" for row in ending)
        self._ids.extend(row[0] for row in ending)
        self._in_parts += [row[0] for row in rows if row[2]]
        self._top, self._proof = top, proof


def _scan(state: StateDb, needle: str, top: int, bottom: int, only: str = "") -> Iterator[sqlite3.Row]:
    pattern = "%" + re.sub(r"[\\%_]", r"\\\g<0>", needle) + "%"
    sql = f"""SELECT m.* FROM messages m WHERE m.id <= ? AND m.id > ? AND {_SPOKEN} {only}
              AND (m.content LIKE ? ESCAPE '\\' OR {_IN_PARTS}) ORDER BY m.id DESC LIMIT {BATCH}"""
    while top > max(bottom, 0):
        rows = state.all(sql, top, max(bottom, top - SCAN_ROWS), pattern)
        yield from rows
        top = rows[-1]["id"] - 1 if len(rows) == BATCH else top - SCAN_ROWS


def opening_text(state: StateDb, session_id: str) -> str:
    """The first thing that the user said in a session."""
    sql = "SELECT * FROM messages WHERE session_id = ? AND role = 'user' ORDER BY timestamp, id LIMIT 3"
    rows = map(read_row, state.all(sql, session_id))
    return _PREAMBLE.sub("", next((row.text for row in rows if row.opens_turn), "")).strip()


def spoken_since(state: StateDb, session_id: str, moment: float) -> bool:
    """Whether a user has written in a session since then. A row from far ahead predates a clock that was set back."""
    sql = "SELECT * FROM messages WHERE session_id = ? AND timestamp > ? AND timestamp < ? AND role = 'user'"
    return any(read_row(row).opens_turn for row in state.all(sql, session_id, moment, time.time() + SKEW_SECONDS))
