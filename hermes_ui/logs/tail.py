"""Reads the end of one log file of any size, and then what is added to it."""

from __future__ import annotations

import os
import re
import stat
from pathlib import Path
from typing import BinaryIO, Callable

from ..errors import Forbidden
from ..hermes.log_format import RECORD_START
from ..text import without_escapes

BLOCK = 60 * 1024
"""Small enough that its text stays below the size from which malloc asks the system for fresh pages."""
SEARCHED = 8 * 1024 * 1024
"""How far from the end records are looked for."""
BURST = 1024 * 1024
"""Of more new bytes than this, only the last are read. A longer line is left out."""
_RECORD_START = re.compile(RECORD_START.encode())


class Tail:
    """`wanted` gives those records of a text that are to be shown."""

    def __init__(self, path: Path, wanted: Callable[[str], list[str]]) -> None:
        self._path = path
        self._wanted = wanted
        self._file: BinaryIO | None = None
        self._position = 0

    def last(self, count: int) -> list[str]:
        self._file = self._open()
        return self._read(count, SEARCHED)

    def added(self, count: int) -> list[str]:
        """The records written since the last call. After a rotation, the old file's rest comes first."""
        rotated = self._rotated()
        records = self._read(count, BURST)
        if rotated:
            self.close()
            self._file, self._position = self._open(), 0
            records += self._read(count, BURST)
        return records

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _open(self) -> BinaryIO | None:
        try:
            if not stat.S_ISREG(self._path.lstat().st_mode):
                raise Forbidden(f"{self._path} is a link or a device. Only a regular file is shown as a log.")
            return self._path.open("rb", buffering=0)
        except FileNotFoundError:
            return None

    def _rotated(self) -> bool:
        try:
            return not self._file or not os.path.samestat(self._path.lstat(), os.fstat(self._file.fileno()))
        except FileNotFoundError:
            return False

    def _read(self, count: int, depth: int) -> list[str]:
        """The last `count` wanted records after the position, read backwards a block at a time."""
        if not self._file:
            return []
        end = size = os.fstat(self._file.fileno()).st_size
        first = self._position = 0 if size < self._position else self._position  # it was emptied in place
        found: list[str] = []
        span = BLOCK
        while end > max(first, size - depth) and len(found) < count:
            start = max(first, end - span)
            self._file.seek(start)
            data = self._file.read(end - start)
            stop = data.rfind(b"\n") + 1  # a line that is still being written may hold half a secret
            if stop:
                self._position = max(self._position, start + stop)
            if start > first and span < BURST and not _RECORD_START.search(data, 0, stop):  # inside a long record
                span = BURST
                continue
            skip = _whole_from(data) if start > first else 0
            found[:0] = self._wanted(_text(data[skip:stop]))
            end = start + skip if skip < len(data) else start
        return found[-count:]


def _whole_from(data: bytes) -> int:
    """Where a block's first record starts, or failing that its first line: the redactor needs a secret's beginning."""
    found = _RECORD_START.search(data)
    return found.end() if found else data.find(b"\n") + 1


def _text(data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace").replace("\r", "").replace("\0", "")
    return without_escapes(text).strip("\n")
