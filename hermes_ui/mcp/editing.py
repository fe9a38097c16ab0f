"""Adding, changing and removing MCP servers."""

from __future__ import annotations

import re
import shlex
from typing import Any, Mapping
from urllib.parse import urlsplit

from ..core import Core
from ..errors import Conflict, Invalid, NotFound
from ..hermes import Profile, mcp
from ..hermes.secrets import MASK, is_secret_name
from ..http import Json
from . import masks
from .status import Statuses

_NAMES = {"env": re.compile(r"[A-Za-z_]\w{0,127}", re.ASCII), "headers": re.compile(r"[\w.-]{1,128}", re.ASCII)}
_MAX_LINE = 8000


def entry_of(profile: Profile, name: str) -> Json:
    entry = mcp.entries(profile).get(name)
    if entry is None:
        raise NotFound(f"There is no MCP server named {name[:80]!r}.")
    return entry


def add_server(core: Core, profile: Profile, name: str, fields: Mapping[str, Any]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise Invalid("A server's name has up to 64 letters, digits, hyphens and underscores.")
    if _variable(name) in map(_variable, mcp.entries(profile)):
        raise Conflict(f"There is already a server named like {name}. Choose another name.", "exists")
    if "command" not in fields and "url" not in fields:
        raise Invalid("A server needs a `command` or a `url`.")
    _write(core, profile, name, {}, fields)


def update_server(core: Core, profile: Profile, name: str, fields: Mapping[str, Any]) -> None:
    """`fields` has any of `command` or `url`, `env`, `headers` and `enabled`. A masked value stays as it is stored."""
    _write(core, profile, name, entry_of(profile, name), fields)


def remove_server(core: Core, profile: Profile, name: str) -> None:
    entry = entry_of(profile, name)
    mcp.remove(profile, name)
    _drop_unused_secrets(profile, name, entry)
    core.use(Statuses).forget(profile, name)


def _write(core: Core, profile: Profile, name: str, old: Json, fields: Mapping[str, Any]) -> None:
    new = {**old, **_address(core, old, fields)}
    secrets: dict[str, str] = {}
    others = {other: entry for other, entry in mcp.entries(profile).items() if other != name}
    taken = set(re.findall(r"\$\{(\w+)\}", str(others)))
    for key in _NAMES.keys() & fields.keys():
        new[key], found = _pairs(name, key, old, fields[key], {*taken, *secrets})
        secrets.update(found)
    if "enabled" in fields:
        new["enabled"] = fields["enabled"]
    new = {key: value for key, value in new.items() if value not in (None, [], {}) or old.get(key, 0) == value}
    if problem := profile.config.problem():
        raise Conflict(f"{problem} Mend it first.", "broken_config")
    if secrets:
        profile.env.update(secrets)
    mcp.save(profile, name, old, new)
    _drop_unused_secrets(profile, name, old)
    if secrets or mcp.definition(new) != mcp.definition(old):
        core.use(Statuses).note_edit(profile, name)
    core.changed("mcp")


def _address(core: Core, old: Json, fields: Mapping[str, Any]) -> Json:
    command, url, redact = fields.get("command"), fields.get("url"), core.hermes.redact
    if command is not None and url is not None:
        raise Invalid("A server has a `command` or a `url`, not both.")
    if len(command or url or "") > _MAX_LINE or "\0" in (command or url or ""):
        raise Invalid(f"A command or URL is text of at most {_MAX_LINE} characters.")
    try:
        if url is not None:
            (url,) = masks.unmasked_words([url.strip()], old, redact)
            if not re.fullmatch(r"(https?://|\$\{)\S+", url) or not (url[0] == "$" or urlsplit(url).netloc):
                raise Invalid("The URL must start with http:// or https://, and name a host.")
            return {"url": url, "command": None, "args": None, "env": None}
        if command is None:
            return {}
        words = masks.unmasked_words(shlex.split(command), old, redact)
    except ValueError as error:
        raise Invalid(f"That cannot be read: {error}.") from error
    if not words or not words[0]:
        raise Invalid("Give the command that starts the server, such as `npx -y some-mcp-server`.")
    if words == masks.words_of(old):
        return {}
    return {"command": words[0], "args": words[1:], "url": None, "headers": None}


def _pairs(server: str, key: str, old: Json, given: Mapping[str, Any], taken: set[str]) -> tuple[Json, dict[str, str]]:
    """The new variables or headers; and the secrets among them, which go to .env and leave a reference behind.

    `taken` names hold other secrets: WORK_TOKEN of `github` and TOKEN of `github-work` would share one.
    """
    stored, pairs, secrets = masks.pairs_of(old, key), {}, {}
    for name, value in given.items():
        if not _NAMES[key].fullmatch(name) or not isinstance(value, str) or re.search(r"[\x00-\x1f]", value):
            raise Invalid(f"{name[:80]!r} in `{key}` needs a plain name, and one line of text as its value.")
        if name in stored and value in (MASK, stored[name]):
            value = old[key][name]
        elif MASK in value:
            raise Invalid(f"{name} has no stored value to keep. Type its value.")
        elif value and is_secret_name(name) and "${" not in value:
            variable = f"{_variable(server)}_{_plain(name)}"
            while variable in taken or variable in secrets:
                variable += "_2"
            secrets[variable], value = value, f"${{{variable}}}"
        pairs[name] = value
    return pairs, secrets


def _drop_unused_secrets(profile: Profile, name: str, old: Json) -> None:
    own = re.findall(rf"\$\{{({_variable(name)}_\w+)\}}", str(old))
    if unused := [variable for variable in own if not re.search(rf"\b{variable}\b", profile.config.text())]:
        profile.env.update(dict.fromkeys(unused))


def _variable(server: str) -> str:
    return f"MCP_{_plain(server)}"


def _plain(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "_", name.upper())
