"""Chat's background duties: no queue stands still, and Hermes's pruning spares the chats that were made here."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Iterator

from ..errors import ApiError
from ..hermes import Profile
from ..hermes.session_edits import spare_from_pruning
from ..store import file_stamp
from .service import Chats

LOOK_SECONDS = 5
REPEAT_SECONDS = 3600


class Keeper:
    def __init__(self, chats: Chats) -> None:
        self._chats = chats
        self._spared: dict[str, object] = {}

    def look(self) -> None:
        """Spares whenever a gateway starts, as after an upgrade, and every hour. Hermes waits 90 days to delete."""
        self._chats.scheduler.catch_up()
        for profile in self._chats.core.hermes.profiles():
            with suppress(ApiError, OSError):
                stamp = (file_stamp(profile.host().process.pid_file), time.monotonic() // REPEAT_SECONDS)
                if self._spared.get(profile.name) != stamp:
                    spare_from_pruning(profile, self._sessions(profile))
                    self._spared[profile.name] = stamp

    def _sessions(self, profile: Profile) -> Iterator[str]:
        for chat in self._chats.store.chats("agent = ? AND aside_of IS NULL", profile.name):
            yield from self._chats.session_ids(profile, chat)
