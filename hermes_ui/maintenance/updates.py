"""Whether newer versions exist, and installing them."""

from __future__ import annotations

import platform
import sys
import time
from pathlib import Path

from .. import __version__
from ..clock import within
from ..core import Core
from ..errors import ApiError, Conflict, Upstream
from ..hermes import updating, vitals
from ..http import Json, Request
from ..jobs import Job, Jobs
from . import upgrading
from .checkout import Checkout
from .restarts import forced, refuse_while_busy, restart_gateway_in, restart_server_in

ROOT = Path(__file__).resolve().parents[2]
CHECK_EVERY = 24 * 3600
CHECK_DELAY = 30
"""So that the check takes nothing from the page's first moments."""
UPDATE_SECONDS = 1800


class Updates:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._checked = 0.0
        self.ui = Checkout(ROOT, core.options.env)
        self.found: dict[str, Json] = {"ui": {}, "hermes": {}}
        """For each, `available` or an `error`; neither before a check."""

    def available(self) -> bool:
        """Also starts the day's check, unless Hermes's own `updates.check` is off."""
        if updating.checks_wanted(self._core.hermes.default) and not within(self._checked, CHECK_EVERY):
            self._checked = time.time()
            self._core.spawn(self._check_soon)
        return any(found.get("available") for found in self.found.values())

    def _check_soon(self) -> None:
        if not self._core.stopping.wait(CHECK_DELAY):
            self.check()

    def check(self) -> None:
        self._checked = time.time()
        for name, behind in (("ui", self._ui_behind), ("hermes", self._hermes_behind)):
            try:
                self.found[name] = {"available": behind() != 0}
            except ApiError as error:
                self.found[name] = {"error": self._core.hermes.redact(error.message)}
        self._core.changed("about", "status")

    def _ui_behind(self) -> int:
        self.require_checkout()
        return self.ui.behind()

    def _hermes_behind(self) -> int:
        return updating.behind(self._core.hermes.default)

    def require_checkout(self) -> None:
        if not self.ui.exists:
            raise Conflict(upgrading.advice(ROOT))

    def update_ui(self, job: Job) -> None:
        before = self.ui.git("rev-parse", "HEAD")
        if not self.ui.behind(job):
            self.found["ui"] = {"available": False}
            self._core.changed("about", "status")
            return job.write("Hermes UI is up to date.\n")
        self.ui.require_clean()
        self.ui.git("merge", "--ff-only", "@{upstream}", job=job)
        try:
            if job.run([sys.executable, ROOT / "serve_lite.py", "--version"], self._core.options.env, 60).status:
                raise Upstream("The new version does not start here, so the old one was put back.")
        except ApiError:
            self.ui.git("reset", "--keep", before)
            raise
        return restart_server_in(job, self._core)

    def update_hermes(self, job: Job) -> None:
        profile = self._core.hermes.default
        checkout = Checkout(updating.source_folder(profile), profile.install.env)
        if checkout.exists:
            checkout.require_clean()
        was_running = profile.process.pid()
        if job.run(updating.command(profile), profile.install.env, UPDATE_SECONDS).status:
            raise Upstream("`hermes update` failed. Its output says why.")
        self.found["hermes"] = {}
        if was_running:
            restart_gateway_in(job, self._core, profile)
        self._core.changed("about", "status")


def about(request: Request, core: Core) -> Json:
    """Gives `{ui, hermes}`, each with its `version`, `path` and last update check; `started`, `python`, `system`.
    Unless the UI is a git checkout, `ui.upgrade` says how to upgrade it."""
    profile, updates = core.profile(request), core.use(Updates)
    found, upgrade = updates.found, {} if updates.ui.exists else {"upgrade": upgrading.advice(ROOT)}
    return {
        "ui": {"version": __version__, "path": str(ROOT), **found["ui"], **upgrade},
        "hermes": {"version": vitals.version(profile), "path": str(profile.home), **found["hermes"]},
        "started": core.started,
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.release()}",
    }


def check(request: Request, core: Core) -> Json:
    """Looks for updates now. Gives the same as `GET /api/about`."""
    core.use(Updates).check()
    return about(request, core)


def _refuse_in_demo(core: Core) -> None:
    if core.options.demo_prompts is not None:
        raise Conflict("The demo changes nothing outside its throwaway folder. Start without --demo to update.")


def update_ui(request: Request, core: Core) -> Json:
    """Fast-forwards Hermes UI's checkout and restarts it. Takes `{force?}`; gives `{job}`. 409 if it is dirty."""
    updates, force = core.use(Updates), forced(request)
    _refuse_in_demo(core)
    updates.require_checkout()
    updates.ui.require_clean()
    refuse_while_busy(core, None, force)
    return {"job": core.use(Jobs).start("Update Hermes UI", updates.update_ui).id}


def update_hermes(request: Request, core: Core) -> Json:
    """Runs `hermes update`, unless its checkout is dirty, and restarts the gateway. Takes `{force?}`; gives `{job}`."""
    force = forced(request)
    _refuse_in_demo(core)
    core.hermes.install.command()
    refuse_while_busy(core, core.hermes.default, force)
    return {"job": core.use(Jobs).start("Update Hermes", core.use(Updates).update_hermes).id}
