"""The routes of the MCP screen."""

from __future__ import annotations

from ..core import Core
from ..errors import Stale
from ..hermes import Profile, mcp
from ..http import Json, Request, Route
from . import builtin, editing
from .status import Statuses, servers

_FIELDS: dict[str, type] = {"command": str, "url": str, "env": dict, "headers": dict, "enabled": bool}


def _fields(request: Request) -> Json:
    given: Json = {name: request.optional(name, kind) for name, kind in _FIELDS.items()}
    return {name: value for name, value in given.items() if value is not None}


def _view(core: Core, profile: Profile, name: str) -> Json:
    editing.entry_of(profile, name)
    return next(server for server in servers(core, profile) if server["name"] == name)


def listing(request: Request, core: Core) -> Json:
    """Gives `{servers: [{name, command, url, env, headers, version, enabled, status, needs_gateway, detail, test_error,
    tools}],
    problem}`, secrets masked. Enabled servers with no test in the last ten minutes get one, in the background."""
    profile = core.profile(request)
    for name, entry in mcp.entries(profile).items():
        if mcp.is_enabled(entry):
            core.use(Statuses).test(profile, name, entry)
    return {"servers": servers(core, profile), "problem": profile.config.problem()}


def add(request: Request, core: Core) -> Json:
    """Takes `{name, command, env?}` (a command line) or `{name, url, headers?}`. Gives the server."""
    profile, name = core.profile(request), request.field("name", str).strip()
    editing.add_server(core, profile, name, _fields(request))
    return _view(core, profile, name)


def update(request: Request, core: Core) -> Json:
    """Takes any of `{command | url, env, headers, enabled}`, and `version` to get a 412 if it changed meanwhile."""
    profile, name = core.profile(request), request.params["name"]
    if request.optional("version", str) not in (None, _view(core, profile, name)["version"]):
        raise Stale(f"{name} was changed after you opened it. Nothing was saved: open it again.")
    editing.update_server(core, profile, name, _fields(request))
    return _view(core, profile, name)


def remove(request: Request, core: Core) -> Json:
    """Removes the server from config.yaml, and its secrets from .env."""
    editing.remove_server(core, core.profile(request), request.params["name"])
    return {}


def test(request: Request, core: Core) -> Json:
    """Connects to the server with Hermes's own client. Gives the server once that has ended."""
    profile, name = core.profile(request), request.params["name"]
    core.use(Statuses).test(profile, name, editing.entry_of(profile, name), now=True)
    return _view(core, profile, name)


def toolsets(request: Request, core: Core) -> Json:
    """Gives the built-in `{toolsets: [{name, label, description, enabled, configured, tools}], pending, error}`."""
    answer = builtin.ask_toolsets(core, core.profile(request))
    return {"toolsets": answer.value or [], "pending": answer.pending, "error": answer.error}


def web_extract(request: Request, core: Core) -> Json:
    """Gives `{state, ready, server, detail}`; `state` is `scrapling`, `fallback` or `off`."""
    return builtin.web_extract(core, core.profile(request))


ROUTES = [
    Route("GET", "/api/mcp", listing),
    Route("POST", "/api/mcp", add),
    Route("GET", "/api/mcp/toolsets", toolsets),
    Route("GET", "/api/mcp/web-extract", web_extract),
    Route("PATCH", "/api/mcp/{name}", update),
    Route("DELETE", "/api/mcp/{name}", remove),
    Route("POST", "/api/mcp/{name}/test", test),
]
