"""Hermes's built-in toolsets, and what it reads web pages with."""

from __future__ import annotations

from ..core import Core
from ..hermes import Profile, generation
from ..http import Json
from ..lookups import Answer, Lookups
from ..store import file_stamp
from .status import servers


def ask_toolsets(core: Core, profile: Profile) -> Answer:
    def stamp() -> object:
        files = file_stamp(profile.config.path, profile.env.path, profile.host().process.pid_file)
        return files, generation.version(profile)

    core.watch("mcp", stamp, (profile.name, "toolsets"), every=2)
    return core.use(Lookups).get("mcp", profile.name, stamp(), profile.gateway.toolsets)


def toolsets(core: Core, profile: Profile) -> list[Json]:
    """`[{name, label, description, enabled, configured, tools}]`; empty until the gateway has answered."""
    return list(ask_toolsets(core, profile).value or [])


def web_extract(core: Core, profile: Profile) -> Json:
    """`state` is `scrapling` while such a server is connected; else `fallback`, or `off` without `web_extract`."""
    found = [
        server
        for server in servers(core, profile)
        if "scrapling" in f"{server['name']} {server['command']} {server['url']}".lower()
    ]
    found.sort(key=lambda server: server["status"] != "connected")
    server = found[0]["name"] if found else None
    if found and found[0]["status"] == "connected":
        detail = "Hermes reads pages through Scrapling, which handles scripts and bot checks."
        return {"state": "scrapling", "ready": True, "server": server, "detail": detail}
    web = [toolset for toolset in toolsets(core, profile) if "web_extract" in toolset["tools"]]
    on = [toolset for toolset in web if toolset["enabled"]]
    ready = any(toolset["configured"] for toolset in on) if web else None
    if web and not on:
        state, detail = "off", "The built-in web toolset is off, so Hermes has no web_extract."
    else:
        state, detail = "fallback", "Hermes has only its built-in web_extract."
        if ready is False:
            detail += " That needs a provider: choose one with `hermes tools`."
    if found:
        detail += f" The server {server} is set up, but not connected."
    return {"state": state, "ready": ready, "server": server, "detail": detail}
