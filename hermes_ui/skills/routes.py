"""The routes of the Skills screen."""

from __future__ import annotations

from typing import Any, Callable

from ..core import Core
from ..errors import Conflict, Invalid
from ..hermes import skills as files
from ..http import Json, Reply, Request, Route, file_reply, json_reply
from ..paths import MAX_EDITED, check_version, regular, version_of
from ..store import file_stamp, write_atomic
from . import hub
from .catalog import Catalog, Skill
from .editing import check_main_text, create_skill, delete_skill, file_names, file_of, refuse_plugin
from .trash import Trash

ORDERS: dict[str, Callable[[Skill], Any]] = {
    "name": lambda skill: skill.name.casefold(),
    "newest": lambda skill: -skill.modified,
    "oldest": lambda skill: skill.modified,
}


def _skill(request: Request, core: Core) -> Skill:
    return core.use(Catalog).get(core.profile(request), request.params["id"])


def _matches(skill: Skill, words: list[str]) -> bool:
    header = skill.header
    text = " ".join([skill.name, skill.category, skill.source, header.description, *header.tags, *header.triggers])
    return all(word in text.casefold() for word in words)


def listing(request: Request, core: Core) -> Json:
    """Takes `q` and `sort` (`name`, `newest`, `oldest`). Gives `{skills: [{id, name, command, description, tags,
    triggers, category, source, enabled, modified, problem, by_hermes}], restart_needed}`."""
    profile, catalog, order = core.profile(request), core.use(Catalog), request.query.get("sort") or "name"
    if order not in ORDERS:
        raise Invalid(f"`sort` must be one of {', '.join(ORDERS)}.")
    catalog.watch(profile)
    words = request.query.get("q", "").casefold().split()
    skills = sorted((skill for skill in catalog.all(profile) if not words or _matches(skill, words)), key=ORDERS[order])
    return {"skills": catalog.views(profile, skills), "restart_needed": catalog.restart_needed(profile)}


def create(request: Request, core: Core) -> Json:
    """Takes `{name, description, instructions, category?, tags?, triggers?}`. Gives the new skill."""
    profile = core.profile(request)
    skill = create_skill(
        core,
        profile,
        request.field("name", str).strip(),
        request.field("description", str),
        request.field("instructions", str),
        (request.optional("category", str) or "").strip(),
        [tag for tag in request.strings("tags") if tag.strip()],
        [trigger for trigger in request.strings("triggers") if trigger.strip()],
    )
    return core.use(Catalog).views(profile, [skill])[0]


def detail(request: Request, core: Core) -> Json:
    """Gives the skill, with its `folder` and the names of its `files`."""
    profile, skill = core.profile(request), _skill(request, core)
    core.watch("skills", lambda: file_names(skill), skill.folder, every=2)
    view = core.use(Catalog).views(profile, [skill])[0]
    return {**view, "folder": str(skill.folder), "files": file_names(skill)}


def switch(request: Request, core: Core) -> Json:
    """Takes `{enabled}`, and changes `skills.disabled` in config.yaml. Gives the skill."""
    profile, skill, enabled = core.profile(request), _skill(request, core), request.field("enabled", bool)
    if not enabled and files.always_on(profile, skill.name):
        raise Conflict(f"Hermes always keeps {skill.name} on.")
    files.switch(profile, skill.names, enabled)
    core.changed("skills")
    return detail(request, core)


def delete(request: Request, core: Core) -> Json:
    """Moves the skill to the trash. Gives `{trashed}`, the id to restore it by."""
    return {"trashed": delete_skill(core, core.profile(request), _skill(request, core))}


def read_file(request: Request, core: Core) -> Reply:
    """Gives the bytes of one of the skill's files, with `ETag`."""
    file = regular(file_of(core, _skill(request, core), request.params["name"]))
    core.watch("skills", lambda: file_stamp(file), file)
    return file_reply(request, file, {"ETag": version_of(file)})


def save_file(request: Request, core: Core) -> Reply:
    """Takes raw bytes, with `If-Match` unless the file is new. Gives the new `ETag`; 412 on a stale save."""
    profile, skill, name = core.profile(request), _skill(request, core), request.params["name"]
    refuse_plugin(skill)
    file, data = file_of(core, skill, name), request.body(MAX_EDITED)
    check_version(request, file)
    header = check_main_text(profile, skill, data) if name == files.MAIN_FILE else skill.header
    write_atomic(file, data, check=lambda: check_version(request, file))
    version = version_of(file)
    if header != skill.header:
        core.use(Catalog).note_change(profile)
    core.changed("skills")
    return json_reply({"name": name}, headers={"ETag": version})


def delete_file(request: Request, core: Core) -> Json:
    """Moves a supporting file to the trash. Gives `{trashed}`."""
    skill, name = _skill(request, core), request.params["name"]
    refuse_plugin(skill)
    if name == files.MAIN_FILE:
        raise Conflict("SKILL.md is the skill itself. Delete the skill instead.")
    regular(file_of(core, skill, name))
    entry = Trash(core, core.profile(request)).put(skill.folder / name, f"{skill.name}/{name}", "")
    core.changed("skills", "skill-trash")
    return {"trashed": entry}


def trash(request: Request, core: Core) -> Json:
    """Gives `{entries: [{id, name, description, path, deleted}]}`, newest first."""
    return {"entries": Trash(core, core.profile(request)).entries()}


def restore(request: Request, core: Core) -> Json:
    """Puts the skill or file back where it was; 409 if something else is there now."""
    Trash(core, core.profile(request)).restore(request.params["id"])
    core.use(Catalog).note_change(core.profile(request))
    return trash(request, core)


def purge(request: Request, core: Core) -> Json:
    """Deletes it for good."""
    Trash(core, core.profile(request)).purge(request.params["id"])
    core.changed("skill-trash")
    return trash(request, core)


ROUTES = [
    Route("GET", "/api/skills", listing),
    Route("POST", "/api/skills", create),
    Route("GET", "/api/skills/{id}", detail),
    Route("PATCH", "/api/skills/{id}", switch),
    Route("DELETE", "/api/skills/{id}", delete),
    Route("GET", "/api/skills/{id}/files/{name*}", read_file),
    Route("PUT", "/api/skills/{id}/files/{name*}", save_file),
    Route("DELETE", "/api/skills/{id}/files/{name*}", delete_file),
    Route("GET", "/api/skill-trash", trash),
    Route("POST", "/api/skill-trash/{id}/restore", restore),
    Route("DELETE", "/api/skill-trash/{id}", purge),
    Route("GET", "/api/skill-hub", hub.search),
    Route("POST", "/api/skill-hub", hub.install),
]
