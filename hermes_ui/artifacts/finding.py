"""The artifacts of a chat: blocks in its replies, and files that Hermes saved or named."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Iterator, NamedTuple

from ..chat import Chats, Message
from ..core import Core
from ..errors import ApiError, NotFound
from ..events import Event
from ..files import kind_by_name
from ..hermes import saved_files
from ..http import Json, Request
from ..paths import Guard
from ..spaces import Spaces
from .scanning import Block, embedded, named_paths, split

MAX_ARTIFACTS = 200
MAX_NAMED = 100
"""Possible paths that are looked for, in one text."""
MAX_SCANNED = 100_000
CLOCK_SLACK = 2
"""Some file systems keep times to two seconds."""
_OFFERED = ("html", "svg", "pdf", "csv")


class Artifact(NamedTuple):
    name: str
    kind: str
    message_id: str
    source: Path | Block
    made_here: bool
    """Whether this reply made it, and did not just mention it."""
    inline: bool = False
    """Whether the reply already shows it."""

    @property
    def id(self) -> str:
        return hashlib.sha256(str(self.source).encode(errors="replace")).hexdigest()[:16]

    def shown(self) -> Json:
        path = str(self.source) if isinstance(self.source, Path) else None
        fields = {"name": self.name, "kind": self.kind, "message_id": self.message_id, "inline": self.inline}
        return {"id": self.id, "path": path, **fields}


class Finder:
    def __init__(self, core: Core, workspace: str | None) -> None:
        self._guard = Guard(core)
        self._folder = workspace or str(core.use(Spaces).default().path)
        self._home = str(core.options.user_home)

    def in_chat(self, newest_first: Iterator[Message]) -> Iterator[Artifact]:
        """Newest first, each once, with the last reply that made or named it."""
        seen = set()
        message = next(newest_first, None)
        while message:
            earlier = next(newest_first, None)
            asked = (earlier or message)["time"]
            for artifact in self.in_reply(message, asked) if message["role"] == "assistant" else ():
                if artifact.id not in seen:
                    seen.add(artifact.id)
                    yield artifact
            message = earlier

    def in_reply(self, reply: Message, asked: float) -> Iterator[Artifact]:
        """What its words name comes first, since that is what Hermes wants seen."""
        for part in sorted(reply["parts"], key=lambda part: part["kind"] != "text"):
            if part["kind"] == "text":
                prose, blocks = split(part["text"])
                yield from (Artifact(block.name, block.kind, reply["id"], block, block.whole) for block in blocks)
                inline = dict(self._named(embedded(prose), asked))
                for file, fresh in self._named(prose, asked):
                    if fresh or kind_by_name(file.name):
                        yield _of_file(file, reply, fresh)._replace(inline=file in inline)
            elif part["kind"] == "tool" and part["state"] == "done":
                tool, args = part["name"], part["args"] or {}
                saved = map(self._file, saved_files.saved_paths(tool, args, part["result"] or ""))
                yield from (_of_file(file, reply, True) for file in saved if file)
                for file, fresh in self._named(saved_files.command_text(tool, args), asked):
                    if fresh and kind_by_name(file.name):
                        yield _of_file(file, reply, True)

    def _named(self, text: str, asked: float) -> Iterator[tuple[Path, bool]]:
        """The files that a text names, and whether each was written after the user asked."""
        for file in map(self._file, named_paths(text[:MAX_SCANNED])[:MAX_NAMED]):
            with suppress(OSError):  # the agent may be deleting it
                if file:
                    yield file, file.stat().st_mtime >= asked - CLOCK_SLACK

    def _file(self, path: str) -> Path | None:
        full = self._home + path[1:] if path.startswith("~/") else os.path.join(self._folder, path)
        try:
            return self._guard.harmless(full) if os.path.isfile(full) else None
        except ApiError:
            return None


def _of_file(file: Path, reply: Message, made_here: bool) -> Artifact:
    return Artifact(file.name, kind_by_name(file.name) or "file", reply["id"], file, made_here)


def _of_chat(request: Request, core: Core) -> Iterator[Artifact]:
    chats, profile = core.use(Chats), core.profile(request)
    chat = chats.chat(profile, request.arg("session_id"))
    finder = Finder(core, chat.choices.get("workspace"))
    return islice(finder.in_chat(chats.view(profile, chat.id).uncut()), MAX_ARTIFACTS)


def index(request: Request, core: Core) -> Json:
    """Takes `session_id`. Gives `{artifacts: [{id, name, kind, path, message_id, inline}]}`, newest first."""
    return {"artifacts": [artifact.shown() for artifact in _of_chat(request, core)]}


def block(request: Request, core: Core) -> Json:
    """Takes `session_id`. Gives the `{code}` of an artifact that is a block of a reply."""
    for artifact in _of_chat(request, core):
        if artifact.id == request.params["id"] and isinstance(artifact.source, Block):
            return {"code": artifact.source.code}
    raise NotFound("This chat has no such block. It may be in another branch.")


def notice(core: Core, event: Event) -> None:
    """Keeps the pages' lists fresh as runs go on."""
    if event.type in ("done", "cancel", "error") and "reply" in event.data:
        core.spawn(_announce, core, event)
    elif event.type == "transcript":
        core.changed("artifacts")


def _announce(core: Core, ending: Event) -> None:
    """The `artifact` event names the first page, drawing, document or table that a reply made."""
    turn = core.use(Chats).turn(ending.data["stream_id"])
    found = turn and list(Finder(core, turn.options["workspace"]).in_reply(ending.data["reply"], turn.created))
    if not turn or not found:
        return
    core.changed("artifacts")
    best = next((artifact for artifact in found if artifact.made_here and artifact.kind in _OFFERED), None)
    if best and ending.type == "done":
        core.events.publish("artifact", {"session_id": turn.chat_id, "agent": turn.agent, "artifact": best.shown()})
