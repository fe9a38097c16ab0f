"""The routes of the four steps."""

from __future__ import annotations

import os
from pathlib import Path

from ..agents import STARTERS
from ..core import Core
from ..errors import Conflict, Invalid, NotFound, Unavailable, Upstream
from ..gateway import Gateways
from ..hermes import model_choice, onboarding
from ..http import Json, Request, Route
from ..jobs import Job
from ..providers import Catalog, trial_reply
from ..store import file_stamp
from .progress import Setup

LONG_SECONDS = 3600


def overview(request: Request, core: Core) -> Json:
    """Gives `{steps: [{id, done, job}], command, source, migrated}`. The step `migrate` is there only if `source`, an
    OpenClaw folder, is."""
    setup, hermes = core.use(Setup), core.hermes

    def stamp() -> object:
        files = file_stamp(hermes.default.config.path, hermes.home / "profiles")
        found = (hermes.install.find(), onboarding.claw_folder(core.options.user_home))
        return files, found, list(map(setup.running, setup.slots)), onboarding.has_replied(hermes.default)

    core.watch("setup", stamp, every=2)
    source = onboarding.claw_folder(core.options.user_home)
    done = {
        "install": bool(hermes.install.find()) and not setup.running("install"),
        **({"migrate": setup.migrated() or setup.outcome("migrate") == "skipped"} if source else {}),
        "provider": setup.answers(),
        "team": all(hermes.has(persona.name) for persona in STARTERS),
    }
    return {
        "steps": [{"id": step, "done": done[step], "job": setup.running(step)} for step in done],
        "command": onboarding.INSTALL,
        "source": source and str(source),
        "migrated": setup.migrated(),
    }


def install(request: Request, core: Core) -> Json:
    """Runs Hermes's official installer. Gives `{job}`."""
    hermes, setup = core.hermes, core.use(Setup)
    if os.name == "nt":
        raise Unavailable("The installer needs Linux, macOS or WSL. Run Hermes UI there.")
    if hermes.install.find() and not setup.slots["install"].last:
        raise Conflict("Hermes is installed already. Update it in Settings.")

    def work(job: Job) -> None:
        command = ["bash", "-o", "pipefail", "-c", onboarding.INSTALL]
        status = job.run(command, hermes.install.env, LONG_SECONDS, cwd=core.options.user_home).status
        core.changed("gateway", "providers", "agents")
        if status or not hermes.install.find():
            ending = f"failed with status {status}" if status else "ended, but there is no `hermes` command"
            raise Upstream(f"The installer {ending}. Its output says why; or run the command in a terminal.")
        if job.run(onboarding.trial_command(hermes.default), hermes.install.env, 120).status:
            raise Upstream("Hermes was installed, but does not start. Its output says why.")

    return setup.start("install", "Install Hermes", work)


def _source(core: Core) -> Path:
    source = onboarding.claw_folder(core.options.user_home)
    if not source:
        raise NotFound("There is no ~/.openclaw, ~/.clawdbot or ~/.moltbot to migrate from.")
    return source


def migrate(request: Request, core: Core) -> Json:
    """Takes `{action, keys?, overwrite?}`; `action` is `preview`, `run`, `cleanup` or `skip`. Gives `{job}`."""
    setup, profile, source = core.use(Setup), core.hermes.default, _source(core)
    action, env = request.field("action", str), profile.install.env
    keys, overwrite = (bool(request.optional(name, bool)) for name in ("keys", "overwrite"))
    profile.install.command()

    def carry(job: Job) -> None:
        preview = action == "preview"
        if not preview:
            setup.note("migrate", "done" if setup.migrated() else "failed")
        done = job.run(onboarding.migrate_command(profile, source, preview, keys, overwrite), env, LONG_SECONDS)
        onboarding.check_migration(done.output, preview)
        if not preview:
            setup.note("migrate", "done")
            core.changed("providers", "agents", "skills", "memory")

    def clean(job: Job) -> None:
        onboarding.check_stopped(job.run(onboarding.cleanup_command(profile, source, preview=True), env).output)
        job.run(onboarding.cleanup_command(profile, source, preview=False), env)
        if source.exists():
            raise Upstream(f"{source} is still there. The output says why.")

    if action == "skip":
        setup.note("migrate", "done" if setup.migrated() else "skipped")
        return {"job": None}
    if action in ("preview", "run"):
        return setup.start("migrate", "Preview the import" if action == "preview" else "Import from OpenClaw", carry)
    if action != "cleanup":
        raise Invalid("`action` must be preview, run, cleanup or skip.")
    if not setup.migrated():
        raise Conflict("Import from OpenClaw first. Its folder is archived only after that has worked.")
    return setup.start("migrate", "Archive the OpenClaw folder", clean)


def reply(request: Request, core: Core) -> Json:
    """Sends the default model one short message, then starts the gateway. Gives `{reply, seconds}`."""
    profile, catalog = core.hermes.default, core.use(Catalog)
    known, model = catalog.of(profile), profile.model()
    chosen = model_choice.default_provider(profile, known)
    provider = next((one for one in known if one.id == chosen or (chosen == "auto" and one.sources)), None)
    if not model or not provider:
        raise Conflict("Connect a provider, and choose one of its models as the default.")
    answer = trial_reply(core, profile, provider, model)
    core.use(Gateways).start(profile)
    core.use(Setup).note("provider", model)
    return answer


ROUTES = [
    Route("GET", "/api/setup", overview),
    Route("POST", "/api/setup/install", install),
    Route("POST", "/api/setup/migrate", migrate),
    Route("POST", "/api/setup/reply", reply),
]
