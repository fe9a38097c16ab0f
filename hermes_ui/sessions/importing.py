"""The one-time import of chats and spaces from pyrate-llama/hermes-ui. Its files are only read."""

from __future__ import annotations

import logging
import time
from pathlib import Path
from typing import Callable

from ..chat import Chat, Chats, Message, Part, text_of, tool_part
from ..core import Core
from ..errors import ApiError
from ..spaces import Spaces
from . import predecessor
from .listing import ChatList, ChatLists
from .matching import fold, tidy
from .predecessor import OldChat
from .tables import milestone
from .titles import MAX_LENGTH

log = logging.getLogger(__name__)

OPENING = 200


def start(core: Core) -> None:
    steps = {"ui-workspaces.json": _import_spaces, "ui-conversations.json": _import_chats}
    due = {
        name: step
        for name, step in steps.items()
        if (core.hermes.home / name).exists() and not milestone(core.db, name)
    }
    if due:
        core.spawn(_run, core, due)


def _run(core: Core, steps: dict[str, Callable[[Core, Path], None]]) -> None:
    core.listening.wait()  # by then every feature has added its hooks
    for name, step in steps.items():
        path = core.hermes.home / name
        try:
            step(core, path)
        except (ApiError, OSError, ValueError, RecursionError) as error:
            log.warning("%s was not imported, and will be tried again at the next start: %s", path, error)
        else:
            core.db.run("INSERT INTO chat_milestones VALUES (?, ?)", name, time.time())
    core.changed("sessions", "spaces")


def _import_spaces(core: Core, path: Path) -> None:
    for record in predecessor.read_records(path):
        folder, name = (predecessor.text_of(record.get(field)) for field in ("path", "name"))
        try:
            core.use(Spaces).add(folder, name or None)
        except (ApiError, OSError, ValueError) as error:
            log.warning("The space %r was not imported: %s", folder, error)


def _import_chats(core: Core, path: Path) -> None:
    chats = core.use(ChatLists).of(core.hermes.default)
    listed = chats.snapshot().by_session
    for old in predecessor.read_chats(path):
        if entry := listed.get(old.id):
            if _prompts(old.messages) <= _prompts(core.use(Chats).messages(chats.profile, entry.id)):
                title = None if entry.title else _title(old)
                marks = {"title": title, "pinned": old.pinned, "archived": old.archived}
                chats.marks.set([entry.id], **{name: value for name, value in marks.items() if value})
                continue
            old = predecessor.renamed(old)  # the file has more of this chat than Hermes does
        if old.messages and old.id not in listed:
            _adopt(core, chats, old)


def _prompts(messages: list[Message]) -> int:
    return sum(message["role"] == "user" for message in messages)


def _title(old: OldChat) -> str | None:
    return tidy(old.title)[:MAX_LENGTH] or None


def _part(part: Part, call_id: str) -> Part:
    if part["kind"] != "tool":
        return part
    state = "unknown" if part["result"] is None else "done"
    return {**tool_part(part["name"], call_id, part["args"], part["preview"]), "result": part["result"], "state": state}


def _workspace(core: Core, old: OldChat) -> str | None:
    try:
        return str(core.use(Spaces).workspace(old.workspace)) if old.workspace else None
    except (ApiError, OSError, ValueError):
        return None


def _adopt(core: Core, chats: ChatList, old: OldChat) -> None:
    agent = chats.profile.name
    messages: list[Message] = [
        {
            "id": f"i{number}",
            "role": message["role"],
            "parts": [_part(part, f"i{number}-{index}") for index, part in enumerate(message["parts"])],
            "time": old.time,
            **({"status": "done"} if message["role"] == "assistant" else {}),
        }
        for number, message in enumerate(old.messages)
    ]
    opening = next(filter(None, map(text_of, messages)), "").strip()[:OPENING]
    chat = Chat(agent, old.id, old.id, {"workspace": _workspace(core, old)}, last_active=old.time, opening=opening)
    with core.db.transaction():
        core.use(Chats).adopt(chat, messages)
        chats.marks.set([old.id], title=_title(old), pinned=old.pinned, archived=old.archived, read_at=old.time)
        for message in messages:
            if text := tidy(text_of(message)):
                values = (agent, old.id, message["id"], message["role"], fold(text), text)
                core.db.run("INSERT INTO imported_texts VALUES (?, ?, ?, ?, ?, ?)", *values)
