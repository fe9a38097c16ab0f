"""Setting up a platform, following its state, and letting people in."""

from __future__ import annotations

import re

from ..agents import Roster
from ..core import Core
from ..errors import Conflict, Invalid, NotFound
from ..hermes import Profile, generation, platform_state, platform_users, platforms
from ..hermes.names import display_name
from ..hermes.platforms import PLATFORMS, Field, Platform
from ..http import Json, Request, Route
from ..store import file_stamp
from .cards import describe, note_edit

MAX_VALUE = 4000


def index(request: Request, core: Core) -> Json:
    """Gives `{platforms: [{id, name, help, fields, configured, state, message, allowed, strangers, pending,
    approved}]}`, with no secret. `state` is `off`, `stopped`, `shared`, `restart`, `connecting`, `connected` or
    `failed`; `strangers` is `ignored`, `pair` or `served`."""
    profile = core.profile(request)
    files = [
        path
        for platform in PLATFORMS
        for kind in ("pending", "approved")
        for path in platform_users.pairing_files(profile, platform, kind)
    ]

    def stamp() -> object:
        said = [platform_state.reported(profile, platform).get("state") for platform in PLATFORMS]
        return (
            file_stamp(profile.env.path, *files),
            generation.started(profile),
            said,
            platform_state.all_tried(profile),
        )

    core.watch("messaging", stamp, profile.name)
    return {"platforms": [describe(core, profile, platform) for platform in PLATFORMS]}


def _named(request: Request, core: Core) -> tuple[Profile, Platform]:
    for platform in PLATFORMS:
        if platform.id == request.params["id"]:
            return core.profile(request), platform
    raise NotFound(f"The platform must be one of: {', '.join(platform.id for platform in PLATFORMS)}.")


def _checked(field: Field, value: str) -> str:
    if not value:
        if field.optional:
            return value
        raise Invalid(f"{field.label} is missing.")
    if len(value) > MAX_VALUE or not re.fullmatch(field.pattern, value, re.ASCII):
        raise Invalid(f"{field.label}: that is not in the right form{field.example and ', such as '}{field.example}.")
    return value


def _check_reachable(profile: Profile, platform: Platform, env: dict[str, str]) -> None:
    known = platform_users.allowed(platform, env) or platform_users.people(profile, platform, "approved")
    if not known and platform_users.strangers(profile, platform, env) == "ignored":
        raise Invalid(f"{platform.users.label}: name at least one. On {platform.name}, Hermes ignores everyone else.")


def _apply(core: Core, profile: Profile, platform: Platform) -> Json:
    note_edit(core, profile, platform)
    if not generation.is_guest_of_old(profile):
        core.use(Roster).serve(profile, restart=True)
    core.changed("messaging")
    return describe(core, profile, platform)


def save(request: Request, core: Core) -> Json:
    """Takes the platform's fields by name; a secret left empty is kept. Restarts the gateway unless a reply is running,
    and gives the platform."""
    profile, platform = _named(request, core)
    env, values = profile.env.read(), {}
    for field in platform.fields:
        typed = (request.optional(field.name, str) or "").strip()
        kept = env.get(field.name) if field.secret or field.name not in request.json() else ""
        values[field.name] = _checked(field, typed or kept or field.default)
    users = request.optional(platform.users.name, str)
    if users is not None:
        known = platform_users.allowed(platform, env)  # Hermes takes more forms than are offered here
        listed = (one if one in known else _checked(platform.users, one) for one in platform_users.split_users(users))
        values[platform.users.name] = ",".join(listed)
    _check_reachable(profile, platform, {**env, **values})
    identity = platform.fields[0]
    for other in core.hermes.profiles():
        if other is not profile and other.env.read().get(identity.name, "").lower() == values[identity.name].lower():
            raise Conflict(f"{display_name(other.name)} uses that {identity.label.lower()}. Each agent needs its own.")
    profile.env.update({name: value or None for name, value in values.items()})
    platforms.switch(profile, platform, enabled=True)
    return _apply(core, profile, platform)


def remove(request: Request, core: Core) -> Json:
    """Removes the platform's credentials and allowed users, restarts the gateway likewise, and gives the platform."""
    profile, platform = _named(request, core)
    profile.env.update({field.name: None for field in (*platform.fields, platform.users)})
    platforms.switch(profile, platform, enabled=False)
    return _apply(core, profile, platform)


def pair(request: Request, core: Core) -> Json:
    """Takes `{user, action}`: `approve` or `deny` a user's pairing request, or `revoke` it. Gives the platform."""
    (profile, platform), action = _named(request, core), request.field("action", str)
    if action not in ("approve", "deny", "revoke"):
        raise Invalid("`action` must be approve, deny or revoke.")
    before = profile.env.read()
    profile.script("pairing", {"platform": platform.id, "user": request.field("user", str), "action": action})
    if action == "revoke" and profile.env.read() != before:  # the gateway still holds the old list of allowed users
        return _apply(core, profile, platform)
    core.changed("messaging")
    return describe(core, profile, platform)


ROUTES = [
    Route("GET", "/api/messaging", index),
    Route("PUT", "/api/messaging/{id}", save),
    Route("DELETE", "/api/messaging/{id}", remove),
    Route("POST", "/api/messaging/{id}/pairing", pair),
]
