"""Binding the addresses that the policy names, now and whenever it changes, and opening the browser."""

from __future__ import annotations

import errno
import logging
import os
import sys
import threading

from ..config import PROGRAM
from ..core import Core
from ..errors import Conflict
from . import names, peer, state
from .devices import Devices
from .password import Password
from .policy import Access

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


def port_refused(port: int, host: str, error: OSError) -> Conflict:
    return Conflict(
        f"Port {port} cannot be used on {host}: {error.strerror}. "
        "Choose another with --port, or stop the program that has it."
    )


class Listening:
    def __init__(self, core: Core) -> None:
        self.problem: str | None = None
        """Why the policy's address is not bound yet."""
        self._core = core
        self._access = core.use(Access)
        self._lock = threading.Lock()
        self._retrying = False

    def start(self) -> None:
        core = self._core
        failed = core.server.listen(self._wanted())
        for host, error in failed.items():
            asked = host in ("127.0.0.1", core.options.host) and error.errno != errno.EADDRNOTAVAIL
            if asked or (host == "::1" and error.errno == errno.EADDRINUSE):
                raise port_refused(core.server.port, host, error)
        self._access.listeners.append(self._follow)
        self._follow()

    def _wanted(self) -> list[str]:
        # Whoever held ::1 would get the browsers that try it first for `localhost`.
        address = self._access.policy.address
        if address in names.EVERYWHERE:
            return ["0.0.0.0", "::" if address == "::" else "::1"]
        return ["127.0.0.1", "::1", *filter(None, [address])]

    def _follow(self) -> None:
        if self._access.policy.remote:
            self._core.use(Devices).end_owner_streams()
        self._bind()
        state.write(self._core.db, "base_url", self._access.base_url())

    def _bind(self) -> None:
        with self._lock:
            server, address = self._core.server, self._access.policy.address
            failed = server.listen(self._wanted())
            if "0.0.0.0" in failed:
                server.listen(["127.0.0.1", "::1"])
            error = failed.get(address)
            problem = f"Cannot listen on {address} yet: {error.strerror}. Hermes UI keeps trying." if error else None
            if problem != self.problem:
                log.warning("%s", problem or "The address to listen on is in order again.")
                self.problem = problem
                self._core.changed("access")
            if problem and not self._retrying:
                self._retrying = True
                self._core.spawn(self._retry)

    def _retry(self) -> None:
        """Tailscale, or the network, often comes up after the server."""
        if not self._core.stopping.wait(RETRY_SECONDS):
            self._retrying = False
            self._bind()


def listen(core: Core) -> None:
    """Bind, or raise with one line that says why not. Then let the owner in."""
    core.use(Listening).start()
    core.spawn(core.use(Password).follow_environment)
    core.spawn(_welcome, core)


def _welcome(core: Core) -> None:
    core.listening.wait()
    access, devices = core.use(Access), core.use(Devices)
    url = f"http://localhost:{core.server.port}"
    # On WSL the browser runs in Windows, and arrives through a relay.
    vouched = peer.can_tell() and not access.policy.remote and "WSL_DISTRO_NAME" not in os.environ
    if not vouched:
        # A link stays out of a service's log. `pair` cannot find the demo's home.
        if sys.stdout.isatty() or core.options.demo_prompts is not None:
            print(f"Sign in within 10 minutes: {devices.link(access.base_url())['url']}", flush=True)
        else:
            print(f"To sign a device in, run `{PROGRAM} pair`.", flush=True)
    # With no display, webbrowser would start a text browser on top of this terminal.
    display = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if core.options.open_browser and display:
        import webbrowser

        webbrowser.open(url if vouched else devices.link(url)["url"])
