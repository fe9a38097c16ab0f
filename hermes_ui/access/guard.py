"""The one check that every request passes before its handler runs."""

from __future__ import annotations

import re

from ..config import PROGRAM
from ..core import Core
from ..errors import Forbidden, SignInNeeded
from ..http import Caller, Request
from . import credentials, names, peer
from .devices import Devices
from .policy import Access, Policy

FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "x-client-ip", "true-client-ip", "via", "cf-", "tailscale-")
"""How the headers that proxies add begin."""
EXTENSION_ROUTES = "/api/extension/"


def guard(request: Request, caller: Caller, core: Core) -> None:
    """Raise unless the request is to one of our names, from our own page or from no page, and by the route's caller."""
    policy = core.use(Access).policy
    _check_host(request, policy)
    if caller is Caller.DEVICE or (request.path.startswith("/api/") and not _is_extension_at_home(request)):
        _check_origin(request, policy)
    if caller is Caller.PUBLIC:
        return
    if caller is Caller.DEVICE:
        _check_device(request, core)
    else:
        _check_other(request, caller, core)
    core.server.vouch(request)


def _check_host(request: Request, policy: Policy) -> None:
    hosts = request.headers.get_all("Host", [])
    name = names.split(hosts[0])[0] if len(hosts) == 1 else ""
    if not policy.answers_to(name):
        shown = name[:255] or "NAME"
        raise Forbidden(
            f"Hermes UI does not answer to this host name. If it is yours, start with `--allow-host {shown}`, "
            "or add it to the `allowed_hosts` setting in Settings > Remote Access.",
            "host",
        )


def _is_extension_at_home(request: Request) -> bool:
    """No web page can send this Origin, and these routes trust no cookie and no OS account."""
    origin = request.headers.get("Origin", "")
    return request.path.startswith(EXTENSION_ROUTES) and bool(re.fullmatch(r"chrome-extension://[a-p]{32}", origin))


def _check_origin(request: Request, policy: Policy) -> None:
    headers = request.headers
    site = headers.get("Sec-Fetch-Site")
    # Over plain HTTP a browser sends no Sec-Fetch-Site, and with a read no Origin either.
    source = headers.get("Origin", None if site else headers.get("Referer"))
    if site in (None, "none", "same-origin") and (source is None or _is_ours(source, request, policy)):
        return
    raise Forbidden(
        "This request came from another site. If that site is your own proxy, have it pass on the Host header, "
        "or put its address in the `public_url` setting in Settings > Remote Access, and its name in `--allow-host`.",
        "origin",
    )


def _is_ours(source: str, request: Request, policy: Policy) -> bool:
    origin = names.origin(source)
    if not origin:
        return False
    direct = names.origin(f"{origin.partition(':')[0]}://{request.headers['Host']}")
    if origin in (direct, names.origin(policy.public_url)):
        return True
    # A proxy may rewrite Host or drop its port. The browser's word is then enough, for a name that the owner gave.
    return request.headers.get("Sec-Fetch-Site") == "same-origin" and names.name_in(origin) in policy.hosts


def _check_device(request: Request, core: Core) -> None:
    devices, access = core.use(Devices), core.use(Access)
    if devices.admit(request, credentials.tokens(request, devices.cookie)):
        return
    forwarded = any(name.lower().startswith(FORWARDING) for name in request.headers)
    if not access.policy.remote and not forwarded and peer.is_owner(request.connection):
        devices.admit_owner(request)
        if not access.policy.remote:  # had it changed meanwhile, nothing would end this request
            return
    raise SignInNeeded(f"Sign in first. `{PROGRAM} pair` prints a link; a script sends `Authorization: Bearer`.")


def _check_other(request: Request, caller: Caller, core: Core) -> None:
    for feature in core.features.values():
        if caller in feature.guards:
            feature.guards[caller](request, core)
            return
    raise Forbidden(f"Nothing here issues {caller.value} tokens, so this route is closed.")
