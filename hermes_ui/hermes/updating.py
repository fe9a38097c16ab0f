"""Updating Hermes, by its own command and its own check."""

from __future__ import annotations

from pathlib import Path

from ..errors import Upstream
from .profile import Profile


def checks_wanted(profile: Profile) -> bool:
    return bool(profile.config.data()) and profile.config.get("updates", "check") is not False


def behind(profile: Profile) -> int:
    """Commits; -1 if there is an update of unknown size."""
    count = profile.script("install_state", {"check": True})["behind"]
    if count is None:
        raise Upstream("Hermes could not tell whether it has an update. It may be offline, or not a git checkout.")
    return int(count)


def source_folder(profile: Profile) -> Path:
    return Path(profile.script("install_state", {"check": False})["root"])


def command(profile: Profile) -> list[str]:
    """It would stash local changes."""
    return profile.argv("update", "--yes")
