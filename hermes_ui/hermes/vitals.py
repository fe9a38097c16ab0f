"""What a running gateway says of itself."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import ApiError
from .gateway import version_of
from .profile import Profile

OLDEST = "0.19"
STALE_SECONDS = 120
"""The gateway's event loop writes its heartbeat every 30."""


class Heartbeat(NamedTuple):
    time: float
    started: float | None


def heartbeat_file(profile: Profile) -> Path:
    return profile.host().home / "state" / "gateway.heartbeat"


def heartbeat(profile: Profile) -> Heartbeat | None:
    """That of the gateway which runs now."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        path = heartbeat_file(profile)
        record = json.loads(path.read_bytes())
        if record["pid"] == profile.host().process.pid():
            return Heartbeat(path.stat().st_mtime, record.get("start_time"))
    return None


def version(profile: Profile) -> str | None:
    """None while the gateway does not answer. It needs neither the key nor a route that an old Hermes lacks."""
    with suppress(ApiError):
        return str(profile.gateway.call("GET", "/health", timeout=3).get("version") or "")
    return None


def running_version(profile: Profile) -> str | None:
    """As `version`, but a gateway that runs here is asked only once: it answers nothing while it lists its toolsets."""
    with suppress(ApiError):
        if profile.host().process.pid():
            return profile.host().gateway.abilities().version
    return version(profile)


def too_old(version: str) -> bool:
    return version_of(version) < version_of(OLDEST)


def busy_agents(profile: Profile) -> int:
    """Turns that the gateway is working on, from any source."""
    with suppress(ApiError):
        return int(profile.gateway.call("GET", "/health/detailed", timeout=3).get("active_agents") or 0)
    return 0
