"""From Tailscale's state to a working address, in one step."""

from __future__ import annotations

import threading
import time
from dataclasses import asdict

from ..access import names
from ..core import Core
from ..errors import Conflict, Invalid
from ..http import Json, Request, Route
from .tailscale import Status, Tailscale

MODES = ("address", "serve", "off")
CHECK_SECONDS, WATCH_SECONDS = 2, 600


class Guide:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._changing = threading.Lock()
        self._watching = threading.Lock()

    def view(self) -> Json:
        status = self._tailscale().status()
        if not (status.https and status.phones) and self._watching.acquire(blocking=False):
            self._core.spawn(self._watch, status)
        return {**asdict(status), "mode": self._mode(status)}

    def switch(self, mode: str) -> None:
        with self._changing:
            core, tailscale = self._core, self._tailscale()
            status, port = tailscale.status(), core.server.port
            if status.state != "running":
                raise Conflict("Tailscale is not running on this machine. Start it with `tailscale up`.")
            before, address, url = self._mode(status), core.settings.get("listen_address"), ""
            if address == status.address:  # any other is the user's own, and stays
                address = ""
            own = [name for name in (status.name, status.name.partition(".")[0]) if name]
            hosts = [name for name in core.settings.get("allowed_hosts") if name not in own]
            if mode == "address":
                if core.options.host not in (None, status.address, *names.EVERYWHERE):
                    raise Conflict("`--host` decides where Hermes UI listens. Start without it, or use HTTPS.")
                address, hosts = status.address if status.interface else "", hosts + own
                url = f"http://{names.bracketed(status.address)}:{port}"
            elif mode == "serve":
                if not status.https:
                    raise Conflict("Turn on MagicDNS and HTTPS certificates in Tailscale's admin console, under DNS.")
                url = f"https://{status.name}:{tailscale.serve(status.name, port)}"
            elif not before:
                return
            if before == "serve" and mode != "serve":
                tailscale.stop_serving(status.name, port)
            core.settings.update({"listen_address": address, "allowed_hosts": hosts, "public_url": url})
        core.changed("tailscale")

    def _tailscale(self) -> Tailscale:
        return Tailscale(self._core.options.env)

    def _mode(self, status: Status) -> str | None:
        url = self._core.settings.get("public_url")
        if url.startswith("https:"):
            return "serve" if names.name_in(url) == status.name else None
        return "address" if url and names.name_in(url) == status.address else None

    def _watch(self, shown: Status) -> None:
        """The user is probably setting up what is missing. Tailscale gives no notice, so ask it for a while."""
        deadline, changed = time.monotonic() + WATCH_SECONDS, False
        try:
            while not changed and time.monotonic() < deadline and not self._core.stopping.wait(CHECK_SECONDS):
                changed = self._tailscale().status() != shown
        finally:
            self._watching.release()
        if changed:
            self._core.changed("tailscale")


def read(request: Request, core: Core) -> Json:
    """Gives `{state, detail, address, name, https, phones, mode}`, from `tailscale status`."""
    return core.use(Guide).view()


def switch(request: Request, core: Core) -> Json:
    """Takes `{mode}`: `address` listens on the Tailscale address, `serve` sets up HTTPS, `off` undoes either."""
    mode = request.field("mode", str)
    if mode not in MODES:
        raise Invalid(f"`mode` must be one of {', '.join(MODES)}.")
    core.use(Guide).switch(mode)
    return core.use(Guide).view()


ROUTES = [Route("GET", "/api/tailscale", read), Route("POST", "/api/tailscale", switch)]
