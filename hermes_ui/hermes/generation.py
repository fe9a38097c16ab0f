"""What a running gateway picks up by itself, and what it reads only when it starts."""

from __future__ import annotations

from ..errors import ApiError
from .gateway import version_of
from .profile import Profile

NEEDS_OWN_GATEWAY = "On Hermes 0.19, an agent needs a gateway of its own for this."


def started(profile: Profile) -> float | None:
    """When the gateway that serves `profile` started; None while it is not running here."""
    process = profile.host().process
    try:
        return process.pid_file.stat().st_mtime if process.pid() else None
    except OSError:
        return None


def version(profile: Profile) -> tuple[int, ...] | None:
    """The running gateway's; None while it does not answer."""
    try:
        return version_of(profile.host().gateway.abilities().version)
    except ApiError:
        return None


def is_old(profile: Profile) -> bool:
    """Whether the running gateway is older than 0.22. It lists skills and connects MCP servers only at start."""
    running = version(profile)
    return running is not None and running < (0, 22)


def is_guest_of_old(profile: Profile) -> bool:
    """Whether another profile's 0.19 gateway serves it, which runs none of its jobs, MCP servers or bots."""
    return profile.host() is not profile and is_old(profile)
