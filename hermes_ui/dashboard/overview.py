"""What this Hermes is, at a glance: for the dashboard and the status bar."""

from __future__ import annotations

import re

from .. import __version__, mcp, memory
from ..config import Setting
from ..core import Core
from ..hermes import vitals
from ..hermes.config_summary import summary
from ..http import Json, Request
from ..maintenance import Updates
from ..sessions import ChatLists, View
from ..store import file_stamp, set_aside


def _repository(url: str) -> str:
    url = re.sub(r"(\.git)?/*$", "", url.strip())
    if url and not re.fullmatch(r"https://[\w.-]+(:\d+)?(/[\w.-]+){2,}", url):
        raise ValueError("must look like https://github.com/owner/name, or be empty.")
    return url


REPOSITORY = Setting(
    "repository", "", "The project's repository, where the feedback menu opens a new issue.", _repository
)


def setup(request: Request, core: Core) -> Json:
    """Gives `{model, provider, version, started, toolsets, config}`: no secret, and `started` only while it runs."""
    profile, redact = core.profile(request), core.hermes.redact
    process = profile.host().process

    def stamp() -> object:
        beating = vitals.heartbeat(profile) is not None
        return file_stamp(profile.config.path), process.pid(), beating, vitals.running_version(profile), toolsets()

    def toolsets() -> list[str]:
        return [str(toolset["name"]) for toolset in mcp.toolsets(core, profile) if toolset["enabled"]]

    core.watch("dashboard/setup", stamp, profile.name, every=2)
    beat = vitals.heartbeat(profile)
    return {
        "model": profile.model(),
        "provider": profile.provider() or "auto",
        "version": vitals.running_version(profile),
        "started": beat and beat.started,
        "toolsets": toolsets(),
        "config": {name: redact(value) for name, value in summary(profile).items()},
    }


def status(request: Request, core: Core) -> Json:
    """Gives the status bar's `{version, update, memories, chats}`, and `set_aside`: the paths of damaged databases."""
    profile = core.profile(request)

    def counts() -> Json:
        chats = core.use(ChatLists).of(profile).snapshot().view(View(None, channels=False))
        return {"memories": memory.entry_count(profile), "chats": len(chats)}

    core.watch("status", counts, profile.name, every=2)
    damaged = [str(path) for path in set_aside(core.db.path)]
    return {"version": __version__, "update": core.use(Updates).available(), "set_aside": damaged, **counts()}
