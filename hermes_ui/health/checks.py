"""Each check says what is so, and when that is bad, why and how to mend it."""

from __future__ import annotations

import shutil
import time
from typing import Literal, NamedTuple

from .. import __version__, mcp
from ..core import Core
from ..errors import ApiError
from ..gateway import Gateways
from ..hermes import Profile, config_rules, model_choice, vitals
from ..providers import Catalog
from ..store import set_aside

LOW_DISK = 2 * 10**9
FULL_DISK = 200 * 10**6


class Check(NamedTuple):
    state: Literal["ok", "warn", "bad"]
    detail: str
    fix: str | None = None
    """A name that the page has a button for: an action, or the screen where it is mended."""
    time: float | None = None


def ui(core: Core, profile: Profile) -> Check:
    core.db.one("SELECT 1 FROM settings")
    if damaged := set_aside(core.db.path):
        return Check("warn", f"A damaged database was set aside as {damaged[-1]}. Delete it to clear this.")
    return Check("ok", f"Version {__version__}.")


def gateway(core: Core, profile: Profile) -> Check:
    state, message = core.use(Gateways).state(profile)
    if state == "up":
        return Check("ok", f"Connected to Hermes at {profile.gateway.endpoint().url}.")
    if state == "starting":
        return Check("warn", message)
    return Check("bad", message, {"down": "start", "api_off": "api_on", "refused": "restart"}.get(state, "install"))


def version(core: Core, profile: Profile) -> Check | None:
    found = vitals.version(profile)
    if found is None:
        return None
    if vitals.too_old(found):
        named = f"Hermes {found}" if found else "This Hermes"
        return Check("bad", f"{named} is too old. Hermes UI needs {vitals.OLDEST} or later.", "update")
    return Check("ok", f"Hermes {found}.")


def heartbeat(core: Core, profile: Profile) -> Check | None:
    beat = vitals.heartbeat(profile)
    if not beat:
        return None
    if time.time() - beat.time > vitals.STALE_SECONDS:
        return Check("bad", "The gateway's process is there, but its main loop has stalled.", "restart", beat.time)
    return Check("ok", "The gateway's main loop is running.", None, beat.time)


def config(core: Core, profile: Profile) -> Check:
    if problem := config_rules.problem(profile):
        return Check("bad", problem, "config" if profile.install.find() else "install")
    if config_rules.has_null_summary_url(profile):
        cause = "`compression.summary_base_url` is null. Hermes has retired it in favour of `auxiliary.compression`."
        return Check("bad", cause, "summary_url")
    return Check("ok", "config.yaml is valid.")


def model(core: Core, profile: Profile) -> Check | None:
    if profile.config.problem():
        return None
    if not profile.model():
        return Check("bad", "No default model is set.", "providers")
    core.use(Catalog).refresh()
    known = core.use(Catalog).of(profile, wait=False)
    name = model_choice.default_provider(profile, known)
    provider = next((provider for provider in known if provider.id == name), None)
    if not provider:
        if name.startswith("custom:"):
            return Check("bad", f"The default model's endpoint, {name}, is not in config.yaml.", "providers")
        return Check("ok", f"{profile.model()}, provider {name}.")
    if provider.problem:
        return Check("bad", f"{provider.name} refused the last request: {provider.problem}", "providers")
    if not provider.sources and provider.method in ("key", "sign_in"):
        return Check("bad", f"{profile.model()} runs on {provider.name}, which is not connected.", "providers")
    return Check("ok", f"{profile.model()}, provider {provider.name}.")


def history(core: Core, profile: Profile) -> Check:
    try:
        profile.state.columns("sessions")
    except ApiError as error:
        return Check("bad", error.message, "terminal")
    return Check("ok", "state.db can be read." if profile.state.path.exists() else "There are no chats yet.")


def web(core: Core, profile: Profile) -> Check:
    found = mcp.web_extract(core, profile)
    label = {"scrapling": "Scrapling Active. ", "fallback": "Hermes Fallback. "}.get(found["state"], "")
    works = found["state"] != "off" and found["ready"] is not False
    return Check("ok" if works else "warn", label + found["detail"], None if works else "mcp")


def disk(core: Core, profile: Profile) -> Check:
    space = shutil.disk_usage(profile.home)
    free = f"{space.free / 10**9:.1f} GB of {space.total / 10**9:.0f} GB is free."
    if space.free < LOW_DISK:
        cause = f"{free} Hermes cannot save chats on a full disk: delete old logs and backups in {profile.home}."
        return Check("bad" if space.free < FULL_DISK else "warn", cause, "terminal")
    return Check("ok", free)


CHECKS = (ui, gateway, heartbeat, version, config, model, history, web, disk)
