"""An agent's chats in order: Hermes's sessions, the UI's own chats and the user's marks, joined on each change."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Sequence

from ..chat import CHANNEL, Known, known_chats
from ..core import Core
from ..errors import NotFound
from ..hermes import Profile
from ..hermes.search import opening_text
from ..hermes.session import SPEAKER_SESSION, WEB_SOURCES
from ..hermes.session_index import SessionIndex, StoredChat
from .marks import Mark, Marks, milestone
from .matching import fold, tidy

WEB = "web"
CHANNELS = "channel"
"""The source of channels, which the page lists apart from an agent's chats."""
OPENING_LENGTH = 60
UNTITLED = "Untitled chat"
UNMARKED = Mark()


class Entry(NamedTuple):
    id: str
    sessions: tuple[str, ...]
    """Every Hermes session that belongs to it: rotations, branches and side questions."""
    source: str
    title: str | None
    """None until the user, Hermes or the model has named it."""
    opening: str | None
    last_active: float
    archived: bool
    mark: Mark


class View(NamedTuple):
    """A part of the list. `archived` None is both kinds, and `pinned_first` lifts the pinned above the newest."""

    archived: bool | None = False
    source: str | None = None
    folder: str | None = None
    pinned_first: bool = False
    channels: bool = True

    def shows(self, entry: Entry) -> bool:
        return (
            entry.mark.deleted_at is None
            and self.archived in (None, entry.archived)
            and self.source in (None, entry.source)
            and (self.channels or entry.source != CHANNELS)
            and self.folder in (None, entry.mark.folder)
        )

    def rank(self, entry: Entry) -> tuple[int, float, str]:
        return entry.mark.pinned if self.pinned_first else 0, entry.last_active, entry.id


@dataclass
class Snapshot:
    entries: list[Entry]
    by_session: dict[str, Entry]
    folders: list[str]
    sources: list[str]
    _views: dict[View, list[Entry]] = field(default_factory=dict)
    _titles: list[tuple[str, Entry]] | None = None

    def view(self, view: View) -> list[Entry]:
        if view not in self._views:
            shown = sorted(filter(view.shows, self.entries), key=view.rank, reverse=True)
            if not shown:  # not kept, or any made-up folder name would be
                return shown
            self._views[view] = shown
        return self._views[view]

    def titles(self) -> list[tuple[str, Entry]]:
        """The named chats, each with its title folded for searching."""
        if self._titles is None:
            self._titles = [(fold(tidy(entry.title)), entry) for entry in self.view(View(None)) if entry.title]
        return self._titles


class ChatList:
    def __init__(self, core: Core, profile: Profile) -> None:
        self.profile = profile
        self.index = SessionIndex(profile.state)
        self.marks = Marks(core.db, profile.name)
        self._db = core.db
        self._first_start = milestone(core.db, "first_start") or 0
        self._lock = threading.Lock()
        self._stored: dict[str, StoredChat] | None = None
        self._writes = -1
        self._snapshot = Snapshot([], {}, [], [])
        self._openings: dict[str, str] = {}

    def snapshot(self) -> Snapshot:
        with self._lock:
            stored = self.index.chats()
            writes = self._db.all("SELECT total_changes()")[0][0]
            if stored is not self._stored or writes != self._writes:
                self._snapshot = _join(stored, known_chats(self._db, self.profile.name), self.marks.all())
                self._stored, self._writes = stored, writes
            return self._snapshot

    def find(self, chat_id: str, deleted: bool = False) -> Entry:
        """The chat that a session id belongs to."""
        return self.find_all([chat_id], deleted)[0]

    def find_all(self, chat_ids: Sequence[str], deleted: bool = False) -> list[Entry]:
        entries = self.snapshot().by_session
        for chat_id in chat_ids:
            if chat_id not in entries or (entries[chat_id].mark.deleted_at is not None and not deleted):
                raise NotFound(f"There is no chat {chat_id[:80]!r}. It may have been deleted.", "unknown_chat")
        return [entries[chat_id] for chat_id in chat_ids]

    def title(self, entry: Entry) -> str:
        """Its name, or else its first words."""
        if entry.title:
            return entry.title
        if not self._openings.get(entry.id):
            self._openings[entry.id] = first_words(self.opening(entry))
        return self._openings[entry.id] or UNTITLED

    def opening(self, entry: Entry) -> str:
        return entry.opening or opening_text(self.profile.state, entry.id)

    def unread(self, entry: Entry) -> bool:
        """A chat never opened here is unread only if its replies go nowhere else: the user saw those of the CLI."""
        if entry.mark.read_at is not None:
            return entry.last_active > entry.mark.read_at
        return entry.source in (WEB, CHANNELS, "cron") and entry.last_active > self._first_start


class ChatLists:
    """The list of each agent, made on first use."""

    def __init__(self, core: Core) -> None:
        self._make = partial(ChatList, core)

    def of(self, profile: Profile) -> ChatList:
        return profile.use(self._make)


def first_words(text: str) -> str:
    line = tidy(text[: 20 * OPENING_LENGTH])
    if len(line) <= OPENING_LENGTH:
        return line
    space = line.rfind(" ", OPENING_LENGTH // 2, OPENING_LENGTH + 1)
    return line[: space if space > 0 else OPENING_LENGTH] + "…"


def _join(stored: dict[str, StoredChat], known: list[Known], marks: dict[str, Mark]) -> Snapshot:
    chats = {key: chat for key, chat in stored.items() if not key.startswith(SPEAKER_SESSION)}
    for own in known:
        source = CHANNELS if own.id.startswith(CHANNEL) else WEB
        first = chats.pop(own.id, None) or StoredChat((own.id,), source, None, None, False, 0)
        parts = [chats.pop(session, None) for session in own.sessions if session != own.id]
        found = [first, *filter(None, parts)]
        sessions = dict.fromkeys([*first.sessions, *own.sessions, *(one for part in found for one in part.sessions)])
        last_active = max(own.last_active, *map(attrgetter("last_active"), found))
        opening = own.opening or first.opening
        chats[own.id] = first._replace(sessions=tuple(sessions), opening=opening, last_active=last_active)

    entries = []
    for chat_id, (ids, source, title, opening, archived, last_active) in chats.items():
        mark = marks.get(chat_id, UNMARKED)
        source = WEB if source in WEB_SOURCES else source
        archived = archived if mark.archived is None else bool(mark.archived)
        entries.append(Entry(chat_id, ids, source, mark.title or title, opening, last_active, archived, mark))
    kept = [entry for entry in entries if entry.mark.deleted_at is None]
    return Snapshot(
        entries,
        {session: entry for entry in entries for session in entry.sessions},
        sorted({entry.mark.folder for entry in kept if entry.mark.folder}, key=fold),
        sorted({entry.source for entry in kept}),
    )
