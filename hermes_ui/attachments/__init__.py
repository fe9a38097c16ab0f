"""Files that go with a message: images to the model, documents as text, and anything else by its path."""

from __future__ import annotations

from ..chat import Chat, Chats
from ..core import Core, Feature
from ..http import Json, Request, Route
from ..paths import Guard
from ..store import write_atomic
from . import turn
from .uploads import MIGRATIONS, Uploads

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


def _forget(core: Core, chat: Chat) -> None:
    for member in core.use(Chats).family(chat):
        core.use(Uploads).forget(member.agent, member.id)


def _start(core: Core) -> None:
    chats = core.use(Chats)
    chats.forgetters.append(lambda chat: _forget(core, chat))
    chats.checks.append(lambda profile, send: turn.check(core, send))
    chats.preparers.append(lambda outgoing: turn.prepare(core, outgoing))


FEATURE = Feature(
    routes=[Route("POST", "/api/attachments", add), Route("DELETE", "/api/attachments", discard)],
    migrations=MIGRATIONS,
    start=_start,
    forget_agent=lambda core, agent: core.use(Uploads).forget_agent(agent),
)
