"""ui.db: what Hermes has no place for. Each feature versions its own tables."""

from __future__ import annotations

import os
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, Sequence
from urllib.parse import quote

from ..errors import Conflict

Migrations = Mapping[str, Sequence[str]]


def read_only(path: Path, timeout: float = 5) -> sqlite3.Connection:
    # From Python 3.14, `Path.as_uri` would load `urllib.request` and TLS, which take 2 MiB.
    address = f"file:///{quote(os.fsencode(path.as_posix().lstrip('/')), safe='/:')}?mode=ro"
    # A statement of ours takes about 10 KiB, and by default each connection would keep 128.
    return sqlite3.connect(address, timeout=timeout, uri=True, check_same_thread=False, cached_statements=32)


def stored_versions(connection: sqlite3.Connection, path: Path, migrations: Migrations) -> dict[str, int]:
    """Refuses a file that has a migration which this version lacks."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'versions'").fetchall():
        return {}
    versions = {row[0]: row[1] for row in connection.execute("SELECT part, version FROM versions")}
    if any(version > len(migrations.get(part, ())) for part, version in versions.items()):
        raise Conflict(f"{path} was written by a newer Hermes UI. Update this one; the file is untouched.")
    return versions


class Database:
    """One connection, shared by all threads. A statement outside `transaction()` commits at once."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        self.path = path
        self.lock = threading.RLock()
        if path.exists():  # a connection that may write would, on closing, fold the log into a newer version's file
            with closing(read_only(path)) as reader, suppress(sqlite3.OperationalError):
                stored_versions(reader, path, migrations)
        self._connection = sqlite3.connect(str(path), timeout=10, isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
        versions = stored_versions(self._connection, path, migrations)
        self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            "PRAGMA cache_size = -256;"  # KiB, where 2 MiB would fill up in time. The system caches the file too.
        )
        script = [
            f"{step}; INSERT OR REPLACE INTO versions VALUES ('{part}', {number});"
            for part, steps in migrations.items()
            for number, step in enumerate(steps, 1)
            if number > versions.get(part, 0)
        ]
        if script:
            table = "CREATE TABLE IF NOT EXISTS versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);"
            self._connection.executescript("\n".join(["BEGIN IMMEDIATE;", table, *script, "COMMIT;"]))

    def all(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self.lock:
            return self._connection.execute(sql, values).fetchall()

    def one(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.all(sql, *values)), None)

    def run(self, sql: str, *values: Any) -> int:
        """Gives the number of rows changed."""
        with self.lock:
            return self._connection.execute(sql, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.lock:
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def on_write(self, table: str, columns: Sequence[str], listener: Callable[..., None]) -> None:
        """Call `listener`, under the lock, with these columns of each row that this connection writes or deletes."""
        with self.lock:
            self._connection.create_function(f"wrote_{table}", len(columns), listener)
            for event, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")):
                call = f"SELECT wrote_{table}({', '.join(f'{row}.{column}' for column in columns)})"
                self.run(f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN {call}; END")

    def close(self) -> None:
        self._connection.close()

    def back_up(self, target: Path) -> None:
        """Write a consistent copy."""
        copy = sqlite3.connect(str(target))
        try:
            with self.lock:
                self._connection.backup(copy)
        finally:
            copy.close()
