"""What every feature stands on, and the shape in which a feature declares itself."""

from __future__ import annotations

import argparse
import logging
import threading
import time
from dataclasses import dataclass, field
from typing import Any, Callable, Hashable, Mapping, Sequence, TypeVar

from . import config
from .config import Options, Setting, Settings
from .errors import explain
from .events import EventLog
from .hermes import Hermes, Profile
from .http import Caller, Request, Route
from .http.server import Server
from .store import Database
from .watcher import Watcher

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Command:
    """A subcommand such as `serve_lite.py pair`. It gets a core that serves nothing, and gives the exit status."""

    name: str
    help: str
    run: Callable[[argparse.Namespace, Core], int]
    arguments: Callable[[argparse.ArgumentParser], object] = lambda parser: None


@dataclass(frozen=True)
class Feature:
    routes: Sequence[Route] = ()
    migrations: Sequence[str] = ()
    """SQL scripts for ui.db, oldest first. A released one is never edited."""
    settings: Sequence[Setting] = ()
    commands: Sequence[Command] = ()
    guards: Mapping[Caller, Callable[[Request, Core], object]] = field(default_factory=dict)
    """For each kind of caller that this feature issues tokens to: raises unless the request bears one."""
    start: Callable[[Core], object] = lambda core: None
    """Runs before the server listens, so it must be quick: register hooks here, and `core.spawn` the rest."""
    stop: Callable[[Core], object] = lambda core: None
    forget_agent: Callable[[Core, str], object] = lambda core, agent: None
    """Removes what the feature holds outside ui.db for a deleted agent. Rows with an `agent` column go next."""


def migrations_of(features: Mapping[str, Feature]) -> dict[str, Sequence[str]]:
    return {**{name: feature.migrations for name, feature in features.items()}, "config": config.MIGRATIONS}


class Core:
    server: Server
    """Absent in a subcommand."""

    def __init__(self, options: Options, features: Mapping[str, Feature]) -> None:
        self.options = options
        self.features = features
        self.started = time.time()
        options.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.db = Database(options.folder / "ui.db", migrations_of(features))
        self.settings = Settings(
            self.db,
            [setting for feature in features.values() for setting in feature.settings],
        )
        self.settings.listeners.append(lambda values: self.changed("settings"))
        self.events = EventLog()
        self.hermes = Hermes(options)
        self.watcher = Watcher(lambda: self.events.followers > 0)
        self.listening = threading.Event()
        """Set once `server.port` is bound."""
        self.stopping = threading.Event()
        """Set it to end the server."""
        self.restart = False
        """If set when the server ends, the process starts again in place."""
        self._services: dict[object, Any] = {}

    def use(self, service: Callable[[Core], T]) -> T:
        """The one instance of a feature's service, made on first use."""
        if service not in self._services:
            # The database's own lock: making a service may query, and a transaction may ask for a service.
            with self.db.lock:
                if service not in self._services:
                    self._services[service] = service(self)
        made: T = self._services[service]
        return made

    def profile(self, request: Request) -> Profile:
        """The agent that a request is about."""
        return self.hermes.profile(request.query.get("agent"))

    def profiles(self, request: Request) -> list[Profile]:
        """The agents that `?agents=a,b` names and that exist, or else the one that the request is about."""
        named = request.query.get("agents", "").split(",")
        return [each for each in self.hermes.profiles() if each.name in named] or [self.profile(request)]

    def changed(self, *topics: str) -> None:
        """Have every page refetch what it shows from under `api/<topic>`."""
        for topic in topics:
            self.watcher.drop(topic)  # The refetch sets its watches anew. These would report the same change again.
            self.events.publish("changed", {"topic": topic})

    def watch(
        self,
        topic: str,
        stamp: Callable[[], object],
        key: Hashable = None,
        every: float = 1.0,
    ) -> None:
        """Call in a GET handler before it reads: `topic` changes as soon as `stamp()` does.

        `key` tells apart the watches of one topic: the agent, a folder.
        """
        self.watcher.add((topic, key), stamp, lambda: self.changed(topic), every)

    def spawn(self, work: Callable[..., object], *args: object) -> threading.Thread:
        """Run in the background. A failure is logged."""

        def guarded() -> None:
            try:
                work(*args)
            except Exception:
                log.exception("Background work failed")

        thread = threading.Thread(target=guarded, name=getattr(work, "__qualname__", None), daemon=True)
        thread.start()
        return thread

    def repeat(self, work: Callable[[], object], seconds: float) -> None:
        """Run in the background once the server listens, and again after each pause, whether or not it failed."""

        def rounds() -> None:
            self.listening.wait()
            while not self.stopping.is_set():
                try:
                    work()
                except Exception as error:
                    log.debug("Background work will be tried again: %s", explain(error).message)
                self.stopping.wait(seconds)

        self.spawn(rounds)

    def forget_agent(self, name: str) -> None:
        """Remove all that the UI keeps of an agent, so that a later one of that name inherits nothing."""
        for feature in self.features.values():
            feature.forget_agent(self, name)
        query = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = ?"
        with self.db.transaction():
            for (table,) in self.db.all(query, "agent"):
                self.db.run(f'DELETE FROM "{table}" WHERE agent = ?', name)
