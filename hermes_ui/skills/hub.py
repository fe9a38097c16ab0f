"""The routes of the skills hub."""

from __future__ import annotations

import re

from ..core import Core
from ..errors import Conflict, Invalid, Upstream
from ..hermes import skill_hub
from ..hermes.skills import hub_installs
from ..http import Json, Request
from ..jobs import Job, Jobs
from .catalog import Catalog


def search(request: Request, core: Core) -> Json:
    """Takes `q`. Gives the hub's `{skills: [{name, identifier, description, source, trust_level, installed}]}`."""
    profile, query = core.profile(request), request.arg("q")[:200]
    found = skill_hub.search(profile, query)
    installed = {entry.get("identifier") for folder, entry in hub_installs(profile).items() if folder.exists()}
    return {"skills": [{**skill, "installed": skill["identifier"] in installed} for skill in found]}


def install(request: Request, core: Core) -> Json:
    """Takes `{identifier}`: a hub identifier, or the URL of a SKILL.md. Gives `{job}`, to follow under `api/jobs`."""
    profile, identifier = core.profile(request), request.field("identifier", str).strip()
    if not re.fullmatch(r"[\w@][^\s\x00-\x1f]{0,499}", identifier):
        raise Invalid("Give a hub identifier such as owner/repository/skill, or the URL of a SKILL.md.")
    earlier = {
        folder: entry for folder, entry in hub_installs(profile).items() if entry.get("identifier") == identifier
    }
    if any(folder.exists() for folder in earlier):
        raise Conflict("That skill is installed already.", "exists")

    def work(job: Job) -> None:
        env = profile.install.env
        for entry in earlier.values():  # deleted since, but the hub still counts it as installed
            job.run(skill_hub.uninstall_command(profile, entry["name"]), env, stdin="y\n")
        before = hub_installs(profile)
        job.run(skill_hub.install_command(profile, identifier), env)
        if hub_installs(profile) == before:
            raise Upstream("Hermes did not install the skill. Its output says why.")
        core.use(Catalog).note_change(profile)

    title = f"Install {core.hermes.redact(identifier)} for {profile.name}"
    return {"job": core.use(Jobs).start(title, work).id}
