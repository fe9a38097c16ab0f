"""Finds the rows of a state.db that may hold some words, through Hermes's own search indexes where they serve."""

from __future__ import annotations

import re
import sqlite3
import time
from typing import Generator, Iterator, Sequence

from ..errors import Unavailable
from .rows import read_row
from .state import StateDb

BATCH = 120
SCAN_ROWS = 5000
"""A scan reads this many rows at a time, because a long read can block Hermes's writes."""
LAST_ROW = 2**62
SKEW_SECONDS = 300
"""How far Hermes's clock may be ahead, as in a container."""

# Scripts written without spaces, which the word index cannot split: Thai to Myanmar, Khmer, kana, Han. Korean joins
# particles to its words.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]")
_SPOKEN = "m.role IN ('user', 'assistant') AND (m.active OR m.compacted)"
# What Hermes puts before a scheduled job's prompt.
_PREAMBLE = re.compile(r"\A\[(IMPORTANT|SYSTEM): You are running as a scheduled.*?\]\s*\n", re.DOTALL)
_WORDS, _TRIGRAMS = "messages_fts", "messages_fts_trigram"


def candidates(state: StateDb, words: Sequence[str]) -> Iterator[sqlite3.Row]:
    """User and assistant rows, newest first from each index in turn, fetched as they are asked for.

    A row may come twice, or lack one of the words: the caller checks its text.
    """
    whole = [word for word in words if re.search(r"[^\W_]", word) and not _UNSPACED.search(word)]
    long = [word for word in words if len(word) >= 3]
    needle = max(words, key=len)
    by_words = bool(whole) and not _UNSPACED.search("".join(words))
    # Whole words first: SQLite reads their rows as it goes, but all of a prefix's before it gives one.
    for ending in ("", "*"):
        by_words = by_words and (yield from _indexed(state, _WORDS, " ".join(_quoted(one) + ending for one in whole)))
    by_trigrams = bool(long) and (yield from _indexed(state, _TRIGRAMS, " ".join(map(_quoted, long))))
    if not by_words:
        # 0.22 leaves scheduled runs out of the trigram index.
        only = "AND m.session_id IN (SELECT id FROM sessions WHERE source = 'cron')" if by_trigrams else ""
        yield from _scan(state, needle, only)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _indexed(state: StateDb, table: str, query: str) -> Generator[sqlite3.Row, None, bool]:
    """Gives back whether the index could be used: Hermes's SQLite, or this one, may lack FTS5 or its tokenizer."""
    if not state.one("SELECT 1 FROM sqlite_master WHERE name = ?", table):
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


def _scan(state: StateDb, needle: str, only: str) -> Iterator[sqlite3.Row]:
    newest = state.one("SELECT MAX(id) FROM messages")
    pattern = "%" + re.sub(r"[\\%_]", r"\\\g<0>", needle) + "%"
    # Content with several parts starts with a NUL, at which LIKE stops.
    sql = f"""SELECT m.* FROM messages m WHERE m.id <= ?1 AND m.id > ?1 - {SCAN_ROWS} AND {_SPOKEN} {only}
              AND (m.content LIKE ?2 ESCAPE '\\' OR m.content BETWEEN char(0) || 'j' AND char(1))
              ORDER BY m.id DESC LIMIT {BATCH}"""
    top = (newest and newest[0]) or 0
    while top > 0:
        rows = state.all(sql, top, pattern)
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
