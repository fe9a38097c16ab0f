"""Naming chats: by the user, and by the model where Hermes does not see to that."""

from __future__ import annotations

import logging
import threading
from contextlib import suppress

from ..chat import Chats, text_of
from ..core import Core
from ..errors import ApiError, explain
from ..events import Event
from ..hermes.session_edits import needs_titles, set_title, write_titles
from .listing import ChatList, ChatLists, first_words
from .matching import tidy
from .snapshot import Entry

log = logging.getLogger(__name__)

MAX_LENGTH = 100
PAUSE_SECONDS = 4
"""Writing titles starts Hermes's Python, which is slow: it waits until replies have ended, and does several at once."""
BATCH = 5
EXCERPT = 1000


class Titles:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._handing_over = threading.Lock()
        self._lock = threading.Lock()
        self._waiting: dict[str, list[str]] = {}
        self._tried: set[tuple[str, str]] = set()

    def rename(self, chats: ChatList, entry: Entry, title: str) -> None:
        """The name shows at once, and goes to Hermes if it will have it. An empty one stands for the first words."""
        title = title or first_words(chats.opening(entry))
        chats.marks.set([entry.id], title=title)
        self._core.changed("sessions")
        self._core.spawn(self._hand_over, chats, entry.id)

    def _hand_over(self, chats: ChatList, chat_id: str) -> None:
        with self._handing_over, suppress(ApiError):
            if title := chats.find(chat_id).mark.title:
                set_title(chats.profile, chat_id, title)
                chats.index.rescan_soon()
                stored = chats.index.chats().get(chat_id)
                if stored and stored.title == title:
                    chats.marks.drop_title(chat_id, title)

    def on_event(self, event: Event) -> None:
        if event.type != "done":
            return
        key = agent, chat_id = event.data["agent"], event.data["session_id"]
        with self._lock:
            if key in self._tried:
                return
            self._tried.add(key)
            if agent not in self._waiting:
                self._core.spawn(self._work, agent)
            self._waiting.setdefault(agent, []).append(chat_id)

    def _work(self, agent: str) -> None:
        while not self._core.stopping.wait(PAUSE_SECONDS):
            if self._core.use(Chats).live():
                continue
            with self._lock:
                waiting = self._waiting[agent]
                if not waiting:
                    del self._waiting[agent]
                    return
                batch, waiting[:] = waiting[-BATCH:], waiting[:-BATCH]
            try:
                self._write(self._core.use(ChatLists).of(self._core.hermes.profile(agent)), batch)
            except Exception as error:  # This thread must live while chats wait.
                log.info("No titles were written: %s", explain(error).message)

    def _write(self, chats: ChatList, chat_ids: list[str]) -> None:
        def untitled(chat_id: str) -> Entry | None:
            entry = chats.snapshot().by_session.get(chat_id)
            return entry if entry and entry.id == chat_id and not entry.title else None

        chat_ids = list(filter(untitled, chat_ids))
        if not chat_ids or not needs_titles(chats.profile):
            return
        exchanges = [self._first_exchange(chats, chat_id) for chat_id in chat_ids]
        for chat_id, title in zip(chat_ids, write_titles(chats.profile, exchanges)):
            if title and (entry := untitled(chat_id)):
                self.rename(chats, entry, tidy(title)[:MAX_LENGTH])

    def _first_exchange(self, chats: ChatList, chat_id: str) -> tuple[str, str]:
        messages = self._core.use(Chats).messages(chats.profile, chat_id)

        def first(role: str) -> str:
            return next((text_of(message) for message in messages if message["role"] == role), "")[:EXCERPT]

        return first("user"), first("assistant")
