"""Restarting the gateway or this server, without cutting a reply short unasked."""

from __future__ import annotations

import threading

from ..chat import Chats
from ..core import Core
from ..errors import Conflict
from ..gateway import Gateways
from ..hermes import Profile, vitals
from ..http import Json, Request
from ..jobs import Job, Jobs

GRACE_SECONDS = 0.6
"""For the page to hear that the job is done."""


def forced(request: Request) -> bool:
    return bool(request.optional("force", bool))


def refuse_while_busy(core: Core, gateway_of: Profile | None, force: bool) -> None:
    """With no profile, it is this server that would restart."""
    if force:
        return
    count = max(len(core.use(Chats).live()), vitals.busy_agents(gateway_of) if gateway_of else 0)
    if count:
        chats = "1 chat is" if count == 1 else f"{count} chats are"
        effect = "the gateway interrupts" if gateway_of else "Hermes UI closes terminals and pauses the live view of"
        raise Conflict(f"{chats} running. Restarting {effect} every reply in progress.", "chats_running", count=count)


def restart_gateway_in(job: Job, core: Core, profile: Profile) -> None:
    job.write("Restarting the gateway…\n")
    core.use(Gateways).start(profile, restart=True)
    job.write(f"Hermes {vitals.version(profile)} is up.\n")
    core.changed("health", "status", "about")


def restart_server_in(job: Job, core: Core) -> None:
    for other in core.use(Jobs).running():
        if other is not job:  # it would be ended half-way, and may be an update of Hermes
            raise Conflict(f"“{other.title}” is still running. Wait for it or cancel it, then restart Hermes UI.")
    job.write("Restarting Hermes UI…\n")
    core.restart = True
    threading.Timer(GRACE_SECONDS, core.stopping.set).start()


def restart_gateway(request: Request, core: Core) -> Json:
    """Restarts the gateway and gives `{job}`. While chats run it is 409 `chats_running`, unless `{force: true}`."""
    profile = core.profile(request)
    refuse_while_busy(core, profile, forced(request))
    title = "Restart the gateway" + ("" if profile.host() is core.hermes.default else f" of {profile.name}")
    return {"job": core.use(Jobs).start(title, lambda job: restart_gateway_in(job, core, profile)).id}


def restart_server(request: Request, core: Core) -> Json:
    """Restarts Hermes UI in place and gives `{job}`. Takes `{force?}` likewise."""
    refuse_while_busy(core, None, forced(request))
    return {"job": core.use(Jobs).start("Restart Hermes UI", lambda job: restart_server_in(job, core)).id}
