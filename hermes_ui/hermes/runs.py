"""A run on the gateway, the same to its callers on both generations."""

from __future__ import annotations

import json
import re
from typing import Any, Iterator, NamedTuple, Sequence

from ..errors import TooLarge
from .gateway import GatewayRefused
from .profile import Profile

MAX_REQUEST = 10_000_000
ENDINGS = ("run.completed", "run.failed", "run.cancelled", "run.interrupted")


class Prompt(NamedTuple):
    session_id: str
    text: str
    images: Sequence[str]
    instructions: str
    history: Sequence[dict[str, str]]
    model: str | None
    provider: str | None
    reasoning_effort: str | None


def start_run(profile: Profile, prompt: Prompt, key: str) -> str:
    """Gives the run's id. On 0.22 the same `key` never starts a second run."""
    abilities = profile.gateway.abilities()
    body: dict[str, Any] = {"session_id": prompt.session_id, "input": prompt.text, "instructions": prompt.instructions}
    if prompt.images:
        images = [{"type": "image_url", "image_url": {"url": url}} for url in prompt.images]
        body["input"] = [{"role": "user", "content": [{"type": "text", "text": prompt.text}, *images]}]
    optional: dict[str, object] = {"conversation_history": prompt.history, "model": prompt.model}
    if abilities.model_options:
        effort = prompt.reasoning_effort and {"reasoning_effort": prompt.reasoning_effort}
        optional.update(provider=prompt.provider, model_options=effort)
    body.update((name, value) for name, value in optional.items() if value)
    if len(json.dumps(body)) > MAX_REQUEST:
        raise TooLarge(
            "This message, with its images and the chat's history, is over Hermes's limit of 10 MB. "
            "Send less, or start a new chat."
        )
    return str(
        profile.gateway.call("POST", "/v1/runs", body, {"Idempotency-Key": key} if abilities.idempotency else {})[
            "run_id"
        ]
    )


def any_run_active(profile: Profile) -> bool:
    """No route lists the runs, but the health report counts them."""
    checks = profile.gateway.call("GET", "/health/detailed").get("readiness", {}).get("checks", {})
    return bool(checks.get("background_queues", {}).get("active_api_runs", 1))


def failed_while_loading(end: dict[str, Any]) -> bool:
    """Just after it starts, 0.22 can lose a race between two of its own imports, before the run has done anything."""
    return end["event"] == "run.failed" and bool(
        re.match(r"cannot import name|deadlock detected by|AST constructor", str(end.get("error")))
    )


class RemoteRun:
    def __init__(self, profile: Profile, run_id: str) -> None:
        self._profile = profile
        self._path = f"/v1/runs/{run_id}"

    def events(self, after: int | None) -> Iterator[dict[str, Any]]:
        return self._profile.gateway.events(
            f"{self._path}/events", {} if after is None else {"Last-Event-ID": str(after)}
        )

    def can_replay(self) -> bool:
        """On 0.19 a second subscription stays silent for good."""
        return self._profile.gateway.abilities().native_history

    def can_steer(self) -> bool:
        return self._profile.gateway.abilities().steer

    def status(self) -> dict[str, Any]:
        """The run's state in the shape of its latest event: an ending, `approval.request` or `run.running`."""
        found: dict[str, Any] = self._profile.gateway.call("GET", self._path)
        if found["status"] == "waiting_for_approval" and (
            found.get("approval") or found.get("last_event") == "approval.request"
        ):
            return {"timestamp": found["updated_at"], **found.get("approval", {}), "event": "approval.request"}
        event = f"run.{found['status']}"
        return {**found, "event": event if event in ENDINGS else "run.running"}

    def stop(self) -> None:
        try:
            self._profile.gateway.call("POST", f"{self._path}/stop")
        except GatewayRefused as error:
            if error.reply_status != 404:  # it has just ended
                raise

    def steer(self, text: str) -> None:
        self._profile.gateway.call("POST", f"{self._path}/steer", {"input": text})

    def approve(self, choice: str, request_id: str | None) -> None:
        self._profile.gateway.call("POST", f"{self._path}/approval", {"choice": choice, "request_id": request_id})

    def approval_seconds(self) -> float:
        default = 300 if self._profile.gateway.abilities().native_history else 60
        try:
            return float(self._profile.config.get("approvals", "timeout", default=default))
        except (TypeError, ValueError):
            return default
