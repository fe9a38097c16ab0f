"""Adding a file to the composer's tray, and taking it out."""

from __future__ import annotations

from ..core import Core
from ..http import Json, Request, Route
from ..paths import Guard
from ..store import write_atomic
from . import turn
from .uploads import Uploads

MAX_REQUEST = 16 * 1024 * 1024


def add(request: Request, core: Core) -> Json:
    """Takes `{path, text?, uploaded?}`: a PDF's text, and whether the file is to be removed with its chat.
    Gives the attachment `{path, name, type, size}`."""
    request.json(MAX_REQUEST)
    file, uploads = Guard(core).file(request.field("path", str)), core.use(Uploads)
    text, uploaded = request.optional("text", str), bool(request.optional("uploaded", bool))
    if text:
        write_atomic(uploads.extract_of(file), text.replace("\0", "").encode(), private=True)
    uploads.add(file, uploaded)
    return turn.part_for(file)


def discard(request: Request, core: Core) -> Json:
    """Takes `?path=`. Removes the file if it was uploaded as an attachment, and has been neither sent nor changed."""
    core.use(Uploads).discard(Guard(core).readable(request.arg("path")))
    return {}


ROUTES = [Route("POST", "/api/attachments", add), Route("DELETE", "/api/attachments", discard)]
