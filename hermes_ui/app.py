"""The wiring: the list of features, whose routes make the one route list, and the path of every request."""

from __future__ import annotations

from . import (
    access,
    agents,
    alerts,
    artifacts,
    attachments,
    bridge,
    browser,
    chat,
    containers,
    cron,
    dashboard,
    decks,
    files,
    gateway,
    health,
    jobs,
    logs,
    maintenance,
    mcp,
    memory,
    messaging,
    page,
    providers,
    remote,
    service,
    sessions,
    settings,
    setup,
    skills,
    spaces,
    stream,
    tasks,
    teams,
    terminal,
)
from .core import Core, Feature
from .errors import Upstream, explain
from .http import Reply, Request, error_reply, json_reply
from .http.router import Router

FEATURES: dict[str, Feature] = {
    "page": page.FEATURE,
    "stream": stream.FEATURE,
    "settings": settings.FEATURE,
    "jobs": jobs.FEATURE,
    "access": access.FEATURE,
    "remote": remote.FEATURE,
    "service": service.FEATURE,
    "gateway": gateway.FEATURE,
    "chat": chat.FEATURE,
    "bridge": bridge.FEATURE,
    "sessions": sessions.FEATURE,
    "attachments": attachments.FEATURE,
    "alerts": alerts.FEATURE,
    "spaces": spaces.FEATURE,
    "files": files.FEATURE,
    "artifacts": artifacts.FEATURE,
    "terminal": terminal.FEATURE,
    "logs": logs.FEATURE,
    "skills": skills.FEATURE,
    "memory": memory.FEATURE,
    "cron": cron.FEATURE,
    "mcp": mcp.FEATURE,
    "tasks": tasks.FEATURE,
    "dashboard": dashboard.FEATURE,
    "health": health.FEATURE,
    "providers": providers.FEATURE,
    "maintenance": maintenance.FEATURE,
    "setup": setup.FEATURE,
    "agents": agents.FEATURE,
    "messaging": messaging.FEATURE,
    "containers": containers.FEATURE,
    "teams": teams.FEATURE,
    "decks": decks.FEATURE,
    "browser": browser.FEATURE,
}
ROUTER = Router(route for feature in FEATURES.values() for route in feature.routes)


def respond(request: Request, core: Core) -> Reply:
    try:
        route = ROUTER.find(request)
        access.guard(request, route.caller, core)
        result = route.handler(request, core)
        return result if isinstance(result, Reply) else json_reply(result)
    except Exception as raised:
        error = explain(raised)
        # What Hermes or a program said may quote a key.
        return error_reply(error, core.hermes.redact(error.message) if isinstance(error, Upstream) else None)
