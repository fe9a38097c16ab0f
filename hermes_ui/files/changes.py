"""Creating, renaming and moving. Nothing here replaces what exists."""

from __future__ import annotations

import os
from pathlib import Path

from ..core import Core
from ..errors import Invalid, NotFound
from ..http import Json, Request
from ..paths import Guard, checked_name
from ..spaces import inside
from ..store import relocate, taken


def existing(entry: Path) -> Path:
    if not os.path.lexists(entry):
        raise NotFound(f"There is no {entry}. It may have been moved or deleted.")
    return entry


def create(request: Request, core: Core) -> Json:
    """Takes `{folder, name, kind: "file" | "folder"}`; slashes in `name` make folders. Gives `{path}`, or 409."""
    guard, kind = Guard(core), request.field("kind", str)
    if kind not in ("file", "folder"):
        raise Invalid('`kind` must be "file" or "folder".')
    names = [checked_name(name.strip()) for name in request.field("name", str).rstrip("/").split("/")]
    entry = guard.folder(request.field("folder", str)).joinpath(*names)
    path = guard.writable(entry)
    if os.path.lexists(entry):
        raise taken(entry)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "folder":
            path.mkdir()
        else:
            path.touch(exist_ok=False)
    except FileExistsError as error:
        raise taken(Path(error.filename)) from error
    core.changed("files")
    return {"path": str(path)}


def move(request: Request, core: Core) -> Json:
    """Takes `{path, folder?, name?}`: where to. Gives `{path, from: {folder, name}}`, or 409."""
    guard = Guard(core)
    source = existing(guard.movable(request.field("path", str)))
    folder = guard.folder(request.optional("folder", str) or source.parent)
    name = request.optional("name", str)
    target = folder / (source.name if name is None else checked_name(name))
    if target != source:
        if inside(folder, source):
            raise Invalid(f"{source.name} cannot be moved into itself.")
        guard.refuse_credential(target)
        relocate(source, target)
        core.changed("files")
    return {"path": str(target), "from": {"folder": str(source.parent), "name": source.name}}
