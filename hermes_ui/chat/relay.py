"""Turns a gateway run's events into the turn's own, on one thread, until the run ends."""

from __future__ import annotations

import queue
import time
from contextlib import suppress
from typing import Any, Callable

from ..errors import ApiError
from ..hermes.runs import ENDINGS, RemoteRun
from .approvals import close_approvals, open_approval, seconds_left
from .mirror import Mirror
from .parts import tool_part
from .run import Run

BATCH_SECONDS = 0.049
"""The cost of streaming to a browser follows the number of updates. The first token goes at once."""
SILENCE_SECONDS = 8
ROW_SECONDS = 0.25
"""How long to wait for a finished tool's row, and how often to look for others."""


def batch_after(due: float, now: float) -> float:
    """When the next batch is due. One that is a little late keeps the beat, so that a busy machine sends no fewer."""
    return (due if 0 <= now - due < BATCH_SECONDS / 2 else now) + BATCH_SECONDS


class Relay:
    def __init__(
        self, run: Run, remote: RemoteRun, mirror: Mirror, steer_by_plugin: Callable[[Run, str], bool]
    ) -> None:
        self._run = run
        self._remote = remote
        self._mirror = mirror
        self._steer_by_plugin = steer_by_plugin
        self._held: list[dict[str, Any]] = []
        self._steers: list[str] = []
        self._batch_due = 0.0
        self._heard = time.monotonic()
        self._stop_sent = False
        self._version: object = None

    def until_end(self) -> dict[str, Any]:
        """Gives the gateway's last event."""
        while True:
            event = self._next()
            kind = event.get("event")
            if kind in ("message.delta", "reasoning.delta"):
                self._held.append(event)
            if time.monotonic() >= self._batch_due or kind not in ("message.delta", "reasoning.delta", None):
                self._flush()
            if kind in ENDINGS:
                return event
            self._handle(event)
            self._attend()

    def _next(self) -> dict[str, Any]:
        wait = self._batch_due - time.monotonic() if self._held else ROW_SECONDS
        try:
            return self._run.inbox.get(timeout=max(wait, 0))
        except queue.Empty:
            return {}

    def _flush(self) -> None:
        run, held, self._held = self._run, self._held, []
        next_due = batch_after(self._batch_due, time.monotonic())
        calls = sum(part["kind"] == "tool" for part in run.parts) if held else 0
        # A plugin's reasoning can come after its model call's tool has started. The stored row has it by then.
        held = [event for event in held if event.get("tools_before", calls) >= calls]
        for kind, name in (("reasoning", "reasoning.delta"), ("text", "message.delta")):
            deltas = [event for event in held if event["event"] == name]
            if not deltas:
                continue
            index = self._open_part(kind)
            text = "".join(str(event.get("delta") or "") for event in deltas)
            if (
                text := text.lstrip("\n") if index is None else text
            ):  # Hermes sets text after a tool apart; its row does not
                run.hermes_seq = deltas[-1].get("seq", run.hermes_seq)
                run.write(kind, text, index)
                self._batch_due = next_due
                self._progress()

    def _open_part(self, kind: str) -> int | None:
        """The part of that kind in the present model call. A plugin's reasoning is not ordered against the text."""
        for index in reversed(range(len(self._run.parts))):
            found = self._run.parts[index]["kind"]
            if found == kind:
                return index
            if found in ("tool", "subagent", "notice"):
                break
        return None

    def _progress(self) -> None:
        self._heard = time.monotonic()
        self._run.set_status(None)

    def _handle(self, event: dict[str, Any]) -> None:
        run, kind = self._run, event.get("event", "")
        if kind != "message.delta":
            run.hermes_seq = event.get("seq", run.hermes_seq)
        if event.get("poll") and kind != "gateway.lost":
            readable = self._mirror.read()
            self._polled(kind)
            if not readable and "command" not in event:  # its card would show an earlier call's command
                return
        if kind == "tool.started":
            self._tool_started(event)
        elif kind == "tool.completed":
            self._tool_completed(event)
        elif kind == "approval.request":
            self._progress()
            with suppress(ApiError):
                open_approval(run, self._remote, event)
        elif kind.startswith("subagent."):
            self._subagent(event)
        elif kind == "user.steer":
            self._steers.append(event["text"])
        elif kind in ("provider.retry", "gateway.lost"):
            run.set_status("retrying" if kind == "provider.retry" else "reconnecting", event["detail"])

    def _polled(self, kind: str) -> None:
        run, before = self._run, len(self._run.parts)
        self._mirror.show(everything=True)
        if len(run.parts) > before or (run.status or {}).get("phase") == "reconnecting":
            self._progress()
        if kind != "approval.request":
            close_approvals(run)

    def _running_tools(self) -> list[int]:
        return [
            index for index, part in enumerate(self._run.parts) if part["kind"] == "tool" and part["state"] == "running"
        ]

    def _tool_started(self, event: dict[str, Any]) -> None:
        self._mirror.read()
        call = self._mirror.next_call(event["tool"])
        self._mirror.show(until=call)
        started = tool_part(
            event["tool"], call["call_id"] if call else "", call and call["args"], event.get("preview") or ""
        )
        self._run.put(started, kind="tool")
        self._version = None
        self._progress()

    def _tool_completed(self, event: dict[str, Any]) -> None:
        run, running = self._run, self._running_tools()
        index = next((index for index in running if run.parts[index]["name"] == event["tool"]), None)
        if len(running) <= 1:
            close_approvals(run)
        if index is None:
            return
        part = run.parts[index]
        # Hermes stores the result just after this event; that of a batch, after the batch's last.
        deadline = time.monotonic() + (ROW_SECONDS if len(running) == 1 else 0)
        while not (stored := self._answered(part["call_id"])) and time.monotonic() < deadline:
            time.sleep(0.005)
        ended = stored or {**part, "state": "failed" if event.get("error") else "done"}
        run.put({**ended, "duration": event.get("duration")}, index, "tool_complete")
        self._version = None
        self._progress()

    def _answered(self, call_id: str) -> dict[str, Any] | None:
        self._mirror.read()
        return next(
            (part for part in self._mirror.parts if part.get("call_id") == call_id and part["result"] is not None), None
        )

    def _subagent(self, event: dict[str, Any]) -> None:
        self._mirror.read()
        self._mirror.fill()
        for index, part in enumerate(self._run.parts):
            if part["kind"] == "subagent" and part["state"] == "running" and part["goal"] == event.get("goal"):
                update = {"session_id": event.get("child_session_id")}
                if event["event"] == "subagent.complete":
                    update.update(
                        state="done" if event.get("status") == "completed" else "failed", summary=event.get("summary")
                    )
                self._run.put({**part, **update}, index)
                return

    def _attend(self) -> None:
        """What is due whatever the event was."""
        run = self._run
        if run.halt and not self._stop_sent:
            with suppress(ApiError):
                self._remote.stop()
                self._stop_sent = True
        if self._held:
            return
        with suppress(ApiError):  # refused during an approval: it is tried again
            while self._steers and not run.approvals:
                if not self._remote.can_steer():
                    self._steer_by_plugin(run, self._steers[0])
                elif run.turn.after_row and all(part["kind"] == "steer" for part in run.parts):
                    break  # until the model answers, Hermes would put it after a tool result of an earlier turn
                else:
                    self._remote.steer(self._steers[0])
                del self._steers[0]
        close_approvals(run, lambda pending: seconds_left(run, pending) < 0)
        if any(part["kind"] == "tool" and part["result"] is None for part in run.parts):
            with suppress(ApiError):
                if (version := run.profile.state.version()) != self._version:
                    self._version = version
                    self._mirror.read()
                    self._mirror.fill()
        silence = time.monotonic() - self._heard
        quiet = silence > SILENCE_SECONDS and not self._running_tools()
        if quiet and (run.status or {"phase": "starting"})["phase"] == "starting":
            run.set_status("waiting", since=time.time() - silence)
