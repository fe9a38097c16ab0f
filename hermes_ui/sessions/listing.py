"""An agent's chats in order: Hermes's sessions, the UI's own chats and the user's marks, joined on each change."""

from __future__ import annotations

import threading
from operator import attrgetter
from typing import Sequence
from weakref import WeakSet

from ..chat import CHANNEL, Known, known_chats
from ..core import Core
from ..errors import NotFound
from ..hermes import Profile
from ..hermes.prompts import opening_text
from ..hermes.session import SPEAKER_SESSION, WEB_SOURCES
from ..hermes.session_index import SessionIndex, StoredChat
from .marks import Mark, Marks
from .matching import tidy
from .snapshot import CHANNELS, Entry, Snapshot
from .tables import milestone

WEB = "web"
OPENING_LENGTH = 60
UNTITLED = "Untitled chat"
UNMARKED = Mark()
FEW = 200
"""Of more changed chats than these, it is quicker to join all anew."""
_JOINED = {"chats": ("id", "aside_of"), "branches": ("chat_id", "session_id"), "chat_marks": ("chat_id",)}
"""The tables that the list is made of, and their columns that name a chat."""


class ChatList:
    def __init__(self, core: Core, profile: Profile) -> None:
        self.profile = profile
        self.index = SessionIndex(profile.state)
        self.marks = Marks(core.db, profile.name)
        self._db = core.db
        self._first_start = milestone(core.db, "first_start") or 0
        self._lock = threading.Lock()
        self._stored: dict[str, StoredChat] | None = None
        self._snapshot = Snapshot()
        self._openings: dict[str, str] = {}
        self.written: set[str | None] = set()
        """The chats whose rows in ui.db were written since the last snapshot. It changes under the database's lock."""

    def snapshot(self) -> Snapshot:
        with self._lock:
            stored = self.index.chats()
            before, self._stored = self._stored, None  # so that after a failure all are joined anew
            with self._db.lock:
                changed, self.written = set(filter(None, self.written)), set()
                if before is not None and stored is not before:
                    changed.update(before.keys() - stored.keys())
                    changed.update([key for key, chat in stored.items() if chat != before.get(key)])
                if before is None or len(changed) > FEW:
                    entries = _join(stored, known_chats(self._db, self.profile.name), self.marks.of())
                    self._snapshot, self._openings = Snapshot().replacing((), entries), {}
                elif changed:
                    self._rejoin(stored, changed)
            self._stored = stored
            return self._snapshot

    def _rejoin(self, stored: dict[str, StoredChat], sessions: set[str]) -> None:
        """Join anew the chats that these sessions belonged to, or belong to now."""
        old = self._snapshot.by_session
        owners = sessions | {old[session].id for session in sessions if session in old}
        known = known_chats(self._db, self.profile.name, owners)
        ids = owners.union(*(own.sessions for own in known), *(old[key].sessions for key in owners if key in old))
        gone = list(filter(None, map(self._snapshot.by_id.get, ids)))
        come = _join({key: stored[key] for key in ids if key in stored}, known, self.marks.of(ids))
        self._snapshot = self._snapshot.replacing(gone, come)
        for key in ids:
            self._openings.pop(key, None)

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
        words = self._openings[entry.id] = self._openings.get(entry.id) or first_words(self.opening(entry))
        return words or UNTITLED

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
        self._core = core
        self._lists: WeakSet[ChatList] = WeakSet()
        for table, columns in _JOINED.items():
            core.db.on_write(table, ("agent", *columns), self._note)

    def of(self, profile: Profile) -> ChatList:
        return profile.use(self._make)

    def _make(self, profile: Profile) -> ChatList:
        chats = ChatList(self._core, profile)
        with self._core.db.lock:
            self._lists.add(chats)
        return chats

    def _note(self, agent: str, *chat_ids: str | None) -> None:
        for chats in self._lists:
            if chats.profile.name == agent:
                chats.written.update(chat_ids)


def first_words(text: str) -> str:
    line = tidy(text[: 20 * OPENING_LENGTH])
    if len(line) <= OPENING_LENGTH:
        return line
    space = line.rfind(" ", OPENING_LENGTH // 2, OPENING_LENGTH + 1)
    return line[: space if space > 0 else OPENING_LENGTH] + "…"


def _join(stored: dict[str, StoredChat], known: list[Known], marks: dict[str, Mark]) -> list[Entry]:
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
    return entries
