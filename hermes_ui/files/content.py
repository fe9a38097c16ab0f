"""A file's bytes: reading, saving and uploading."""

from __future__ import annotations

import os
from pathlib import Path

from ..core import Core
from ..http import Json, Reply, Request, attachment, file_reply, json_reply
from ..http.reply import content_type_of
from ..paths import MAX_EDITED, Guard, check_version, checked_name, claim_name, digest, version_of
from ..spaces import Spaces
from ..store import draft_in, file_stamp, write_atomic

MAX_UPLOAD = 16 * 1024**3


def read(request: Request, core: Core) -> Reply:
    """Takes `path`, and `download=1` to save it. Gives the bytes, with `ETag`; honours `Range`."""
    file = Guard(core).file(request.arg("path"))
    core.watch("files/content", lambda: file_stamp(file), file)
    saving = attachment(Path(request.arg("path")).name) if request.query.get("download") else {}
    return file_reply(request, file, {"ETag": version_of(file), **saving})


def save(request: Request, core: Core) -> Reply:
    """Takes `path` and raw bytes, with `If-Match` unless the file is new. Gives the new `ETag`; 412 on a stale save."""
    file = Guard(core).writable(request.arg("path"))
    data = request.body(MAX_EDITED)
    check_version(request, file)
    write_atomic(file, data, check=lambda: check_version(request, file))
    core.changed("files")
    return json_reply({"path": str(file)}, headers={"ETag": digest(data)})


def upload(request: Request, core: Core) -> Json:
    """Takes `name` and raw bytes, for `folder` or else the `uploads/` of `workspace`.
    Gives `{path, name, size, type}`; a name that is taken gets a number."""
    guard, name = Guard(core), checked_name(request.arg("name"))
    wanted = request.query.get("folder") or core.use(Spaces).workspace(request.query.get("workspace")) / "uploads"
    folder = guard.writable(wanted)
    guard.refuse_credential(folder / name)
    draft = draft_in(folder)
    if folder.exists():
        guard.folder(folder)
    try:
        write_atomic(draft, request.blocks(MAX_UPLOAD))
        file = claim_name(folder, name)
        os.replace(draft, file)
    finally:
        draft.unlink(missing_ok=True)
    core.changed("files")
    kind = content_type_of(name).partition(";")[0]
    return {"path": str(file), "name": file.name, "size": file.stat().st_size, "type": kind}
