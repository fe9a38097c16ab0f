"""Deleting chats. One is hidden at once, and removed for good when the time for Undo has passed."""

from __future__ import annotations

import logging
import threading
import time
from typing import Sequence

from ..chat import Chats, Send, halt
from ..core import Core
from ..errors import ApiError, NotFound, explain
from ..hermes import Profile
from ..hermes.prompts import spoken_since
from ..hermes.session_edits import delete_sessions
from .listing import ChatList, ChatLists
from .snapshot import Entry

log = logging.getLogger(__name__)

UNDO_SECONDS = 60
LOOK_SECONDS = 15


class Trash:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lock = threading.RLock()
        self._sweeping = False
        self._undo_ends = 0.0
        """By the monotonic clock, so that setting the date cannot cut the latest Undo short."""

    def delete(self, chats: ChatList, entries: Sequence[Entry]) -> None:
        """A running reply is paused, so that Undo brings back the queue behind it too."""
        self._undo_ends = time.monotonic() + UNDO_SECONDS
        chats.marks.set([entry.id for entry in entries], deleted_at=time.time())
        sessions = {session for entry in entries for session in entry.sessions}
        for run in self._core.use(Chats).live():
            if run.turn.agent == chats.profile.name and run.turn.chat_id in sessions:
                halt(self._core.use(Chats), run.turn.id, "paused")
        self.start()

    def restore(self, chats: ChatList, chat_ids: Sequence[str]) -> None:
        with self._lock:
            chats.marks.set([entry.id for entry in chats.find_all(chat_ids, deleted=True)], deleted_at=None)

    def revive(self, profile: Profile, send: Send) -> None:
        """A message sent to a deleted chat brings the chat back, so that it is not removed with it."""
        if send.chat_id and self._sweeping and (chat := self._core.use(Chats).find(profile, send.chat_id)):
            self._core.use(ChatLists).of(profile).marks.set([chat.aside_of or chat.id], deleted_at=None)

    def start(self) -> None:
        """Sweep for as long as anything waits. What the gateway cannot delete now stays hidden and is tried again."""
        with self._lock:
            if not self._sweeping and self._waiting():
                self._sweeping = True
                self._core.spawn(self._sweep)

    def _waiting(self) -> list[tuple[str, str]]:
        sql = "SELECT agent, chat_id FROM chat_marks WHERE deleted_at IS NOT NULL"
        return [(agent, chat_id) for agent, chat_id in self._core.db.all(sql)]

    def _sweep(self) -> None:
        self._core.listening.wait()  # by then every feature has said what goes with a chat
        while True:
            with self._lock:
                waiting = self._waiting()
                self._sweeping = bool(waiting)
            for agent in {agent for agent, _ in waiting}:
                try:
                    self._sweep_agent(agent, [chat_id for owner, chat_id in waiting if owner == agent])
                except Exception as error:  # a full disk, say. This thread must live while chats wait.
                    log.info("Deleted chats stay hidden until they can be removed: %s", explain(error).message)
            if not waiting or self._core.stopping.wait(LOOK_SECONDS):
                return

    def _sweep_agent(self, agent: str, chat_ids: list[str]) -> None:
        try:
            chats = self._core.use(ChatLists).of(self._core.hermes.profile(agent))
            entries = chats.snapshot().by_session
        except NotFound:  # the agent is gone, and its chats with it
            self._core.db.run("DELETE FROM chat_marks WHERE agent = ?", agent)
            return
        except ApiError:
            return
        for chat_id in chat_ids:
            try:
                with self._lock:
                    self._purge(chats, chat_id, entries.get(chat_id))
            except (ApiError, OSError) as error:
                log.debug("The chat %s stays hidden until it can be removed: %s", chat_id, error)

    def _purge(self, chats: ChatList, chat_id: str, entry: Entry | None) -> None:
        profile, own = chats.profile, self._core.use(Chats)
        deleted_at, now = chats.marks.deleted_at(chat_id), time.time()
        if deleted_at and deleted_at > now:  # the clock was set back since the last look
            chats.marks.set([chat_id], deleted_at=now - LOOK_SECONDS)
        if deleted_at is None or now - deleted_at < UNDO_SECONDS or time.monotonic() < self._undo_ends:
            return
        sessions = entry.sessions if entry else (chat_id,)
        chat = own.find(profile, chat_id)
        # A reply that was running at the delete stores its rows as it ends.
        ends = [one.last_active for one in (own.family(chat) if chat else ()) if one.last_active <= time.time()]
        quiet_since = max([deleted_at, *ends])
        if any(spoken_since(profile.state, session, quiet_since) for session in sessions):
            # Somebody went on with it, in the CLI or a messenger: those words were never deleted.
            chats.marks.set([chat_id], deleted_at=None)
            self._core.changed("sessions")
            return
        delete_sessions(profile, sessions)
        if chat:
            own.forget(chat)
        chats.index.rescan_soon()
        chats.marks.drop(chat_id)
