"""How far the first run has come."""

from __future__ import annotations

from typing import Callable

from ..core import Core
from ..hermes import onboarding
from ..http import Json
from ..jobs import Job, Slot

MIGRATION = "CREATE TABLE setup_outcomes (step TEXT PRIMARY KEY, outcome TEXT NOT NULL)"


class Setup:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.slots = {step: Slot(core) for step in ("install", "migrate")}

    def outcome(self, step: str) -> str | None:
        row = self._core.db.one("SELECT outcome FROM setup_outcomes WHERE step = ?", step)
        return row["outcome"] if row else None

    def note(self, step: str, outcome: str) -> None:
        self._core.db.run("REPLACE INTO setup_outcomes VALUES (?, ?)", step, outcome)
        self._core.changed("setup")

    def running(self, step: str) -> str | None:
        """The id of the step's job."""
        return self.slots[step].running() if step in self.slots else None

    def start(self, step: str, title: str, work: Callable[[Job], None]) -> Json:
        started = self.slots[step].start(title, work)
        self._core.changed("setup")
        return started

    def migrated(self) -> bool:
        outcome = self.outcome("migrate")
        return outcome == "done" if outcome else onboarding.has_claw_report(self._core.hermes.default)

    def answers(self) -> bool:
        default = self._core.hermes.default
        model = default.model()
        return bool(model) and (self.outcome("provider") == model or onboarding.has_replied(default))
