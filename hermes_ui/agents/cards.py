"""An agent as its card shows it."""

from __future__ import annotations

from ..core import Core
from ..gateway import Gateways
from ..hermes import Profile, generation
from ..http import Json
from ..store import file_stamp
from . import soul


class States:
    """A gateway that has served an agent goes on doing so, so one question to it does for all of its agents."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._served: dict[str, object] = {}

    def of(self, profile: Profile, shared: tuple[str, str] | None) -> tuple[str, str]:
        """`shared` is the state of the default agent's gateway, if it was just asked."""
        default = self._core.hermes.default
        stamp = file_stamp(
            default.process.pid_file, profile.env.path, profile.config.path, profile.home / "gateway.parked"
        )
        if shared and profile is default:
            return shared
        if shared and shared[0] == "up" and self._served.get(profile.name) == stamp and profile.host() is default:
            return shared
        state = self._core.use(Gateways).state(profile)
        self._served[profile.name] = stamp if state[0] == "up" else None
        return state


def describe(core: Core, profile: Profile, shared: tuple[str, str] | None = None) -> Json:
    state, message = core.use(States).of(profile, shared)
    return {
        "name": profile.name,
        "role": soul.role_of(profile),
        "state": state,
        "message": message,
        "provider": profile.provider(),
        "model": profile.model(),
        "port": profile.port() if profile.host() is profile else None,
        "limited": state == "up" and generation.is_guest_of_old(profile),
    }
