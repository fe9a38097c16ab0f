"""The routes of Settings, Docker."""

from __future__ import annotations

from ..agents import Roster
from ..core import Core
from ..errors import Unavailable
from ..gateway import Gateways
from ..http import Json, Request, Route
from .fleet import Fleet


def overview(request: Request, core: Core) -> Json:
    """Gives `{path, text, docker, job, containers: [{agent, port, up}]}`. `text` is null until the file is written."""
    fleet = core.use(Fleet)

    def containers() -> list[Json]:
        members, gateways = fleet.members(), core.use(Gateways)
        return [
            {"agent": profile.name, "port": profile.port(), "up": gateways.state(profile)[0] == "up"}
            for profile in core.hermes.profiles()
            if profile.name in members
        ]

    core.watch("containers", containers, every=2)
    return {
        "path": str(fleet.file),
        "text": fleet.file.read_text("utf-8") if fleet.file.exists() else None,
        "docker": bool(fleet.command()),
        "job": fleet.slot.running(),
        "containers": containers(),
    }


def write(request: Request, core: Core) -> Json:
    """Writes the compose file, and changes nothing else. Gives what GET gives."""
    core.use(Fleet).write()
    return overview(request, core)


def _start(core: Core, rising: bool) -> Json:
    fleet, title = core.use(Fleet), f"Bring the containers {'up' if rising else 'down'}"
    if not fleet.command():
        raise Unavailable("Docker was not found. Install Docker with its compose plugin, then try again.")
    if not rising and not fleet.file.exists():
        fleet.write()
    for profile in core.hermes.profiles():
        core.use(Roster).check_idle(profile)
    return fleet.slot.start(title, fleet.up if rising else fleet.down)


def up(request: Request, core: Core) -> Json:
    """Writes the file, pulls the image, stops the local gateways and starts the containers. Gives `{job}`."""
    return _start(core, rising=True)


def down(request: Request, core: Core) -> Json:
    """Removes the containers, and starts the local gateways that ran before them. Gives `{job}`."""
    return _start(core, rising=False)


ROUTES = [
    Route("GET", "/api/containers", overview),
    Route("POST", "/api/containers", write),
    Route("POST", "/api/containers/up", up),
    Route("POST", "/api/containers/down", down),
]
