"""What is deleted waits for 30 days in the UI's own folder."""

from __future__ import annotations

import math
import os
from pathlib import Path

from .. import clock
from ..core import Core
from ..errors import NotFound
from ..http import Json, Request
from ..paths import Guard, numbered
from ..store import erase, relocate
from .changes import existing

MIGRATIONS = ["CREATE TABLE file_trash (id TEXT PRIMARY KEY, path TEXT NOT NULL, deleted REAL NOT NULL)"]
KEEP_SECONDS = 30 * 86400
PURGE_EVERY = 86400


def _kept(core: Core, trash_id: str, path: str | Path) -> Path:
    """Under its own name, so that it can be found without ui.db."""
    return core.options.folder / "trash" / "files" / trash_id / Path(path).name


def _forget(core: Core, trash_id: str, path: str | Path) -> None:
    erase(_kept(core, trash_id, path).parent)
    core.db.run("DELETE FROM file_trash WHERE id = ?", trash_id)


def _erase_older(core: Core, than: float) -> None:
    """What cannot be erased stays listed, and the first such failure is raised."""
    failures = []
    for row in core.db.all("SELECT id, path FROM file_trash WHERE deleted <= ?", than):
        try:
            _forget(core, row["id"], row["path"])
        except OSError as error:
            failures.append(error)
    if failures:
        raise failures[0]


def purge(core: Core) -> None:
    _erase_older(core, min(clock.readings()) - KEEP_SECONDS)


def delete(request: Request, core: Core) -> Json:
    """Takes `path`, and moves that file, link or folder to the trash. Gives its `{id}` there."""
    entry, trash_id = existing(Guard(core).movable(request.arg("path"))), os.urandom(8).hex()
    kept = _kept(core, trash_id, entry)
    kept.parent.mkdir(parents=True)
    core.db.run("INSERT INTO file_trash VALUES (?, ?, ?)", trash_id, str(entry), max(clock.readings()))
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
        _erase_older(core, math.inf)
    finally:
        core.changed("files/trash")
    return {}
