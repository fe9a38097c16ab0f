"""The end of a team's channel in a file, for its standup: the manager's own sessions lack what the others said."""

from __future__ import annotations

import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ..chat import CHANNEL, Chat, Chats, Message, text_of
from ..core import Core
from ..errors import NotFound
from ..events import Event
from ..hermes.names import display_name
from ..store import write_atomic
from .channels import Channels

MESSAGES = 40
LENGTH = 2000
"""Characters of each message. Hermes reads 100,000 of a file at most."""


class Minutes:
    def __init__(self, core: Core) -> None:
        self._core = core

    def path(self, team_id: str) -> Path:
        return self._core.options.folder / "teams" / f"{team_id}.md"

    def hear(self, event: Event) -> None:
        if event.type in ("done", "cancel", "error") and event.data["session_id"].startswith(CHANNEL):
            self._core.spawn(self.write, event.data["session_id"])

    def write(self, channel_id: str) -> None:
        core = self._core
        # A channel is deleted under the same lock, so that no file is written after it has gone.
        with core.use(Chats).changes, suppress(NotFound):
            if team_id := core.use(Channels).get(channel_id).team:
                said = core.use(Chats).view(core.hermes.default, channel_id).transcript.newest_first()
                entries = [_entry(message) for message, _ in islice(said, MESSAGES)]
                write_atomic(self.path(team_id), "\n".join(reversed(entries)).encode("utf-8", "replace"))

    def forget(self, chat: Chat) -> None:
        with suppress(NotFound):
            if team_id := self._core.use(Channels).get(chat.id).team:
                self.path(team_id).unlink(missing_ok=True)


def _entry(message: Message) -> str:
    who = {"user": "The user", "notice": "Kickoff"}.get(message["role"]) or display_name(message["speaker"])
    when = time.strftime("%a %Y-%m-%d %H:%M", time.localtime(message["time"]))
    ending = "" if message.get("status", "done") == "done" else f" ({message['status']})"
    text = message["parts"][0]["text"] if message["role"] == "notice" else text_of(message)
    quoted = "".join(f"> {line}\n" for line in (text[:LENGTH] + "…" * (len(text) > LENGTH)).splitlines())
    return f"## {who}, {when}{ending}\n\n{quoted}"
