"""A server's status, from two witnesses: a test connection, and the running gateway's log."""

from __future__ import annotations

import hashlib
import json
import time
from typing import NamedTuple

from ..clock import within
from ..core import Core
from ..errors import ApiError
from ..hermes import Profile, generation, mcp
from ..http import Json
from ..lookups import Answer, Lookups
from ..store import file_stamp
from . import masks

RETEST_SECONDS = 600
MIGRATION = """
CREATE TABLE mcp_edits (
    agent TEXT NOT NULL, name TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, name))
"""


class Tested(NamedTuple):
    entry: Json
    time: float
    tools: list[Json]
    error: str | None


class Statuses:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lookups = core.use(Lookups)

    def test(self, profile: Profile, name: str, entry: Json, now: bool = False) -> None:
        """Start a test unless there is a recent one. With `now`, test anew and wait for the result."""
        definition = mcp.definition(entry)

        def work() -> Tested:
            try:
                tools, problem = mcp.probe(profile, name, definition), None
            except ApiError as error:
                tools, problem = [], error.message
            return Tested(definition, time.time(), tools, problem)

        known = self._lookups.peek("mcp", (profile.name, name))
        last: Tested | None = known.value
        due = now or not last or last.entry != definition or not within(last.time, RETEST_SECONDS)
        if due and (now or not known.pending):
            self._lookups.get("mcp", (profile.name, name), object(), work, wait=now)

    def note_edit(self, profile: Profile, name: str) -> None:
        self._core.db.run("INSERT OR REPLACE INTO mcp_edits VALUES (?, ?, ?)", profile.name, name, time.time())
        self.forget(profile, name)

    def forget(self, profile: Profile, name: str) -> None:
        self._lookups.forget("mcp", (profile.name, name))
        self._core.changed("mcp")

    def watch(self, profile: Profile) -> None:
        def stamp() -> object:
            started = mcp.entries(profile) and generation.started(profile)
            return file_stamp(profile.config.path), started and profile.use(mcp.ConnectionLog).since(started)

        self._core.watch("mcp", stamp, profile.name, every=2)

    def views(self, profile: Profile) -> list[Json]:
        entries, redact = mcp.entries(profile), self._core.hermes.redact
        started = generation.started(profile) if entries else None
        reports = profile.use(mcp.ConnectionLog).since(started) if started else {}
        rows = self._core.db.all("SELECT name, time FROM mcp_edits WHERE agent = ?", profile.name)
        edits = {row["name"]: row["time"] for row in rows}
        views = []
        for name, entry in entries.items():
            answer = self._lookups.peek("mcp", (profile.name, name))
            if answer.value and answer.value.entry != mcp.definition(entry):
                answer = Answer(pending=answer.pending)
            status, detail = self._status(profile, started, answer, reports.get(name), edits.get(name, 0))
            needs_gateway = status != "failed" and mcp.is_enabled(entry) and generation.is_guest_of_old(profile)
            if needs_gateway:
                status, detail = "not_loaded", generation.NEEDS_OWN_GATEWAY
            if not mcp.is_enabled(entry):
                status, detail = "disabled", ""
            shown = masks.shown(entry, redact)
            views.append(
                {
                    "name": name,
                    **shown,
                    "version": version_of(shown),
                    "enabled": status != "disabled",
                    "status": status,
                    "needs_gateway": needs_gateway,
                    "detail": detail and masks.scrubbed(detail, entry, redact)[:1000],
                    "testing": answer.pending,
                    "tested": answer.value and answer.value.time,
                    "test_error": answer.value
                    and answer.value.error
                    and masks.scrubbed(answer.value.error, entry, redact),
                    "tools": answer.value.tools if answer.value else [],
                }
            )
        return views

    def _status(
        self, profile: Profile, started: float | None, answer: Answer, report: mcp.Report | None, edited: float
    ) -> tuple[str, str]:
        tested: Tested | None = answer.value
        old = bool(started) and mcp.connected_once(profile)
        if report and started and edited > (started if old else report.time):
            # That was about an earlier definition; or, on 0.19, from a CLI that shares the log.
            waiting = report.connected or old
            report = mcp.Report(0, False, "") if waiting else None
        if tested and tested.error and not (report and report.connected and report.time > tested.time):
            return "failed", tested.error
        if report and report.connected:
            return "connected", ""
        if report and report.error and not (tested and tested.time > report.time):
            return "failed", report.error
        if answer.pending and not tested:
            return "checking", ""
        if not started:
            return "not_loaded", "The gateway is not running."
        if tested and not report and edited < started and not profile.use(mcp.ConnectionLog).reaches(started):
            return "connected", ""
        if old or (report and report.error == ""):
            return "not_loaded", "Hermes loads these settings when it next starts."
        return "not_loaded", "Hermes connects to it within a few minutes, or when the gateway restarts."


def version_of(shown: Json) -> str:
    """Of the masked entry, so that it tells nothing of a secret."""
    return hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:16]


def servers(core: Core, profile: Profile) -> list[Json]:
    """Every server as it is known now. This starts none of them."""
    statuses = core.use(Statuses)
    statuses.watch(profile)
    return statuses.views(profile)
