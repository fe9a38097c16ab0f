"""Earlier versions of the memory files."""

from __future__ import annotations

import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path

from ..core import Core
from ..errors import ApiError, NotFound
from ..hermes.memory import SEPARATOR, TARGETS, MemoryFile, entries_of
from ..http import Json
from ..store import file_stamp

KEPT = 200
FOLLOW_SECONDS = 2
MIGRATION = """
CREATE TABLE memory_versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, agent TEXT NOT NULL, target TEXT NOT NULL,
    text TEXT NOT NULL, author TEXT NOT NULL, time REAL NOT NULL);
CREATE INDEX memory_versions_by_file ON memory_versions (agent, target, id)
"""


class History:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._seen: dict[Path, object] = {}
        self.lock = threading.RLock()
        """Held across a save, so that it is not taken for the agent's."""

    def note(self, file: MemoryFile, author: str = "hermes") -> None:
        """Keep the file as it is now, if that is new."""
        with self.lock:
            text, last = SEPARATOR.join(entries_of(file.text())), self._rows(file, 1)
            if last and last[0]["text"] == text:
                return
            db, key = self._core.db, (file.profile.name, file.target)
            written = file.path.stat().st_mtime if file.path.exists() else time.time()
            with db.transaction():
                db.run("INSERT INTO memory_versions VALUES (NULL, ?, ?, ?, ?, ?)", *key, text, author, written)
                oldest = self._rows(file, KEPT + 1)[-1]["id"]
                db.run("DELETE FROM memory_versions WHERE agent = ? AND target = ? AND id < ?", *key, oldest)

    def changes(self, file: MemoryFile) -> list[Json]:
        """Each version against the one before it, newest first."""
        versions = [(row, entries_of(row["text"])) for row in self._rows(file, KEPT + 1)]
        return [
            {
                "id": row["id"],
                "time": row["time"],
                "author": row["author"],
                "learned": [entry for entry in after if entry not in before],
                "forgot": [entry for entry in before if entry not in after],
            }
            for (row, after), (_, before) in zip(versions, versions[1:])
        ]

    def around(self, file: MemoryFile, version: str) -> tuple[list[str], list[str]]:
        """The entries before and after a change."""
        rows = self._rows(file, KEPT + 1)
        for after, before in zip(rows, rows[1:]):
            if str(after["id"]) == version:
                return entries_of(before["text"]), entries_of(after["text"])
        raise NotFound(f"That change is no longer kept: the history holds the last {KEPT}.")

    def follow(self) -> None:
        """Note what the agents write, whether or not a browser is open."""
        for profile in self._core.hermes.profiles():
            for file in (MemoryFile(profile, target) for target in TARGETS):
                stamp = file_stamp(file.path)
                if self._seen.get(file.path) != stamp:
                    with suppress(ApiError, OSError, sqlite3.OperationalError):  # the screen names the cause
                        self.note(file)
                        self._seen[file.path] = stamp

    def _rows(self, file: MemoryFile, limit: int) -> list[sqlite3.Row]:
        return self._core.db.all(
            "SELECT * FROM memory_versions WHERE agent = ? AND target = ? ORDER BY id DESC LIMIT ?",
            file.profile.name,
            file.target,
            limit,
        )
