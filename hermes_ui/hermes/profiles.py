"""Making and removing profiles, and what a new one takes from the profile that it starts from."""

from __future__ import annotations

import json
import os
import re
import shutil
from contextlib import suppress
from typing import Any, Collection, Iterator

from ..errors import Conflict, Invalid, Upstream
from ..plugin import layout
from . import generation, plugin
from .config_file import Change
from .home import PROFILE_NAME, Hermes
from .profile import Profile

RESERVED = ("default", "hermes", "test", "tmp", "root", "sudo")
_SHARED_SETTINGS = (
    *("model", "providers", "custom_providers", "fallback_model", "fallback_providers", "provider_routing"),
    *("credential_pool_strategies", "auxiliary", "bedrock", "model_catalog", "compression", "web", "network"),
    *("approvals", "security", "privacy", "terminal", "timezone", "updates", "_config_version"),
)
"""How models are reached, and every limit that the user put on the tools."""
_CLONED_SETTINGS = (
    *("agent", "toolsets", "platform_toolsets", "tools", "skills", "mcp_servers", "personalities", "delegation"),
    *("display", "browser", "code_execution", "checkpoints", "command_allowlist", "tts", "stt", "image_gen"),
)
_TOOL_KEYS = re.compile(
    r"(EXA|FAL|FIRECRAWL|PARALLEL|TAVILY|BRAVE_SEARCH|SEARXNG|BROWSERBASE|ELEVENLABS|AWS|TERMINAL)_\w+"
)
"""These are lists of what may be copied: a platform that Hermes gains tomorrow keeps its token at home."""


def check_name(hermes: Hermes, name: str) -> None:
    if not PROFILE_NAME.fullmatch(name):
        raise Invalid("A name has 1 to 64 letters from a to z, digits, dashes or underscores, and starts with no dash.")
    if hermes.default.cli_name != hermes.default.name:
        raise Conflict(
            f"HERMES_HOME names the profile {hermes.default.cli_name}, which can hold no others. "
            f"To add agents, start Hermes UI with HERMES_HOME={hermes.home.parent.parent}."
        )
    if name in RESERVED:
        raise Invalid(f"Hermes keeps the name {name} for itself. Choose another.")
    if hermes.has(name):
        raise Conflict(f"There is an agent named {name} already. Choose another name.")


def create(hermes: Hermes, name: str, source: Profile, clone: bool, provider_names: Collection[str]) -> Profile:
    """Not `--clone`, which copies memory and, on 0.19, bot tokens and the API's port."""
    if problem := source.config.problem():
        raise Conflict(f"{problem} Mend it in Settings, under Hermes, then try again.", "broken_config")
    done = hermes.default.cli("profile", "create", name, "--no-alias", *["--no-skills"] * clone, timeout=300)
    if done.status or not hermes.has(name):
        raise Upstream(f"Hermes did not make {name}: {done.said[-300:]}")
    made = hermes.profile(name)
    try:
        _furnish(made, source, clone, provider_names)
    except BaseException:
        delete(hermes, made)
        raise
    return made


def _furnish(made: Profile, source: Profile, clone: bool, provider_names: Collection[str]) -> None:
    wanted = (*_SHARED_SETTINGS, *(_CLONED_SETTINGS if clone else ()))
    settings = {key: value for key, value in source.config.data().items() if key in wanted}
    changes = [Change("set", [key], value) for key, value in settings.items()]
    if disabled := source.config.get("agent", "disabled_toolsets"):
        changes.append(Change("set", ["agent", "disabled_toolsets"], disabled))
    if plugin.enabled(source):
        with suppress(FileNotFoundError):
            marks = shutil.ignore_patterns(".*", "__pycache__", layout.loaded_mark(made.home, "*").name)
            shutil.copytree(plugin.folder_in(source.home), plugin.folder_in(made.home), ignore=marks)
            changes.append(Change("set", ["plugins"], {"enabled": [plugin.NAME], "stream_reasoning_deltas": True}))
    made.config.edit(*changes)
    named = {*provider_names, *_variables(settings)}
    values = {name: value for name, value in source.install.env.items() if name in named}
    values.update(
        {name: value for name, value in source.env.read().items() if name in named or _TOOL_KEYS.fullmatch(name)}
    )
    for name, value in values.items():
        with suppress(Invalid):  # one that refers to another variable
            made.env.update({name: value})
    made.env.update({"API_SERVER_KEY": os.urandom(24).hex()})
    if clone:
        (made.home / ".no-bundled-skills").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copytree(source.home / "skills", made.home / "skills", symlinks=True, dirs_exist_ok=True)


def _variables(settings: Any) -> Iterator[str]:
    """The names in .env that these settings refer to."""
    for found in re.finditer(r'\$\{(?:env:)?(\w+)\}|"(?:api_)?key_env": "(\w+)"', json.dumps(settings, default=str)):
        yield found[1] or found[2]


def deletion_needs_restart(hermes: Hermes) -> bool:
    """0.19 keeps a deleted profile's database open, and would write a namesake's chats into the void."""
    return bool(hermes.default.process.pid()) and generation.is_old(hermes.default)


def delete(hermes: Hermes, profile: Profile) -> None:
    done = hermes.default.cli("profile", "delete", profile.name, "--yes", timeout=180)
    if hermes.has(profile.name):
        raise Upstream(f"Hermes did not delete {profile.name}: {done.said[-300:]}")
    hermes.forget(profile.name)
