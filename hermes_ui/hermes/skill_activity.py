"""When Hermes itself wrote or changed a skill."""

from __future__ import annotations

import json
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..errors import Unavailable
from ..store import read_record
from .profile import Profile
from .skills import own_folder

_LOOK_BACK_ROWS = 20_000


class SkillActivity:
    """Hermes notes its edits in .usage.json. 0.19 does not note what it creates in a chat, so state.db is read too."""

    def __init__(self, profile: Profile) -> None:
        self.file = own_folder(profile) / ".usage.json"
        self._state = profile.state
        self._created: dict[str, float] = {}
        self._last_row = 0
        self._lock = threading.Lock()

    def latest(self) -> dict[str, tuple[float, str]]:
        """For each skill's name, the time of Hermes's last work on it, and `written` or `changed`."""
        with self._lock, suppress(Unavailable):
            self._read_tool_results()
        found = {name: (time, "written") for name, time in self._created.copy().items()}
        for name, record in read_record(self.file).items():
            if not isinstance(record, dict):
                continue
            created = record.get("created_at") if record.get("created_by") in ("agent", "learn") else None
            for time, what in ((created, "written"), (record.get("last_patched_at"), "changed")):
                with suppress(TypeError, ValueError):
                    work = (datetime.fromisoformat(time or "").timestamp(), what)
                    found[name] = max(work, found.get(name, work))
        return found

    def _read_tool_results(self) -> None:
        newest = self._state.one("SELECT MAX(id) FROM messages")
        last_row = (newest and newest[0]) or 0
        rows = self._state.all(
            "SELECT content, timestamp FROM messages WHERE id > ? AND id <= ? AND tool_name = 'skill_manage'",
            max(self._last_row, last_row - _LOOK_BACK_ROWS),
            last_row,
        )
        for content, time in rows:
            with suppress(TypeError, ValueError, KeyError):
                self._created[Path(json.loads(content)["skill_md"]).parent.name] = time
        self._last_row = last_row
