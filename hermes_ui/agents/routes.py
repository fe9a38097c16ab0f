"""The routes of the Agents screen."""

from __future__ import annotations

from ..core import Core
from ..errors import Conflict, Invalid, TooLarge
from ..gateway import Gateways
from ..hermes import Profile, serving
from ..hermes.names import display_name
from ..http import Json, Request, Route
from ..paths import digest
from ..store import file_stamp
from . import soul
from .cards import describe
from .personas import STARTERS
from .roster import Roster


def index(request: Request, core: Core) -> Json:
    """Gives `{agents: [{name, role, state, message, provider, model, port, limited}], starters}`, or with `brief`
    only names and roles. `port` is that of an agent's own gateway; `starters` are the starter team's missing names.
    """

    def stamp() -> object:
        watched = ("SOUL.md", "config.yaml", ".env", "gateway.pid")
        return [
            (file_stamp(*(each.home / name for name in watched)), each.process.pid()) for each in core.hermes.profiles()
        ]

    core.watch("agents", stamp, every=2)
    if "brief" in request.query:
        return {"agents": [{"name": each.name, "role": soul.role_of(each)} for each in core.hermes.profiles()]}
    shared = core.use(Gateways).state(core.hermes.default)
    return {
        "agents": [describe(core, profile, shared) for profile in core.hermes.profiles()],
        "starters": [persona.name for persona in STARTERS if not core.hermes.has(persona.name)],
    }


def _named(request: Request, core: Core) -> Profile:
    return core.hermes.profile(request.params["name"])


def create(request: Request, core: Core) -> Json:
    """Takes `{name, role?, clone?}`, where `clone` names the agent to copy. Gives the new agent."""
    role, clone = " ".join((request.optional("role", str) or "").split()), request.optional("clone", str)
    if len(role) > 160:
        raise Invalid("A role has at most 160 characters. The rest belongs in SOUL.md.")
    roster, name = core.use(Roster), request.field("name", str).strip().lower()
    made = roster.create(name, role, core.hermes.profile(clone) if clone else None)
    roster.serve(made)
    return describe(core, made)


def delete(request: Request, core: Core) -> Json:
    """Deletes the agent for good, with its chats, memory, skills and jobs."""
    core.use(Roster).delete(_named(request, core))
    return {}


def starter_team(request: Request, core: Core) -> Json:
    """Makes what is missing of the starter team, and with `{schedule: true}` of its jobs. Gives `{made, scheduled}`."""
    roster, schedule = core.use(Roster), request.optional("schedule", bool)
    return {"made": roster.starter_team(), "scheduled": roster.baseline() if schedule else []}


def read_soul(request: Request, core: Core) -> Json:
    """Gives `{text, version}` of the agent's SOUL.md."""
    data = soul.raw(_named(request, core))
    return {"text": soul.text_of(data), "version": digest(data)}


def save_soul(request: Request, core: Core) -> Json:
    """Takes `{text, version}` and gives the new `{version}`, or 412 if the file has changed since."""
    text = request.field("text", str)
    if len(text.encode()) > soul.MAX_BYTES:
        raise TooLarge(f"SOUL.md may have {soul.MAX_BYTES // 1000} kB at most. Move the rest into a skill.")
    version = soul.save(_named(request, core), text, request.field("version", str))
    core.changed("agents")
    return {"version": version}


def control(request: Request, core: Core) -> Json:
    """Takes `{action}`: `start`, `stop`, `own` (give it a gateway of its own) or `share`. Gives the agent."""
    profile, action, gateways = _named(request, core), request.field("action", str), core.use(Gateways)
    if action not in ("start", "stop", "own", "share"):
        raise Invalid("`action` must be start, stop, own or share.")
    if action in ("own", "share") and profile is core.hermes.default:
        raise Invalid("The default agent's gateway is the shared one.")
    if action in ("stop", "share") and profile.host() is not profile:
        raise Conflict(f"{display_name(profile.name)} has no gateway of its own: the default agent's serves it.")
    for guard in gateways.guards:
        guard(profile.host())
    if action in ("own", "share"):
        core.use(Roster).check_idle(profile)
    if action in ("stop", "share"):
        gateways.stop(profile)
    if action == "own":
        serving.stand_alone(profile, core.hermes)
    if action == "share":
        serving.share(profile)
        core.use(Roster).serve(profile)
    elif action != "stop":
        gateways.start(profile)
    core.changed("agents", "gateway")
    return describe(core, profile)


ROUTES = [
    Route("GET", "/api/agents", index),
    Route("POST", "/api/agents", create),
    Route("POST", "/api/starter-team", starter_team),
    Route("DELETE", "/api/agents/{name}", delete),
    Route("GET", "/api/agents/{name}/soul", read_soul),
    Route("PUT", "/api/agents/{name}/soul", save_soul),
    Route("POST", "/api/agents/{name}/gateway", control),
]
