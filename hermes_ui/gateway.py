"""Whether Hermes can be reached, and the one button that mends it."""

from __future__ import annotations

import threading
import time
from typing import Callable

from .core import Core, Feature
from .errors import ApiError, Conflict, Upstream
from .hermes import Profile, serving
from .hermes.gateway import GatewayDown
from .hermes.process import lacks_aiohttp, plugins_lost
from .http import Json, Request, Route
from .store import file_stamp

START_SECONDS = 120
LAUNCHES = 3
STARTING = "The Hermes gateway is starting."


class Gateways:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._starting: set[str] = set()
        self._lock = threading.Lock()
        self.guards: list[Callable[[Profile], object]] = []
        """Called with a profile before its gateway is started here. One raises an ApiError to refuse."""

    def starting(self, profile: Profile) -> bool:
        """Whether the gateway that serves `profile` is being started or restarted here."""
        return bool(self._starting) and profile.host().name in self._starting

    def state(self, profile: Profile) -> tuple[str, str]:
        """`up`, or what is wrong; and the same in words."""
        return ("starting", STARTING) if self.starting(profile) else _probe(profile)

    def start(self, profile: Profile, restart: bool = False) -> None:
        """Turn the API on and start the gateway that serves `profile`, or restart it. Returns once it answers."""
        host = profile.host()
        with self._lock:
            serving.admit(profile)
            if not restart and _answers(profile):
                return
            if self._core.options.gateway_url and not host.process.pid():
                raise Conflict(
                    f"The gateway at {self._core.options.gateway_url} was named with --hermes. Start it where it runs."
                )
            for guard in self.guards:
                guard(host)
            host.install.command()
            self._starting.add(host.name)
            self._core.changed("gateway", "agents")
            try:
                serving.prepare(profile, self._core.hermes)
                for _ in range(LAUNCHES):
                    host.process.stop()
                    lost = plugins_lost(host.home)
                    self._launch(host)
                    if plugins_lost(host.home) <= lost:
                        break
                serving.admit(profile)
            finally:
                self._starting.discard(host.name)
                self._core.changed("gateway", "chat", "agents", "messaging")

    def stop(self, profile: Profile) -> None:
        """Stop the gateway that serves `profile`."""
        with self._lock:
            profile.host().process.stop()
        self._core.changed("gateway", "chat", "agents", "messaging")

    def _launch(self, host: Profile) -> None:
        child = host.process.start()
        deadline = time.monotonic() + START_SECONDS
        while not _answers(host):
            output = host.process.output_file.read_text("utf-8", "replace") if child else ""
            if lacks_aiohttp(output):
                raise Upstream(
                    "Hermes's API needs the aiohttp package. "
                    "Run `pip install aiohttp` in Hermes's environment, then try again."
                )
            if (child and child.poll() is not None) or time.monotonic() > deadline:
                said = self._core.hermes.redact(output).strip()[-600:]
                raise Upstream(f"The gateway did not come up. {said or 'Its log says why.'}")
            time.sleep(0.2)


def _answers(profile: Profile) -> bool:
    try:
        profile.gateway.check()
    except ApiError:
        return False
    return True


def _probe(profile: Profile) -> tuple[str, str]:
    try:
        profile.gateway.check()
    except GatewayDown:
        host = profile.host()
        if host.process.pid():
            return "api_off", "The Hermes gateway is running, but its API is off."
        if not profile.install.find():
            return (
                "missing",
                "The gateway is not running, and the `hermes` command was not found. Install Hermes Agent first.",
            )
        if len(host.api_setting("key")) < serving.MIN_KEY:
            return "down", "The Hermes gateway is not running, and its API is off."
        return "down", "The Hermes gateway is not running."
    except ApiError as error:
        return "refused", error.message
    return "up", "Connected to Hermes."


def status(request: Request, core: Core) -> Json:
    """Gives `{state, message, version, model, demo}`. `state` is `up`, `down`, `api_off`, `refused`, `missing` or
    `starting`.
    """
    profile, gateways = core.profile(request), core.use(Gateways)
    core.watch(
        "gateway",
        lambda: (gateways.state(profile), file_stamp(profile.config.path)),
        profile.name,
        every=2,
    )
    state, message = gateways.state(profile)
    prompts = core.options.demo_prompts
    return {
        "state": state,
        "message": message,
        "version": profile.gateway.abilities().version if state == "up" else None,
        "model": profile.model(),
        "demo": None if prompts is None else {"prompts": prompts},
    }


def start(request: Request, core: Core) -> Json:
    """Turns the API on and starts the gateway, unless it is up. Gives its status once it answers."""
    core.use(Gateways).start(core.profile(request))
    return status(request, core)


def restart(request: Request, core: Core) -> Json:
    """Restarts the gateway, which interrupts running replies. Gives its status once it answers."""
    core.use(Gateways).start(core.profile(request), restart=True)
    return status(request, core)


def _warm_up(core: Core) -> None:
    """Reading config.yaml starts a second Python: do it before the first page asks."""
    core.listening.wait()
    core.hermes.default.model()


FEATURE = Feature(
    routes=[
        Route("GET", "/api/gateway", status),
        Route("POST", "/api/gateway/start", start),
        Route("POST", "/api/gateway/restart", restart),
    ],
    start=lambda core: core.spawn(_warm_up, core),
)
