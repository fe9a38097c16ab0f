"""One turn from start to end: prepare it, hand it to Hermes, relay the run, and settle the journal against the rows."""

from __future__ import annotations

import sqlite3
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..errors import ApiError, Unavailable, explain
from ..gateway import STARTING, Gateways
from ..hermes.gateway import GatewayDown, GatewayRefused
from ..hermes.runs import RemoteRun, failed_while_loading, start_run
from ..hermes.session_edits import open_session
from .feed import feed
from .mirror import Mirror
from .orphan import watch_orphan
from .prompt import build_prompt
from .relay import Relay
from .run import Run

if TYPE_CHECKING:
    from .service import Chats


LOADING_ATTEMPTS = 10
_STATES = {
    "run.completed": "done",
    "run.failed": "failed",
    "run.cancelled": "stopped",
    "run.interrupted": "interrupted",
}


class Driver:
    def __init__(self, chats: Chats, run: Run) -> None:
        self._chats = chats
        self._run = run
        self._turn = turn = run.turn
        self._attended = not run.resumed and not turn.options.get("waited")
        self._attempt = 1
        self._began = time.monotonic() - max(0, time.time() - run.started)
        self._failure: ApiError | None = None
        self._mirror = Mirror(run)
        try:
            run.profile = chats.core.hermes.profile(turn.speaker or turn.agent)
            if not self._posted:
                self._mirror.start_at(self._mirror.session().last_row())
        except ApiError as error:  # the speaker is gone, or state.db cannot be read
            self._failure = error
            if not self._posted:
                earlier = chats.store.turns("agent = ? AND session_id = ?", turn.agent, turn.session_id)
                self._mirror.start_at(max(other.last_row for other in earlier))

    def untaken_steers(self) -> list[str]:
        return self._mirror.untaken_steers()

    def drive(self) -> None:
        """Leaves the turn ended, though not yet saved."""
        self._chats.core.listening.wait()  # by then every feature has added its preparers
        try:
            if self._failure:
                raise self._failure
            end = self._follow()
            while failed_while_loading(end) and self._attempt < LOADING_ATTEMPTS and self._untouched():
                time.sleep(1)
                self._attempt, self._turn.run_id, self._run.hermes_seq = self._attempt + 1, None, None
                self._turn.options["posted"] = False
                end = self._follow()
        except Exception as error:
            end = {"event": "run.failed", "error": explain(error).message}
            if self._turn.run_id:  # nobody could stop it later
                with suppress(ApiError):
                    RemoteRun(self._run.profile, self._turn.run_id).stop()
        self._settle(end)

    def _untouched(self) -> bool:
        """Whether Hermes has neither shown nor stored anything of this turn, so that a second run doubles nothing."""
        return not self._run.parts and self._mirror.read() and self._mirror.user_row is None

    def _follow(self) -> dict[str, Any]:
        run, turn = self._run, self._turn
        subscribed = bool(turn.run_id)
        if not subscribed and (end := self._start()):
            return end
        remote = RemoteRun(run.profile, turn.run_id or "")
        self._chats.core.spawn(feed, run, remote, subscribed)
        with suppress(sqlite3.OperationalError):  # the run goes on, and is saved when it ends
            self._chats.store.save(turn)
        return Relay(run, remote, self._mirror, self._chats.plugin.steer).until_end()

    @property
    def _posted(self) -> bool:
        """Whether Hermes may have the message. It is saved before the message goes."""
        return bool(self._turn.options.get("posted"))

    def _start(self) -> dict[str, Any] | None:
        """Get the turn its run, or give its ending.

        Waits while Hermes is starting or at its limit of runs; for a message that nobody is watching, while it is down.
        """
        run, turn = self._run, self._turn
        if self._posted and ((end := self._find_run()) or turn.run_id):
            return end
        while not run.halt:
            try:
                if not self._chats.core.use(Gateways).starting(run.profile):
                    self._post()
                    return None
                run.set_status("reconnecting", STARTING)
            except GatewayRefused as error:
                turn.options["posted"] = False
                if error.reply_status != 429:
                    raise
                run.set_status("busy", error.message)
            except GatewayDown as error:
                if error.sent and self._posted and ((end := self._find_run()) or turn.run_id):
                    return end
                turn.options["posted"] = False
                if error.sent or not self._waits_for_gateway():
                    raise
                run.set_status("reconnecting", error.message)
            with run.lock:
                run.lock.wait_for(lambda: run.halt, 1)
            self._mirror.start_at(self._mirror.session().last_row())  # the CLI may have gone on meanwhile
        return {"event": "run.cancelled"}

    def _waits_for_gateway(self) -> bool:
        turn, chats = self._turn, self._chats
        if turn.speaker and self._run.profile.host() is not chats.core.hermes.default:
            return False  # one member's own gateway must not hold up the others
        first = chats.store.turn(turn.follows) if turn.follows else None
        return not self._attended or bool(first and first.run_id)

    def _find_run(self) -> dict[str, Any] | None:
        """For a message that Hermes may have taken. Sets the run's id, gives an ending, or finds that it has not."""
        with suppress(GatewayDown, GatewayRefused):
            if self._run.profile.gateway.abilities().idempotency:
                self._post()
                return None
        return watch_orphan(self._run, self._mirror)

    def _post(self) -> None:
        turn, profile, session = self._turn, self._run.profile, self._mirror.session()
        if not session.record():
            open_session(profile, session.tip)
        prompt = build_prompt(self._chats, self._run, session.tip)
        if not self._posted:
            turn.options.update(posted=True, cost=session.cost())
            self._chats.store.save(turn)
        turn.run_id = start_run(profile, prompt, f"{turn.id}-{self._attempt}")

    def _settle(self, end: dict[str, Any]) -> None:
        run, turn, mirror = self._run, self._turn, self._mirror
        state = _STATES[end["event"]]
        if self._posted:
            # Without its rows the turn would be kept whole, and then stand twice once they can be read again.
            while not mirror.read() and not run.halt:
                run.set_status("retrying", "Hermes's state.db cannot be read.")
                time.sleep(1)
            mirror.show(everything=True)
        if state == "done" and end.get("output") and not any(part["kind"] == "text" for part in run.parts):
            run.write("text", end["output"])
        turn.user_row, turn.last_row, turn.parts = mirror.user_row, mirror.last_row, mirror.leftover()
        if turn.speaker:  # a channel's transcript is the journal, since its rows lie with several agents
            turn.user_row, turn.after_row, turn.last_row, turn.parts = None, 0, 0, mirror.parts + turn.parts
        if state == "stopped" and not run.halt:  # 0.19 cancels its runs when it shuts down
            state = "interrupted"
        if run.halt and state != "done":
            state = run.halt
        elif state != "done":
            cause = end.get("error") or end.get("output") or "Hermes ended the reply without saying why."
            turn.error = self._chats.core.hermes.redact(str(cause)) + self._chats.choices.hint(
                run.profile, turn.options["model"]
            )
        if usage := end.get("usage"):
            with suppress(Unavailable):
                self._count(usage, (end.get("runtime") or {}).get("model"))
        turn.state = state

    def _count(self, usage: dict[str, int], model: str | None) -> None:
        turn, session = self._turn, self._mirror.session()
        cost = session.cost()
        turn.context_tokens = session.context_tokens() or turn.context_tokens
        turn.stats = {
            "model": model or session.last_model(),
            "input_tokens": usage.get("input_tokens", 0),
            "output_tokens": usage.get("output_tokens", 0),
            "seconds": round(time.monotonic() - self._began, 2),
            "cost": None if cost is None else max(cost - (turn.options.get("cost") or 0), 0),
        }
