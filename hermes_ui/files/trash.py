"""What is deleted waits in the UI's own folder, until the server has run for 30 days more."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import Container

from ..core import Core
from ..errors import NotFound
from ..http import Json, Request
from ..paths import Guard, numbered
from ..store import erase, read_record, relocate, write_atomic
from .changes import existing

MIGRATIONS = ["CREATE TABLE file_trash (id TEXT PRIMARY KEY, path TEXT NOT NULL, deleted REAL NOT NULL)"]
KEEP_SECONDS = 30 * 86400
PURGE_EVERY = 900


def _kept(core: Core, trash_id: str, path: str | Path) -> Path:
    """Under its own name, so that it can be found without ui.db."""
    return core.options.folder / "trash" / "files" / trash_id / Path(path).name


def _forget(core: Core, trash_id: str, path: str | Path) -> None:
    erase(_kept(core, trash_id, path).parent)
    core.db.run("DELETE FROM file_trash WHERE id = ?", trash_id)


def _erase(core: Core, only: Container[str] | None = None) -> None:
    """What cannot be erased stays listed, and the first such failure is raised."""
    failures = []
    for row in core.db.all("SELECT id, path FROM file_trash"):
        try:
            if only is None or row["id"] in only:
                _forget(core, row["id"], row["path"])
        except OSError as error:
            failures.append(error)
    if failures:
        raise failures[0]


class Ages:
    """How long the server has run with each item in the trash. The date may be wrong at a start, so it has no say."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._file = core.options.folder / "trash" / "ages.json"
        self._ages = read_record(self._file)
        self._looked = time.monotonic()

    def purge(self) -> None:
        before, self._looked = self._looked, time.monotonic()
        known, passed = self._ages, self._looked - before
        listed = [row["id"] for row in self._core.db.all("SELECT id FROM file_trash")]
        self._ages = {item: known[item] + passed if item in known else 0 for item in listed}
        try:
            _erase(self._core, {item for item, age in self._ages.items() if age >= KEEP_SECONDS})
        finally:
            if self._ages != known:
                write_atomic(self._file, json.dumps(self._ages).encode())


def delete(request: Request, core: Core) -> Json:
    """Takes `path`, and moves that file, link or folder to the trash. Gives its `{id}` there."""
    entry, trash_id = existing(Guard(core).movable(request.arg("path"))), os.urandom(8).hex()
    kept = _kept(core, trash_id, entry)
    kept.parent.mkdir(parents=True)
    core.db.run("INSERT INTO file_trash VALUES (?, ?, ?)", trash_id, str(entry), time.time())
    try:
        relocate(entry, kept)
    finally:
        if not os.path.lexists(kept):
            _forget(core, trash_id, entry)
        core.changed("files")
    return {"id": trash_id}


def index(request: Request, core: Core) -> Json:
    """Gives `{items: [{id, name, path, deleted}]}`, newest first."""
    rows = core.db.all("SELECT * FROM file_trash ORDER BY rowid DESC")
    return {"items": [{**dict(row), "name": Path(row["path"]).name} for row in rows]}


def restore(request: Request, core: Core) -> Json:
    """Puts an item back where it was, under a numbered name if its own is taken. Gives `{path}`."""
    row = core.db.one("SELECT id, path FROM file_trash WHERE id = ?", request.params["id"])
    if not row:
        raise NotFound("This is no longer in the trash.")
    kept = existing(_kept(core, row["id"], row["path"]))
    folder = Guard(core).writable(Path(row["path"]).parent)
    folder.mkdir(parents=True, exist_ok=True)
    target = next(path for path in numbered(folder, kept.name) if not os.path.lexists(path))
    relocate(kept, target)
    _forget(core, row["id"], row["path"])
    core.changed("files")
    return {"path": str(target)}


def empty(request: Request, core: Core) -> Json:
    """Erases all that is in the trash, for good."""
    try:
        _erase(core)
    finally:
        core.changed("files/trash")
    return {}
