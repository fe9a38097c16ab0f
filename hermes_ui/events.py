"""The numbered log of everything that happens, which browsers follow and resume."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from itertools import islice
from typing import Any, Callable, Generator, NamedTuple

KEPT = 2000
PING_SECONDS = 15
LIVE_PING_SECONDS = 0.2
"""While a reply is under way, so that a page soon notices a connection that has died without a word."""


class Event(NamedTuple):
    number: int
    type: str
    data: dict[str, Any]


class EventLog:
    def __init__(self) -> None:
        self.followers = 0
        """How many browsers hold a stream."""
        self.listeners: list[Callable[[Event], None]] = []
        """Called on the publisher's thread, which may hold a run's lock: each must hand off slow work, and not raise.
        """
        self.is_live: Callable[[], bool] = lambda: False
        """Whether a reply is under way. Each change must be followed by an event."""
        self._boot = os.urandom(4).hex()
        self._events: deque[Event] = deque(maxlen=KEPT)
        self._last = 0
        self._last_at = time.monotonic()
        self._grown = threading.Condition()

    def publish(self, kind: str, data: dict[str, Any]) -> Event:
        with self._grown:
            self._last += 1
            self._last_at = time.monotonic()
            event = Event(self._last, kind, data)
            self._events.append(event)
            self._grown.notify_all()
        for listener in self.listeners:
            listener(event)
        return event

    def quiet(self) -> float:
        """The seconds since the last event, or since the start."""
        return time.monotonic() - self._last_at

    def id_of(self, number: int) -> str:
        return f"{self._boot}-{number}"

    def number_of(self, event_id: str) -> int | None:
        """None for an id that this process did not give out."""
        boot, _, number = event_id.partition("-")
        known = boot == self._boot and number.isdecimal() and len(number) < 19 and int(number) <= self._last
        return int(number) if known else None

    def follow(self, event_id: str) -> Generator[list[Event], None, None]:
        """Batches of events, for ever. `reset` stands for those that are gone.

        `ping {live, now}` comes first, after a silence, and whenever `live`, and so the longest silence, changes.
        """
        with self._grown:
            self.followers += 1
            known = self.number_of(event_id) if event_id else self._last
            seen = self._last if known is None else known
        try:
            batch, told = [Event(seen, "reset", {})] if known is None else [], None
            while True:
                live = self.is_live()
                if not batch or live != told:
                    batch = [*batch, Event(seen, "ping", {"live": live, "now": round(time.time(), 1)})]
                yield batch
                batch, told = self._after(seen, LIVE_PING_SECONDS if live else PING_SECONDS), live
                seen = batch[-1].number if batch else seen
        finally:
            with self._grown:
                self.followers -= 1

    def _after(self, seen: int, patience: float) -> list[Event]:
        with self._grown:
            self._grown.wait_for(lambda: self._last > seen, patience)
            missed = self._last - seen
            if missed > len(self._events):
                return [Event(self._last, "reset", {})]
            return list(islice(reversed(self._events), missed))[::-1]
