"""Slow questions, such as those for Hermes's Python, asked in the background so that no screen waits for them."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from typing import Any, Callable, Hashable, NamedTuple

from .core import Core
from .errors import explain

KEPT = 200


class Answer(NamedTuple):
    """While `pending`, `value` and `error` are those of the lookup before, or None."""

    value: Any = None
    error: str | None = None
    pending: bool = False


@dataclass
class _Lookup:
    stamp: object
    answer: Answer
    done: threading.Event = field(default_factory=threading.Event)


class Lookups:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lookups: dict[Hashable, _Lookup] = {}
        self._lock = threading.Lock()

    def get(self, topic: str, key: Hashable, stamp: object, work: Callable[[], object], wait: bool = False) -> Answer:
        """What `work` gave for this `stamp`. For a new stamp it runs again, and `topic` changes when it has ended."""
        while True:
            with self._lock:
                lookup = self._lookups.pop((topic, key), None)
                if not lookup or (lookup.stamp != stamp and lookup.done.is_set()):
                    lookup = _Lookup(stamp, (lookup.answer if lookup else Answer())._replace(pending=True))
                    self._core.spawn(self._run, topic, lookup, work)
                self._lookups[topic, key] = lookup
                if len(self._lookups) > KEPT:
                    del self._lookups[next(iter(self._lookups))]
            if not wait:
                return lookup.answer if lookup.stamp == stamp else lookup.answer._replace(pending=True)
            lookup.done.wait()
            if lookup.stamp == stamp:
                return lookup.answer

    def peek(self, topic: str, key: Hashable) -> Answer:
        """What is known, without starting anything."""
        lookup = self._lookups.get((topic, key))
        return lookup.answer if lookup else Answer()

    def forget(self, topic: str, key: Hashable) -> None:
        with self._lock:
            self._lookups.pop((topic, key), None)

    def _run(self, topic: str, lookup: _Lookup, work: Callable[[], object]) -> None:
        try:
            answer = Answer(work())
        except Exception as error:
            answer = Answer(error=explain(error).message)
        with self._lock:
            lookup.answer = answer
            lookup.done.set()
        self._core.changed(topic)
