"""Signing in and out, and managing who can."""

from __future__ import annotations

from ..config import PROGRAM
from ..core import Core
from ..errors import Invalid, NotFound
from ..http import Caller, Json, Reply, Request, Route, json_reply
from . import credentials, names, qr
from .devices import OWNER, Devices
from .listening import Listening
from .password import Password
from .policy import Access

MAX_LOGIN = 8192
MAX_NAME = 80


def ways_in(request: Request, core: Core) -> Json:
    """Gives `{password, program}`: whether a password is set, and the command that runs this copy."""
    return {"password": bool(core.use(Password).source), "program": PROGRAM}


def login(request: Request, core: Core) -> Reply:
    """Takes `{password}`, or the `{code}` of a one-time link, and sets the device cookie."""
    request.json(MAX_LOGIN)
    code = request.optional("code", str)
    if code is not None:
        return _sign_in(request, core, "link", core.use(Devices).spend(code))
    core.use(Password).check(request.field("password", str))
    return _sign_in(request, core, "password")


def remember(request: Request, core: Core) -> Reply | Json:
    """Sets a device cookie for a browser that the OS vouches for, so that remote mode will not lock it out."""
    device = core.use(Devices).behind(request)
    return _sign_in(request, core, "local") if device == OWNER else {"id": device}


def _sign_in(request: Request, core: Core, kind: str, device: str = "") -> Reply:
    devices = core.use(Devices)
    device, token = devices.add(credentials.device_name(request), kind, device)
    return json_reply({"id": device}, headers=credentials.set_cookie(request, devices.cookie, token))


def logout(request: Request, core: Core) -> Reply:
    """Revokes the calling device and removes its cookie."""
    devices = core.use(Devices)
    devices.revoke(devices.behind(request), asker=request)
    return json_reply({}, headers=credentials.set_cookie(request, devices.cookie, ""))


def status(request: Request, core: Core) -> Json:
    """Gives `{remote, base_url, local_only, listening, problem, password, flags, program}`: the rules in force."""
    access = core.use(Access)
    return {
        "remote": access.policy.remote,
        "base_url": access.base_url(),
        "local_only": names.name_in(access.base_url()) in names.LOCAL,
        "program": PROGRAM,
        "listening": core.server.hosts,
        "problem": core.use(Listening).problem,
        "password": core.use(Password).source,
        "flags": {"host": core.options.host, "allow_hosts": core.options.allow_hosts},
    }


def set_password(request: Request, core: Core) -> Json:
    """Takes `{password}`; an empty one removes it. Other devices that came in by password are signed out."""
    core.use(Password).set(request.field("password", str))
    core.use(Devices).revoke(kind="password", asker=request)
    core.use(Access).refresh()
    core.changed("access")
    return status(request, core)


def new_link(request: Request, core: Core) -> Json:
    """Gives `{id, url, seconds, qr}`: a link that signs one device in within 10 minutes, and its QR code's rows."""
    access, page = core.use(Access), request.headers.get("Referer", "").partition("?")[0]
    # Behind a proxy, only the page knows the scheme and the prefix.
    known = not access.policy.public_url and names.name_in(page) not in ("", *names.LOCAL)
    link = core.use(Devices).link(page.rpartition("/")[0] if known and page.count("/") > 2 else access.base_url())
    return {**link, "qr": qr.encode(link["url"])}


def list_devices(request: Request, core: Core) -> Json:
    """Gives `{devices: [{id, name, kind, created, last_seen, current}]}`."""
    devices = core.use(Devices)
    return {"devices": [{**device, "current": device["id"] == devices.behind(request)} for device in devices.all()]}


def new_token(request: Request, core: Core) -> Json:
    """Takes `{name}`. Gives `{id, token}`: a bearer token for a script, shown this once."""
    name = " ".join(request.field("name", str).split())
    if not 0 < len(name) <= MAX_NAME:
        raise Invalid(f"Give the token a name of 1 to {MAX_NAME} characters.")
    device, token = core.use(Devices).add(name, "token")
    return {"id": device, "token": token}


def revoke(request: Request, core: Core) -> Json:
    """Revokes a device or token, and ends its open streams."""
    if not core.use(Devices).revoke(request.params["id"], asker=request):
        raise NotFound("There is no such device. It may have been revoked already.")
    return {"revoked": 1}


def revoke_all(request: Request, core: Core) -> Json:
    """Revokes every other device, token and unused link. Gives `{revoked}`."""
    devices = core.use(Devices)
    devices.void_links()
    return {"revoked": devices.revoke(asker=request)}


ROUTES = [
    Route("GET", "/api/login", ways_in, Caller.PUBLIC),
    Route("POST", "/api/login", login, Caller.PUBLIC),
    Route("POST", "/api/remember", remember),
    Route("POST", "/api/logout", logout),
    Route("GET", "/api/access", status),
    Route("PUT", "/api/access/password", set_password),
    Route("POST", "/api/access/links", new_link),
    Route("GET", "/api/devices", list_devices),
    Route("POST", "/api/devices", new_token),
    Route("DELETE", "/api/devices", revoke_all),
    Route("DELETE", "/api/devices/{id}", revoke),
]
