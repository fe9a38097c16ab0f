"""Settings that are valid YAML, and that Hermes would still ignore or trip over."""

from __future__ import annotations

from typing import Any, Mapping

from .approvals import MODES
from .config_file import Change
from .profile import Profile

_SECTIONS = (
    *("agent", "approvals", "auxiliary", "compression", "gateway", "mcp_servers", "memory", "platforms"),
    *("plugins", "providers", "security", "skills", "terminal"),
)
_LISTS = ("command_allowlist", "custom_providers")


def misshapen(config: Mapping[str, Any]) -> str | None:
    """The first such setting, in words."""
    for name in _SECTIONS:
        if config.get(name) and not isinstance(config[name], dict):
            return f"`{name}` must be a section of indented `key: value` lines."
    for name in _LISTS:
        if config.get(name) and not isinstance(config[name], list):
            return f"`{name}` must be a list, with `- ` before each item."
    if not isinstance(config.get("model") or "", (str, dict)):
        return "`model` must be a model's id, or a section with `default` and `provider`."
    mode = (config.get("approvals") or {}).get("mode")
    if isinstance(mode, str) and mode.strip().lower() not in ("", *MODES):
        return f"`approvals.mode` must be one of: {', '.join(MODES)}."
    return None


def problem(profile: Profile) -> str | None:
    """Why its config.yaml cannot be read, or its first misshapen setting."""
    return profile.config.problem() or misshapen(profile.config.data())


def has_null_summary_url(profile: Profile) -> bool:
    section = profile.config.get("compression")
    return isinstance(section, dict) and section.get("summary_base_url", "") is None


def drop_null_summary_url(profile: Profile) -> None:
    if has_null_summary_url(profile):
        profile.config.edit(Change("delete", ["compression", "summary_base_url"]))
