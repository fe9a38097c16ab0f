"""The routes that the extension calls, and the guard that admits it to them."""

from __future__ import annotations

import time

from ..access import Access, Codes, Devices, credentials, names
from ..config import PROGRAM
from ..core import Core
from ..errors import Forbidden, Invalid, SignInNeeded
from ..http import Caller, Json, Request, Route
from .relay import SETTING, Link, Relay

MAX_ANSWER = 16 * 1024 * 1024
_MAX_SESSION = 64


def guard(request: Request, core: Core) -> None:
    token = request.headers.get("Authorization", "").partition("Bearer ")[2]
    # Asked first: a code approved between the two questions must not look like one that has expired.
    waiting = core.use(Codes).awaits(token)
    if core.use(Devices).admit(request, [token], extension=True):
        return
    if waiting:
        raise SignInNeeded("Approve this browser's code in Settings > Shared Browser.", "not_approved")
    raise SignInNeeded("This browser is not paired. Pair it in the extension.", "not_paired")


def ask_to_pair(request: Request, core: Core) -> Json:
    """Gives `{code, token, seconds, program}`. The token works once the code is approved. 429 with 3 codes pending,
    or after 10 in 10 minutes."""
    request.json(1024)
    if not core.settings.get(SETTING):
        raise Forbidden("The shared browser is switched off. Switch it on in Settings > Shared Browser first.")
    return {**core.use(Codes).ask(f"{credentials.device_name(request)} (shared browser)"), "program": PROGRAM}


def greet(request: Request, core: Core) -> Json:
    """Gives `{own}`, the UI's addresses, which the extension refuses to use. 401 until its code is approved."""
    request.json()
    core.changed("devices")  # `pair CODE` is another process, which cannot tell the pages
    return {"own": _own_addresses(core)}


def unpair(request: Request, core: Core) -> Json:
    """Revokes the calling extension."""
    devices = core.use(Devices)
    devices.revoke(devices.behind(request), asker=request)
    return {}


def poll(request: Request, core: Core) -> Json:
    """Takes `{session, age, left}`: the period for which it is on, and its seconds gone and to come. Within 20 seconds
    it gives `{own, command?, off?}`: a command's id, or the reason to switch off."""
    since, until = time.time() - request.field("age", float), time.time() + request.field("left", float)
    caller = Link(core.use(Devices).behind(request), _session(request), since, until)
    news = core.use(Relay).poll(caller, request.hung_up)
    return {**news, "own": _own_addresses(core)}


def switch_off(request: Request, core: Core) -> Json:
    """Takes `{session}`, which has ended in the browser."""
    core.use(Relay).end("Switched off.", _session(request))
    return {}


def take(request: Request, core: Core) -> Json:
    """Gives a command, `{action, ...}`: once, and only while the agent waits for it."""
    request.json()
    return core.use(Relay).take(core.use(Devices).behind(request), request.params["id"])


def answer(request: Request, core: Core) -> Json:
    """Takes a command's `{result}` or `{error}`."""
    request.json(MAX_ANSWER)
    error = request.optional("error", str)
    outcome = {"error": error} if error else {"result": request.field("result", dict)}
    core.use(Relay).answer(core.use(Devices).behind(request), request.params["id"], outcome)
    return {}


def _session(request: Request) -> str:
    session = request.field("session", str)
    if not 0 < len(session) <= _MAX_SESSION:
        raise Invalid(f"`session` must have 1 to {_MAX_SESSION} characters.")
    return session


def _own_addresses(core: Core) -> list[str]:
    """Where this server may be reached: directly, or through a proxy on a default port."""
    policy, port = core.use(Access).policy, core.server.port
    hosts = [names.bracketed(name) for name in policy.hosts]
    direct = [f"http://{host}:{port}" for host in ("localhost", *hosts)]
    return [*direct, *(f"https://{host}" for host in hosts), *filter(None, [policy.public_url])]


ROUTES = [
    Route("POST", "/api/extension/pair", ask_to_pair, Caller.PUBLIC),
    Route("POST", "/api/extension/hello", greet, Caller.EXTENSION),
    Route("POST", "/api/extension/poll", poll, Caller.EXTENSION),
    Route("POST", "/api/extension/commands/{id}", take, Caller.EXTENSION),
    Route("POST", "/api/extension/commands/{id}/answer", answer, Caller.EXTENSION),
    Route("POST", "/api/extension/off", switch_off, Caller.EXTENSION),
    Route("POST", "/api/extension/unpair", unpair, Caller.EXTENSION),
]
