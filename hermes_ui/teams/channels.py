"""A channel is a chat of the default agent's, with members. Its name, pin and unread mark are the chat list's."""

from __future__ import annotations

import json
import os
import re
import time
from contextlib import suppress
from typing import NamedTuple, Sequence

from ..chat import CHANNEL, Chat, Chats
from ..core import Core
from ..errors import Invalid, NotFound
from ..hermes.session import Session
from ..hermes.session_edits import delete_sessions
from ..sessions import ChatList, ChatLists
from ..spaces import Spaces

MAX_NAME = 60
MAX_MEMBERS = 12

MIGRATIONS = [
    """
    CREATE TABLE teams (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, goal TEXT NOT NULL, members TEXT NOT NULL, job TEXT NOT NULL,
        skill TEXT NOT NULL);
    CREATE TABLE channels (id TEXT PRIMARY KEY, members TEXT NOT NULL, team TEXT UNIQUE REFERENCES teams)
    """
]


class Channel(NamedTuple):
    id: str
    members: list[str]
    """In the order in which they answer."""
    team: str | None


def handle_of(name: str) -> str:
    """`Web App Team` gives `web-app-team`."""
    handle = re.sub(r"[\s#\x00-\x1f\x7f-]+", "-", name.lower()).strip("-")
    if not handle or len(name) > MAX_NAME:
        raise Invalid(f"A name has 1 to {MAX_NAME} characters.")
    return handle


def checked_members(names: Sequence[str]) -> list[str]:
    members = list(dict.fromkeys(filter(None, names)))
    if not 2 <= len(members) <= MAX_MEMBERS:
        raise Invalid(f"Choose 2 to {MAX_MEMBERS} different agents. To talk to one, start a chat with it.")
    return members


class Channels:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._owner = core.hermes.default

    @property
    def _list(self) -> ChatList:
        return self._core.use(ChatLists).of(self._owner)

    def _where(self, condition: str, *values: object) -> list[Channel]:
        rows = self._core.db.all(f"SELECT * FROM channels WHERE {condition} ORDER BY rowid", *values)
        return [Channel(row["id"], json.loads(row["members"]), row["team"]) for row in rows]

    def all(self) -> list[Channel]:
        return self._where("1")

    def shown(self) -> list[Channel]:
        """All but the deleted ones that wait for an Undo."""
        return [channel for channel in self.all() if self._list.marks.deleted_at(channel.id) is None]

    def get(self, channel_id: str) -> Channel:
        for channel in self._where("id = ?", channel_id):
            return channel
        raise NotFound("There is no such channel. It may have been deleted.", "unknown_channel")

    def of_team(self, team_id: str) -> Channel | None:
        return next(iter(self._where("team = ?", team_id)), None)

    def title(self, channel: Channel) -> str:
        return self._list.title(self._list.find(channel.id, deleted=True))

    def present(self, members: Sequence[str]) -> list[str]:
        """Those that have not been deleted since."""
        return [name for name in members if self._core.hermes.has(name)]

    def create(self, name: str, members: Sequence[str], team: str | None = None, kickoff: str = "") -> Channel:
        title, now = f"#{handle_of(name)}", time.time()
        channel = Channel(CHANNEL + os.urandom(10).hex(), list(members), team)
        space = self._core.use(Spaces).default().path
        choices = {"workspace": str(space) if space.is_dir() else None}
        part = {"kind": "notice", "notice": "kickoff", "text": kickoff}
        opening = [{"id": "kickoff", "role": "notice", "parts": [part], "time": now}] if kickoff else []
        with self._core.db.transaction():
            self._core.db.run("INSERT INTO channels VALUES (?, ?, ?)", channel.id, json.dumps(members), team)
            self._core.use(Chats).adopt(
                Chat(self._owner.name, channel.id, channel.id, choices, None, now, title), opening
            )
            self._list.marks.set([channel.id], title=title, read_at=now)
        self._changed()
        return channel

    def set_members(self, channel: Channel, members: Sequence[str]) -> Channel:
        self._core.db.run("UPDATE channels SET members = ? WHERE id = ?", json.dumps(members), channel.id)
        self._changed()
        return self.get(channel.id)

    def bring_back(self, channel: Channel) -> None:
        self._list.marks.set([channel.id], deleted_at=None)
        self._changed()

    def remove(self, channel: Channel) -> None:
        """At once and for good, where the chat list's Delete waits for an Undo."""
        chats = self._core.use(Chats)
        chat = chats.chat(self._owner, channel.id)
        asides = chats.session_ids(self._owner, chat)
        chats.forget(chat)
        delete_sessions(self._owner, asides)
        self._list.marks.drop(channel.id)
        self._changed()

    def forget(self, chat: Chat) -> None:
        """Remove the sessions in which the members answered, as a chat is removed."""
        if not chat.id.startswith(CHANNEL):
            return
        turns = self._core.use(Chats).turns(chat)
        for speaker, seat in {(turn.speaker, turn.hermes_session) for turn in turns if turn.speaker}:
            with suppress(NotFound):  # the agent is gone, and its sessions with it
                profile = self._core.hermes.profile(speaker)
                delete_sessions(profile, Session(profile, seat).ids)
        self._core.db.run("DELETE FROM channels WHERE id = ?", chat.id)
        self._changed()

    def _changed(self) -> None:
        self._core.changed("channels", "teams", "sessions")
