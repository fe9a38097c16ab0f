"""Approvals. 0.19 resolves whichever is oldest, so an answer goes on only if that is surely the one on the card."""

from __future__ import annotations

import os
import time
from typing import Any, Callable

from ..errors import Conflict, Invalid
from ..hermes.gateway import GatewayRefused
from ..hermes.runs import RemoteRun
from .run import Run

SAME_MOMENT = 0.05
"""Seconds between an approval's event and the status that Hermes sets with it."""
LAST_MOMENT = 0.5
"""An answer this close to the timeout could land on the next command."""
_OWN_ID = "ui-"


def open_approval(run: Run, remote: RemoteRun, event: dict[str, Any]) -> None:
    """`event` may come from the run's status, which on 0.19 lacks the command: it is then that of the waiting tool."""
    asked = event["timestamp"]
    with run.lock:
        if any(_is(pending, event) for pending in run.approvals + run.answered):
            return
        waiting = [part for part in run.parts if part["kind"] == "tool" and part["state"] == "running"]
        args = (waiting[0]["args"] if waiting else None) or {}
        command = event.get("command") or args.get("command") or args.get("code")
        if len(waiting) <= 1 or "command" not in event:
            close_approvals(run)
    expires = asked + remote.approval_seconds()
    if command and expires > time.time():
        run.emit(
            "approval",
            approval_id=event.get("request_id") or _OWN_ID + os.urandom(8).hex(),
            asker=run.profile.name,
            command=command,
            description=event.get("description", ""),
            choices=event.get("choices") or ["once", "deny"],
            asked_at=asked,
            expires_at=expires,
        )


def seconds_left(run: Run, pending: dict[str, Any]) -> float:
    """Hermes counts down by the monotonic clock, so the date is read only once, when the card is new."""
    deadline = time.monotonic() + pending["expires_at"] - time.time()
    return run.deadlines.setdefault(pending["approval_id"], deadline) - time.monotonic()


def close_approvals(run: Run, which: Callable[[dict[str, Any]], bool] = lambda pending: True) -> None:
    with run.lock:
        for pending in list(filter(which, run.approvals)):
            run.emit("approval_closed", approval_id=pending["approval_id"])


def answer(run: Run, approval_id: str, choice: str) -> None:
    """The run's own lock is not held while Hermes is asked: every view of a chat waits for that one."""
    gone = Conflict("That approval is no longer pending: it was answered, or it timed out.", "approval_not_pending")
    if not run.turn.run_id:
        raise gone
    remote, named = RemoteRun(run.profile, run.turn.run_id), not approval_id.startswith(_OWN_ID)
    with run.answering:
        latest = None if named else remote.status()
        waiting = list(run.approvals)
        pending = next((pending for pending in waiting if pending["approval_id"] == approval_id), None)
        if not pending or seconds_left(run, pending) < LAST_MOMENT:
            raise gone
        if choice not in pending["choices"]:
            raise Invalid(f"`choice` must be one of: {', '.join(pending['choices'])}.")
        if latest and pending is not waiting[0]:
            raise Conflict("Answer the earlier approval first: Hermes takes them in order.", "approval_not_first")
        if latest and latest["event"] == "approval.request" and not _is(waiting[-1], latest):
            raise gone
        try:
            remote.approve(choice, approval_id if named else None)
        except GatewayRefused as error:
            if error.reply_status not in (404, 409):
                raise
            close_approvals(run, lambda other: other is pending)
            raise gone from error
        run.answered.append(pending)
        close_approvals(run, lambda other: other is pending)


def _is(pending: dict[str, Any], event: dict[str, Any]) -> bool:
    if "request_id" in event:
        return bool(pending["approval_id"] == event["request_id"])
    return bool(abs(pending["asked_at"] - event["timestamp"]) < SAME_MOMENT)
