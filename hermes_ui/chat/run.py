"""A running turn: its numbered events, written to the journal before anyone sees them, and the reply that they add up
to.
"""

from __future__ import annotations

import json
import logging
import queue
import sqlite3
import threading
import time
from collections import deque
from typing import Any, Iterator

from ..events import PING_SECONDS, EventLog
from ..hermes import Profile
from .parts import shown, shown_part
from .store import ChatStore
from .transcript import reply_message, user_messages
from .types import Message, Part, Turn

log = logging.getLogger(__name__)

ENDINGS = {"done": "done", "stopped": "cancel", "paused": "cancel", "interrupted": "error", "failed": "error"}
"""The last event of a turn that ends in each state."""


def ending(turn: Turn, reply: Message) -> tuple[str, dict[str, Any]]:
    return ENDINGS[turn.state], {"reply": reply, **({"message": turn.error} if turn.error else {})}


class Run:
    def __init__(self, profile: Profile, turn: Turn, store: ChatStore, events: EventLog) -> None:
        self.profile = profile
        """The agent that answers."""
        self.turn = turn
        self.parts: list[Part] = []
        self.approvals: list[dict[str, Any]] = []
        """Pending ones, oldest first."""
        self.deadlines: dict[str, float] = {}
        """When each approval times out, by the monotonic clock."""
        self.status: dict[str, Any] | None = None
        self.halt: str | None = None
        """`stopped` or `paused`, once the user has asked for it."""
        self.started = time.time()
        self.hermes_seq: int | None = None
        """The last of the gateway's events that the journal accounts for."""
        self.inbox: queue.Queue[dict[str, Any]] = queue.Queue()
        """For the relay: the gateway's events, and from a plugin `{"event": "reasoning.delta", "delta"}` or
        `{"event": "provider.retry", "detail"}`."""
        self.lock = threading.Condition()
        self.answering = threading.Lock()
        """Held while an approval's answer is on its way."""
        self.answered: list[dict[str, Any]] = []
        """A status that was read just before an answer must not bring its card back."""
        self.closed = False
        self._store = store
        self._log = events
        self._events: list[tuple[str, dict[str, Any]]] = []
        self._unwritten: deque[tuple[int, str, dict[str, Any], int | None]] = deque()
        for row in store.journal(turn):
            self._apply(row["type"], json.loads(row["data"]))
            self.hermes_seq = row["hermes_seq"]

    @property
    def resumed(self) -> bool:
        return bool(self._events)

    def messages(self) -> list[Message]:
        """The turn's prompt and its reply so far."""
        with self.lock:
            reply = reply_message(self.turn, [dict(part) for part in self.parts])
            return [*user_messages(self.turn), {**reply, "status": "streaming"}]

    def view(self) -> tuple[list[Message], dict[str, Any]]:
        """The messages as the page gets them, and the run as of the same event."""
        with self.lock:
            messages = [shown(message) for message in self.messages()]
            return messages, {
                "stream_id": self.turn.id,
                "message_id": messages[-1]["id"],
                "seq": len(self._events),
                "started": self.started,
                "status": self.status,
                "approvals": list(self.approvals),
            }

    def emit(self, kind: str, **data: Any) -> None:
        with self.lock:
            if self.closed:
                return
            turn = self.turn
            data.update(stream_id=turn.id, session_id=turn.chat_id, agent=turn.agent, seq=len(self._events) + 1)
            if kind not in ENDINGS.values():
                self._unwritten.append((data["seq"], kind, data, self.hermes_seq))
                self._write_journal()
            self._log.publish(kind, self._apply(kind, data))
            self.lock.notify_all()

    def _write_journal(self) -> None:
        """A full disk must not also cost the reply on screen. What it refuses waits, so the journal has no gap."""
        try:
            while self._unwritten:
                self._store.note(self.turn, *self._unwritten[0])
                self._unwritten.popleft()
        except sqlite3.OperationalError as error:
            if len(self._unwritten) == 1:
                log.warning("The journal could not be written: %s", error)

    def announce(self) -> None:
        self.status = {"phase": "starting", "detail": "", "since": self.started}
        messages, run = self.view()
        self.emit("start", messages=messages, run={**run, "seq": 1})

    def set_status(self, phase: str | None, detail: str = "", since: float | None = None) -> None:
        """None means that output is coming. Once the user has asked for a stop, that is the status."""
        with self.lock:
            current = self.status or {"phase": None, "detail": ""}
            if (current["phase"], current["detail"]) != (phase, detail) and (phase == "stopping" or not self.halt):
                self.emit(
                    "status",
                    status=phase and {"phase": phase, "detail": detail, "since": since or time.time()},
                    halt=self.halt,
                )

    def stop(self, how: str) -> None:
        """Ask for the run to end as `stopped` or `paused`."""
        with self.lock:
            self.halt = how
            self.set_status("stopping", how)
        self.inbox.put({})

    def put(self, part: Part, index: int | None = None, kind: str = "part") -> int:
        """Replace the part at `index`, or add one. Gives its index."""
        with self.lock:
            index = len(self.parts) if index is None else index
            self.emit(kind, part=index, value=part)
            return index

    def write(self, kind: str, text: str, index: int | None = None) -> int:
        """Add to a `text` or `reasoning` part, or start one. Gives its index."""
        with self.lock:
            index = len(self.parts) if index is None else index
            self.emit("token" if kind == "text" else kind, part=index, text=text)
            return index

    def follow(self, seen: int) -> Iterator[list[tuple[str, dict[str, Any]]]]:
        """Batches of the events after number `seen`, to the last. An empty batch marks a silence."""
        while True:
            with self.lock:
                self.lock.wait_for(lambda seen=seen: self.closed or len(self._events) > seen, PING_SECONDS)  # type: ignore[misc]
                batch, closed = self._events[seen:], self.closed
            yield batch
            if closed:
                return
            seen += len(batch)

    def _apply(self, kind: str, data: dict[str, Any]) -> dict[str, Any]:
        """Fold an event in, and give it as clients get it."""
        if kind in ("token", "reasoning"):
            if data["part"] >= len(self.parts):
                self.parts.append({"kind": "text" if kind == "token" else kind, "text": ""})
            self.parts[min(data["part"], len(self.parts) - 1)]["text"] += data["text"]
        elif "value" in data:
            self.parts[data["part"] : data["part"] + 1] = [dict(data["value"])]
            data = {**data, "value": shown_part(data["value"])}
        elif kind == "start":
            self.started, self.status = data["run"]["started"], data["run"]["status"]
        elif kind == "status":
            self.status, self.halt = data["status"], data["halt"]
        elif kind == "approval":
            self.approvals.append(data)
        elif kind == "approval_closed":
            self.approvals = [pending for pending in self.approvals if pending["approval_id"] != data["approval_id"]]
        self.closed = kind in ENDINGS.values()
        self._events.append((kind, data))
        return data
