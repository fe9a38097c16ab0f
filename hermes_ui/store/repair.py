"""A damaged ui.db is set aside as it is, and a new one gets every row of it that can still be read."""

from __future__ import annotations

import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Callable, Iterator

from ..errors import is_damage
from .database import Database, Migrations, read_only, stored_versions
from .files import exists

log = logging.getLogger(__name__)

_PARTS = ("", "-wal", "-shm")


def set_aside(path: Path) -> list[Path]:
    """The damaged files that the user has not yet deleted."""
    return sorted(path.parent.glob(f"{path.name}.corrupt-*[0-9]"))


def repair(path: Path, migrations: Migrations, on_loss: Callable[[Database, set[str]], object]) -> None:
    """Call before anything else opens the file. `on_loss` gets the new database and the tables that lost rows.

    The old file is only read, and stays in place until the new one is whole.
    """
    if not exists(path):
        return
    with closing(read_only(path)) as old:
        versions = None
        try:
            versions = stored_versions(old, path, migrations)
            old.execute("PRAGMA cache_size = 16")  # each page is read once, and the memory would stay taken
            if (problem := old.execute("PRAGMA quick_check(1)").fetchone()[0]) == "ok":
                return
        except sqlite3.DatabaseError as error:
            if not is_damage(error):  # locked, read-only or full, which opening it will say
                return
            problem = str(error)
        draft = path.with_name(f"{path.name}.new")
        _remove(draft, _PARTS)
        as_it_was = {part: steps[: versions.get(part, 0)] for part, steps in migrations.items()} if versions else None
        with closing(Database(draft, as_it_was or migrations)) as new, new.transaction():
            tables = [row[0] for row in new.all("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")]
            lost = {table for table in tables if table != "versions" and not _copy(old, new, table)}
            on_loss(new, lost)
    aside = f"{path}.corrupt-{time.time_ns()}"
    for suffix in _PARTS[:2]:
        with suppress(FileNotFoundError):
            shutil.copy2(f"{path}{suffix}", aside + suffix)
    _remove(path, _PARTS[1:])
    os.replace(draft, path)
    outcome = f"Rows were lost from: {', '.join(sorted(lost))}." if lost else "Every row could still be read."
    log.error("%s was damaged (%s), and was set aside as %s. %s", path, " ".join(problem.split()), aside, outcome)


def _remove(path: Path, suffixes: tuple[str, ...]) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _copy(old: sqlite3.Connection, new: Database, table: str) -> bool:
    """Gives whether all of the table's rows came over."""
    columns = [column["name"] for column in new.all(f"PRAGMA table_info({table})")]
    names, whole = ", ".join(["rowid", *columns]), True
    for row in _readable(old, f"SELECT {names} FROM {table} NOT INDEXED ORDER BY rowid"):
        try:
            if row:
                new.run(f"REPLACE INTO {table} ({names}) VALUES (?{', ?' * len(columns)})", *row)
            else:
                whole = False
        except sqlite3.IntegrityError:  # garbled, or it belongs to a row that is lost
            whole = False
    return whole


def _readable(old: sqlite3.Connection, select: str) -> Iterator[tuple[object, ...] | None]:
    """The rows up to the damage, None for it, and then the rows from the other end."""
    for order in ("ASC", "DESC"):
        try:
            yield from old.execute(f"{select} {order}")
            return
        except sqlite3.DatabaseError:
            yield None
