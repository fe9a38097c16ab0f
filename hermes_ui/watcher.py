"""Notices changes made behind the server's back, so that no browser has to poll."""

from __future__ import annotations

import logging
import threading
import time
from dataclasses import dataclass
from typing import Callable, Hashable, Tuple

log = logging.getLogger(__name__)

TICK = 0.25
SLOW = 2
"""A watch that looks this seldom may ask the gateway. Those have their own thread, in case it hangs."""
MAX_WATCHES = 200

Key = Tuple[Hashable, ...]
"""A topic, and what tells its watches apart."""


@dataclass
class _Watch:
    stamp: Callable[[], object]
    seen: object
    then: Callable[[], object]
    every: float
    due: float


class Watcher:
    """A watch fires once. The refetch that it causes sets it again, so what nobody looks at is not watched for long."""

    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._watches: dict[Key, _Watch] = {}
        self._lock = threading.Lock()

    def add(
        self,
        key: Key,
        stamp: Callable[[], object],
        then: Callable[[], object],
        every: float,
    ) -> None:
        with self._lock:
            # An older watch stays: it has the stamp of an earlier reader, who must still be told.
            if older := self._watches.pop(key, None):
                self._watches[key] = older
                return
        watch = _Watch(stamp, stamp(), then, every, time.monotonic() + every)
        with self._lock:
            self._watches.setdefault(key, watch)
            if len(self._watches) > MAX_WATCHES:
                del self._watches[next(iter(self._watches))]

    def drop(self, topic: str) -> None:
        with self._lock:
            self._watches = {key: watch for key, watch in self._watches.items() if key[0] != topic}

    def run(self, stopping: threading.Event) -> None:
        threading.Thread(target=self._run, args=(stopping, True), name="slow watches", daemon=True).start()
        self._run(stopping, False)

    def _run(self, stopping: threading.Event, slow: bool) -> None:
        while not stopping.wait(TICK):
            if self._wanted():
                with self._lock:
                    own = [(key, watch) for key, watch in self._watches.items() if (watch.every >= SLOW) == slow]
                for key, watch in own:
                    if watch.due <= time.monotonic():
                        self._check(key, watch)

    def _check(self, key: Key, watch: _Watch) -> None:
        watch.due = time.monotonic() + watch.every
        try:
            if watch.stamp() == watch.seen:
                return
        except Exception as error:  # a change too: the refetch shows the cause
            log.info("Watching %s failed: %s", key, error)
        with self._lock:
            self._watches.pop(key, None)
        watch.then()
