"""A platform as the page shows it: its settings without their secrets, its state and its users."""

from __future__ import annotations

import time

from ..core import Core
from ..hermes import Profile, generation, platform_state, platform_users
from ..hermes.platforms import Platform
from ..http import Json

MIGRATION = """
CREATE TABLE messaging_edits (
    agent TEXT NOT NULL, platform TEXT NOT NULL, time REAL NOT NULL, PRIMARY KEY (agent, platform))
"""


def note_edit(core: Core, profile: Profile, platform: Platform) -> None:
    core.db.run("REPLACE INTO messaging_edits VALUES (?, ?, ?)", profile.name, platform.id, time.time())


def _state(core: Core, profile: Profile, platform: Platform, configured: bool) -> tuple[str, str]:
    started, said = generation.started(profile), platform_state.reported(profile, platform)
    edit = core.db.one("SELECT time FROM messaging_edits WHERE agent = ? AND platform = ?", profile.name, platform.id)
    if not configured and not said:
        return "off", ""
    if not started:
        return "stopped", "It connects when the gateway starts."
    if generation.is_guest_of_old(profile):
        return "shared", generation.NEEDS_OWN_GATEWAY
    if edit and edit["time"] > started:
        return "restart", "The change takes effect when the gateway restarts."
    if said.get("state") in ("connected", "connecting"):
        return said["state"], ""
    if not said and not platform_state.all_tried(profile):
        return "connecting", ""
    unsaid = f"Hermes did not connect to {platform.name}. The gateway's log says why."
    return "failed", core.hermes.redact(str(said.get("error_message") or unsaid))[:500]


def describe(core: Core, profile: Profile, platform: Platform) -> Json:
    env = profile.env.read()
    configured = all(env.get(field.name) or field.default or field.optional for field in platform.fields)
    state, message = _state(core, profile, platform, configured)
    fields = [
        {
            "name": field.name,
            "label": field.label,
            "example": field.example,
            "secret": field.secret,
            "value": "" if field.secret else env.get(field.name) or field.default,
            "optional": field.optional or field is platform.users or (field.secret and bool(env.get(field.name))),
        }
        for field in (*platform.fields, platform.users)
    ]
    return {
        "id": platform.id,
        "name": platform.name,
        "help": platform.help,
        "fields": fields,
        "configured": configured,
        "state": state,
        "message": message,
        "allowed": platform_users.allowed(platform, env),
        "strangers": platform_users.strangers(profile, platform, env),
        **{kind: platform_users.people(profile, platform, kind) for kind in ("pending", "approved")},
    }
