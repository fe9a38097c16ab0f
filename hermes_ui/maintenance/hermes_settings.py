"""config.yaml as text, and the approval settings in it."""

from __future__ import annotations

from ..core import Core
from ..errors import Invalid, NotFound, Stale
from ..gateway import Gateways
from ..hermes import approvals
from ..hermes.config_rules import misshapen
from ..http import Json, Reply, Request
from ..store import file_stamp
from .masking import Masker
from .restarts import forced, refuse_while_busy

MAX_CONFIG = 256 * 1024


def _etag(core: Core, text: str) -> dict[str, str]:
    return {"ETag": f'"{core.use(Masker).digest(text)[:24]}"'}


def read_config(request: Request, core: Core) -> Reply:
    """Gives config.yaml with an ETag. Each secret is replaced by a stand-in such as `••••1a2b3c4d`."""
    profile = core.profile(request)
    core.watch("config", lambda: file_stamp(profile.config.path), profile.name)
    text = profile.config.text()
    return Reply(core.use(Masker).mask(text).encode(), headers={**_etag(core, text), "Cache-Control": "no-store"})


def save_config(request: Request, core: Core) -> Reply:
    """Takes the text and `If-Match`. Stand-ins get their secrets back. 400 for broken YAML, 412 for a stale save."""
    profile, edited = core.profile(request), request.text(MAX_CONFIG)
    before = profile.config.text()
    if request.headers.get("If-Match", "").replace("W/", "") != _etag(core, before)["ETag"]:
        raise Stale("config.yaml has changed since it was opened, or If-Match is missing. Nothing was saved.")
    after = core.use(Masker).unmask(edited, before)
    try:
        parsed = profile.config.parse(after)
    except Invalid as error:
        raise Invalid(core.hermes.redact(error.message) + " Nothing was saved.", error.code) from error
    if problem := misshapen(parsed):
        raise Invalid(f"{problem} Nothing was saved.", "broken_config")
    profile.config.replace(before, after)
    core.changed("config", "health", "gateway")
    return Reply(b"{}", "application/json", headers=_etag(core, after))


def read_approvals(request: Request, core: Core) -> Json:
    """Gives `{mode, always: [{id, pattern}]}`. `mode` is `manual`, `smart` or `off`."""
    profile = core.profile(request)
    core.watch("config", lambda: file_stamp(profile.config.path), profile.name)
    if problem := profile.config.problem():
        raise Invalid(problem, "broken_config")
    always = [
        {"id": core.use(Masker).digest(pattern)[:16], "pattern": core.hermes.redact(pattern)}
        for pattern in approvals.always_allowed(profile)
    ]
    return {"mode": approvals.mode(profile), "always": always}


def set_mode(request: Request, core: Core) -> Json:
    """Takes `{mode}`, which holds from the next command on."""
    mode = request.field("mode", str)
    if mode not in approvals.MODES:
        raise Invalid(f"`mode` must be one of: {', '.join(approvals.MODES)}.")
    approvals.set_mode(core.profile(request), mode)
    core.changed("config")
    return read_approvals(request, core)


def revoke(request: Request, core: Core) -> Json:
    """Revokes an "always" approval and restarts the gateway, which remembers it. Takes `{force?}` if chats run."""
    profile, digest = core.profile(request), core.use(Masker).digest
    patterns = [
        pattern for pattern in approvals.always_allowed(profile) if digest(pattern)[:16] == request.params["id"]
    ]
    if not patterns:
        raise NotFound("That approval is no longer in config.yaml.")
    running = core.use(Gateways).state(profile)[0] == "up" or profile.host().process.pid()
    if running:
        refuse_while_busy(core, profile, forced(request))
    approvals.revoke(profile, patterns[0])
    core.changed("config")
    if running:
        core.use(Gateways).start(profile, restart=True)
    return read_approvals(request, core)
