"""The chats of all agents, as the routes and the other features see them."""

from __future__ import annotations

import threading
from typing import Callable, Sequence

from ..core import Core
from ..errors import Conflict, NotFound
from ..events import Event
from ..hermes import Profile
from ..hermes.session import Session, exists, first_id
from .choices import Choices
from .history import flatten
from .intake import accept
from .run import Run
from .scheduler import Scheduler
from .store import ChatStore
from .subagents import finish_subagents
from .transcript import Transcript
from .types import Branch, Chat, Message, Outgoing, Send, Turn
from .views import ChatView

STOP_SECONDS = 20


class Plugin:
    """What chat asks of the UI's Hermes plugin. This one stands for its absence."""

    def active(self, profile: Profile) -> bool:
        return False

    def steer(self, run: Run, text: str) -> bool:
        """Leave `text` for a run on a Hermes that has no steering of its own."""
        return False


class Chats:
    def __init__(self, core: Core) -> None:
        self.core = core
        self.store = ChatStore(core.db)
        self.choices = Choices(core)
        self.plugin = Plugin()
        self.checks: list[Callable[[Profile, Send], object]] = []
        """Each may complete a message, or raise to refuse it, before it is journalled."""
        self.preparers: list[Callable[[Outgoing], object]] = []
        self.forgetters: list[Callable[[Chat], object]] = []
        """Each is called before a chat is removed, while its turns can still be read."""
        self.changes = threading.Condition()
        """Held while a chat's head, queue or run changes, and notified afterwards."""
        self.scheduler = Scheduler(self)
        core.events.is_live = lambda: bool(self.scheduler.live)
        core.events.listeners.append(self._after_tool)

    def _after_tool(self, event: Event) -> None:
        """The todo list and the size of the context change with a tool's result."""
        if event.type in ("tool_complete", "part") and event.data["value"].get("result") is not None:
            self.core.changed("chat/state")

    def find(self, profile: Profile, session_id: str) -> Chat | None:
        """The chat of any of its sessions' ids."""
        chat = self.store.chat_of(profile.name, session_id)
        if chat:
            return chat
        first = first_id(profile.state, session_id)
        stored = exists(profile.state, first)
        return self.store.chat_of(profile.name, first) or (Chat(profile.name, first, first) if stored else None)

    def chat(self, profile: Profile, session_id: str) -> Chat:
        chat = self.find(profile, session_id)
        if not chat:
            raise NotFound(
                "There is no such chat. It may have been deleted, or belong to another agent.", "unknown_chat"
            )
        return chat

    def view(self, profile: Profile, session_id: str) -> ChatView:
        with self.changes:
            chat = self.chat(profile, session_id)
            return ChatView(self.core.hermes, profile, self.store, chat, self.run_in(chat))

    def messages(self, profile: Profile, session_id: str) -> list[Message]:
        """The whole of the shown branch, with a running turn, and with tool results uncut."""
        chat = self.chat(profile, session_id)
        run = self.run_in(chat)
        messages = Transcript(profile, self.store, chat, run.turn if run else None).all()
        finish_subagents(self.core.hermes, profile, messages)
        return messages + (run.messages() if run else [])

    def session_ids(self, profile: Profile, chat: Chat) -> list[str]:
        """Every Hermes session of a chat: its branches, its side questions, and their rotations."""
        chats = self.store.family(chat)
        firsts = {
            first for one in chats for first in (one.id, *(branch.session_id for branch in self.store.branches(one)))
        }
        return [session_id for first in sorted(firsts) for session_id in Session(profile, first).ids]

    def family(self, chat: Chat) -> list[Chat]:
        """A chat, and then its side questions."""
        return self.store.family(chat)

    def turn(self, stream_id: str) -> Turn | None:
        return self.store.turn(stream_id)

    def turns(self, chat: Chat) -> list[Turn]:
        """Those of all its branches."""
        return self.store.turns("agent = ? AND chat_id = ?", chat.agent, chat.id)

    def live(self) -> list[Run]:
        return list(self.scheduler.live.values())

    def run_in(self, chat: Chat) -> Run | None:
        return self.scheduler.live.get((chat.agent, chat.id))

    def run(self, stream_id: str) -> Run | None:
        """A running turn's run, or that of one which has just ended."""
        return next((run for run in self.live() + list(self.scheduler.ended) if run.turn.id == stream_id), None)

    def send(self, profile: Profile, send: Send, urgent: bool = False) -> Turn:
        """Journal a message, and start its turn unless the chat has one. `urgent` puts it first in the queue."""
        self.choices.check(profile, send.choices)
        with self.changes:
            if repeated := self.store.turns("agent = ? AND request_id = ?", profile.name, send.request_id):
                return repeated[0]
            turn = accept(self, profile, send, urgent)
            chat = self.chat(profile, turn.chat_id)
            if not self.run_in(chat):
                first = turn if send.replace or self.scheduler.paused(chat) else self.store.queue(chat)[0]
                self.scheduler.begin(profile, chat, turn if first.id == turn.id else first)
        self.core.changed("chat/state")
        return turn

    def withdraw(self, prefix: str) -> None:
        """Take back the waiting messages whose `request_id` starts so."""
        with self.changes:
            for turn in self.store.turns("state = 'queued' AND instr(request_id, ?) = 1", prefix):
                self.store.drop_round(turn)
                self.store.drop(turn)
                self.core.changed("chat/state")
            self.changes.notify_all()

    def require_idle(self, chat: Chat) -> None:
        if self.run_in(chat):
            raise Conflict("Hermes is still replying in this chat. Stop it, or wait for it to finish.", "chat_busy")

    def announce(self, chat: Chat) -> None:
        """Tell every page that the chat's stored messages have changed."""
        self.core.events.publish("transcript", {"session_id": chat.id, "agent": chat.agent})
        self.core.changed("chat/state")

    def watch(self, profile: Profile, chat: Chat) -> None:
        """Announce the chat when someone else adds to it: the CLI, a messaging platform, a background delegation."""
        state = profile.state
        seen: list[object] = [None, 0]

        def last_row() -> object:
            if not self.run_in(chat) and (version := state.version()) != seen[0]:
                seen[:] = version, Session(profile, chat.head).last_row()
            return seen[1]

        self.core.watcher.add(("transcript", chat.agent, chat.head), last_row, lambda: self.announce(chat), every=0.5)

    def adopt(self, chat: Chat, prefix: Sequence[Message], history: list[dict[str, str]] | None = None) -> None:
        """Add a chat that starts with messages from elsewhere. The model gets `history`, or else those messages."""
        with self.store.db.transaction():
            self.store.save(chat)
            self.store.add_branch(
                chat, Branch(chat.head), list(prefix), flatten(prefix) if history is None else history
            )

    def forget(self, chat: Chat) -> None:
        """Stop a chat and its side questions, and remove what ui.db holds of them."""
        with self.changes:
            family = self.store.family(chat)
            for one in family:
                for waiting in self.store.queue(one):
                    self.store.drop(waiting)
                if run := self.run_in(one):
                    run.stop("stopped")
            self.changes.wait_for(lambda: not any(map(self.run_in, family)), STOP_SECONDS)
            for one in family:
                self.require_idle(one)
            for forgetter in self.forgetters:
                forgetter(chat)
            self.store.remove(chat)
