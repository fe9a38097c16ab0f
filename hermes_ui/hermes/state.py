"""A profile's state.db, read-only."""

from __future__ import annotations

import sqlite3
import threading
from operator import methodcaller
from pathlib import Path
from typing import Any, Callable, TypeVar

from ..errors import Unavailable
from ..store import read_only

BUSY_SECONDS = 10
READERS = 2
"""Connections that queries share. SQLite keeps the descriptor of a closed one for as long as another is open."""
PATIENCE = 0.5
"""Seconds after which a query stops waiting for one of them, and opens its own."""
CACHE_KIB = 256
"""For each connection. Every write of Hermes's empties it, and the system caches the file too."""

T = TypeVar("T")
Make = Callable[[sqlite3.Cursor, Any], T]


class StateDb:
    """Each query is fetched whole, since an open cursor can block Hermes's writes. A file that is not there yet has no
    rows.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._turns = threading.Semaphore(READERS)
        self._inode: int | None = None
        self._idle: list[sqlite3.Connection] = []
        self._sentry: sqlite3.Connection | None = None

    def all(self, sql: str, *values: Any, first: str = "") -> list[sqlite3.Row]:
        """`first` runs before it on the same connection, to make a temporary table."""
        return self.all_as(sqlite3.Row, sql, *values, first=first)

    def all_as(self, make: Make[T], sql: str, *values: Any, first: str = "") -> list[T]:
        """`make` is a row factory. Of a long result, only what it gives is held in memory."""
        in_turn = self._turns.acquire(timeout=PATIENCE)
        try:
            return self._query(make, sql, values, first)
        finally:
            if in_turn:
                self._turns.release()

    def _query(self, make: Make[T], sql: str, values: tuple[Any, ...], first: str) -> list[T]:
        with self._lock:
            inode = self._follow_file()
            if inode is None:
                return []
            connection = self._idle.pop() if self._idle else self._new_reader()
        try:
            if first:
                self._fetch(connection, first, ())
            connection.row_factory = make
            return self._fetch(connection, sql, values)
        finally:
            connection.row_factory = None
            with self._lock:
                if inode == self._inode and len(self._idle) < READERS:
                    self._idle.append(connection)
                else:
                    connection.close()

    def one(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.all(sql, *values)), None)

    def columns(self, table: str) -> set[str]:
        return {row["name"] for row in self.all(f"PRAGMA table_info({table})")}

    def version(self) -> tuple[int, int] | None:
        """Changes whenever Hermes has written."""
        with self._lock:
            inode = self._follow_file()
            if inode is None:
                return None
            self._sentry = self._sentry or self._connect()
            return inode, self._fetch(self._sentry, "PRAGMA data_version", ())[0][0]

    def _follow_file(self) -> int | None:
        """Hermes replaces the file when it repairs or restores it."""
        try:
            inode: int | None = self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            inode = None
        if inode != self._inode:
            for connection in filter(None, [*self._idle, self._sentry]):
                connection.close()
            self._inode, self._idle, self._sentry = inode, [], None
        return inode

    def _connect(self) -> sqlite3.Connection:
        try:
            return read_only(self.path, BUSY_SECONDS)
        except sqlite3.Error as error:
            raise self._unreadable(error) from error

    def _new_reader(self) -> sqlite3.Connection:
        """The sentry needs none of this, for which SQLite reads and keeps the whole schema."""
        connection = self._connect()
        self._fetch(connection, f"PRAGMA cache_size = -{CACHE_KIB}", ())
        connection.text_factory = methodcaller("decode", "utf-8", "replace")
        return connection

    def _fetch(self, connection: sqlite3.Connection, sql: str, values: tuple[Any, ...]) -> list[Any]:
        try:
            return connection.execute(sql, values).fetchall()
        except sqlite3.DatabaseError as error:
            if "no such table" in str(error):  # Hermes is creating it
                return []
            raise self._unreadable(error) from error

    def _unreadable(self, error: sqlite3.Error) -> Unavailable:
        if "readonly database" in str(error):  # only a connection that may write can roll a journal back
            cause = "Hermes stopped in the middle of a write. Start the gateway, which mends that."
            return Unavailable(f"Hermes's {self.path.name} cannot be read: {cause}", "state_db")
        return Unavailable(
            f"Hermes's {self.path.name} cannot be read: {error}. Try again, or run `hermes doctor`.",
            "state_db",
        )
