"""What Hermes's search indexes cannot tell of a text in an unspaced script: how it ends."""

from __future__ import annotations

import re
import threading
from array import array

from .profile import Profile

SCAN_ROWS = 5000
"""A scan reads this many rows at a time, because a long read can block Hermes's writes."""
# Scripts written without spaces, which the word index cannot split: Thai to Myanmar, Khmer, kana, Han. Korean joins
# particles to its words.
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]")
# Content with several parts starts with a NUL, at which SQLite's functions of text stop.
IN_PARTS = "m.content BETWEEN char(0) || 'j' AND char(1)"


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
        sql = f"""SELECT m.id, lower(substr(CAST(m.content AS TEXT), -2)) AS ending, {IN_PARTS} AS in_parts
                  FROM messages m WHERE m.id > ? AND m.id <= ? AND m.role IN ('user', 'assistant')
                  AND (in_parts OR ending GLOB '*[^\x01-~]*')"""
        proof, rows = self._row_at(top), self._state.all(sql, self._top, top)
        ending = [row for row in rows if UNSPACED.search(row[1] or "")]
        self._text += "".join(f"{row[1][-2:]:2}\n" for row in ending)
        self._ids.extend(row[0] for row in ending)
        self._in_parts += [row[0] for row in rows if row[2]]
        self._top, self._proof = top, proof
