"""The routes of the chat list."""

from __future__ import annotations

import io
import json
import re
from functools import lru_cache
from typing import Sequence

from ..chat import Chats
from ..core import Core
from ..errors import ApiError, Invalid, NotFound
from ..http import Json, Reply, Request, Route, attachment, encoded
from ..language import Language
from ..paths import Guard
from . import export
from .listing import ChatList, ChatLists
from .matching import tidy
from .search import search
from .snapshot import CHANNELS, Entry, View
from .titles import MAX_LENGTH, Titles
from .trash import Trash

PAGE, MAX_PAGE = 50, 1000
MAX_QUERY = 200
MAX_IMAGE = 20 * 1024 * 1024
BAD_CURSOR = "`cursor` must be the `next` of an earlier reply to the same query."


def _list(request: Request, core: Core) -> ChatList:
    return core.use(ChatLists).of(core.profile(request))


def _watched(request: Request, core: Core) -> ChatList:
    chats = _list(request, core)
    core.watch("sessions", chats.index.chats, chats.profile.name, every=0.5)
    return chats


def _described(core: Core, chats: ChatList, entries: Sequence[Entry]) -> list[Json]:
    runs = [run for run in core.use(Chats).live() if run.turn.agent == chats.profile.name]

    def describe(entry: Entry) -> Json:
        own = [run for run in runs if run.turn.chat_id in entry.sessions]
        return {
            "id": entry.id,
            "title": chats.title(entry),
            "source": entry.source,
            "last_active": entry.last_active,
            "streaming": bool(own),
            "needs_you": any(run.approvals for run in own),
            "unread": not own and chats.unread(entry),
            "pinned": bool(entry.mark.pinned),
            "archived": entry.archived,
            "folder": entry.mark.folder,
        }

    return list(map(describe, entries))


def _after(entries: list[Entry], view: View, cursor: str) -> int:
    """Where the chats after a cursor start, whatever has moved since it was given."""
    try:
        return view.after(entries, tuple(json.loads(cursor)))
    except (ValueError, TypeError, RecursionError) as error:
        raise Invalid(BAD_CURSOR) from error


def sessions(request: Request, core: Core) -> Json:
    """`?q=&limit=&cursor=&offset=&source=&folder=&archived=1&pinned_first=1`. Gives `{sessions, next}`, newest first.
    A list also has `total`, `offset`, `folders` and `sources`; a search gives each chat `matches`."""
    chats, query = _watched(request, core), request.query
    limit, cursor = request.number("limit", PAGE, 1, MAX_PAGE), query.get("cursor")
    archived, pinned_first = (bool(request.number(name, 0, 0, 1)) for name in ("archived", "pinned_first"))
    view = View(archived, query.get("source") or None, query.get("folder") or None, pinned_first)
    if query.get("q", "").strip():
        return _found(request, core, chats, view._replace(archived=archived or None), limit)
    snapshot = chats.snapshot()
    view = view._replace(channels=bool(view.source or view.folder or archived))
    entries = snapshot.view(view)
    start = _after(entries, view, cursor) if cursor else min(request.number("offset", 0), len(entries))
    page = entries[start : start + limit]
    return {
        "sessions": _described(core, chats, page),
        "next": json.dumps(view.rank(page[-1])) if start + limit < len(entries) else None,
        "total": len(entries),
        "offset": start,
        "folders": snapshot.folders,
        "sources": snapshot.sources,
    }


def _found(request: Request, core: Core, chats: ChatList, view: View, limit: int) -> Json:
    if len(request.query["q"]) > MAX_QUERY:
        raise Invalid(f"A search has at most {MAX_QUERY} characters. Pick a few words.")
    start = request.number("cursor", 0, 0, 10**6)
    results = search(chats, core.db, view, request.query["q"], start + limit + 1)
    shared = core.use(ChatLists).of(core.hermes.default)
    if chats is not shared and view.source in (None, CHANNELS):  # channels are found under every agent
        results[:0] = search(shared, core.db, view._replace(source=CHANNELS), request.query["q"], start + limit + 1)
    page = sorted(results[start : start + limit], key=lambda result: view.rank(result.entry), reverse=True)
    for result in page:
        owner = shared if result.entry.source == CHANNELS else chats
        for match in result.matches:
            if match["session_id"] != result.entry.id:
                match["session_id"] = core.use(Chats).chat(owner.profile, match["session_id"]).id
    described = _described(core, chats, [result.entry for result in page])
    return {
        "sessions": [
            {**chat, "title_match": one.title_match, "matches": one.matches} for chat, one in zip(described, page)
        ],
        "next": str(start + limit) if len(results) > start + limit else None,
    }


def session(request: Request, core: Core) -> Json:
    """Gives one chat as the list has it. The id of any of its branches or rotations will do."""
    chats = _watched(request, core)
    return _described(core, chats, [chats.find(request.params["id"])])[0]


def _name(request: Request, field: str) -> str:
    name = tidy(re.sub(r"[\x00-\x1f\x7f]", " ", request.optional(field, str) or ""))
    if len(name) > MAX_LENGTH:
        raise Invalid(f"`{field}` has at most {MAX_LENGTH} characters. Shorten it.")
    return name


def _change(request: Request, core: Core, chats: ChatList, chat_ids: Sequence[str]) -> None:
    """Checks every field and id before it changes anything."""
    flags = {name: request.optional(name, bool) for name in ("pinned", "archived", "unread", "deleted")}
    values: dict[str, object] = {name: flags[name] for name in ("pinned", "archived") if flags[name] is not None}
    if "folder" in request.json():
        values["folder"] = _name(request, "folder") or None
    entries = chats.find_all(chat_ids, deleted=flags["deleted"] is not None)
    ids = [entry.id for entry in entries]
    with core.db.transaction():
        chats.marks.set(ids, **values)
        for entry in entries if flags["unread"] is not None else ():
            chats.marks.set([entry.id], read_at=0 if flags["unread"] else entry.last_active)
    if flags["deleted"]:
        core.use(Trash).delete(chats, entries)
    elif flags["deleted"] is not None:
        core.use(Trash).restore(chats, ids)
    core.changed("sessions")


def change_many(request: Request, core: Core) -> Json:
    """Takes `{ids, pinned?, archived?, unread?, folder?, deleted?}`. Undo is `deleted: false`. Gives `{changed}`."""
    ids = request.strings("ids")
    if not ids:
        raise Invalid("`ids` is missing: list the chats to change.")
    _change(request, core, _list(request, core), ids)
    return {"changed": len(set(ids))}


def change_one(request: Request, core: Core) -> Json:
    """Takes `{title?, pinned?, archived?, unread?, folder?, deleted?}`, and gives the chat."""
    chats, title = _list(request, core), _name(request, "title")
    chat_id = request.params["id"]
    _change(request, core, chats, [chat_id])
    if "title" in request.json():
        core.use(Titles).rename(chats, chats.find(chat_id, deleted=True), title)
    return _described(core, chats, [chats.find(chat_id, deleted=True)])[0]


def delete(request: Request, core: Core) -> Json:
    """Hides the chat at once. A minute later it is removed from Hermes, with its branches and attachments."""
    chats = _list(request, core)
    core.use(Trash).delete(chats, [chats.find(request.params["id"], deleted=True)])
    core.changed("sessions")
    return {"deleted": True}


def rename_folder(request: Request, core: Core) -> Json:
    """Takes `{folder, name}`. An empty name removes the folder and keeps its chats. Gives `{changed}`."""
    changed = _list(request, core).marks.rename_folder(request.field("folder", str), _name(request, "name") or None)
    if not changed:
        raise NotFound("There is no such folder. A folder lasts as long as a chat is in it.")
    core.changed("sessions")
    return {"changed": changed}


def export_chat(request: Request, core: Core) -> Reply:
    """`?format=md|html|json`. Gives the whole chat as a file, with its labels in `language`. `print=1` unfolds the
    HTML's tool calls."""
    chats, kind = _list(request, core), request.query.get("format", "md")
    if kind not in export.TYPES:
        raise Invalid("`format` must be md, html or json. For a PDF, print the HTML.")
    entry, language = chats.find(request.params["id"]), Language(request.query.get("language"))
    title, messages = chats.title(entry), core.use(Chats).messages(chats.profile, entry.id)
    guard = lru_cache(maxsize=1)(lambda: Guard(core))  # Most chats have no image, and so need none.

    def read_image(path: str) -> bytes | None:
        try:
            file = guard().file(path)
            return file.read_bytes() if file.stat().st_size <= MAX_IMAGE else None
        except (ApiError, OSError):
            return None

    if kind == "html":
        pieces = export.as_html(title, messages, language, read_image, bool(request.number("print", 0, 0, 1)))
    elif kind == "md":
        pieces = export.as_markdown(title, messages, language)
    else:
        pieces = export.as_json(entry.id, title, messages)
    name = "-".join(re.findall(r"[^\s\\/:*?\"<>|.…]+", title))[:60] or "chat"
    headers = {
        **attachment(f"{name}.{kind}"),
        "Content-Security-Policy": f"sandbox; {export.POLICY}",
        "Cache-Control": "no-store",
    }
    body = io.BytesIO()
    body.writelines(encoded(pieces))
    return Reply(body.getvalue(), export.TYPES[kind], headers=headers)


ROUTES = [
    Route("GET", "/api/sessions", sessions),
    Route("PATCH", "/api/sessions", change_many),
    Route("GET", "/api/sessions/{id}", session),
    Route("PATCH", "/api/sessions/{id}", change_one),
    Route("DELETE", "/api/sessions/{id}", delete),
    Route("GET", "/api/sessions/{id}/export", export_chat),
    Route("PATCH", "/api/folders", rename_folder),
]
