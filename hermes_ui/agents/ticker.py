"""Fires the jobs that a shared 0.19 gateway stores but never runs."""

from __future__ import annotations

import logging
import threading
import time

from ..core import Core
from ..errors import ApiError
from ..hermes import Profile
from ..hermes.cron import CronStore, next_run

log = logging.getLogger(__name__)

EVERY = 30
RUN_SECONDS = 3600


class Ticker:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._ticking: dict[str, threading.Thread] = {}

    def look(self) -> None:
        for profile in self._core.hermes.profiles()[1:]:
            last = self._ticking.get(profile.name)
            if not (last and last.is_alive()) and _due(profile):
                self._ticking[profile.name] = self._core.spawn(_tick, profile)


def _due(profile: Profile) -> bool:
    store = profile.use(CronStore)
    try:
        return any(due and due <= time.time() for due in map(next_run, store.jobs())) and not store.fires()
    except (ApiError, OSError):
        return False  # the Cron screen says what is wrong


def _tick(profile: Profile) -> None:
    done = profile.use(CronStore).tick(RUN_SECONDS)
    if done.status:
        log.warning("`hermes -p %s cron tick` failed: %s", profile.name, done.errors.strip()[-300:])
