"""What the zip of `hermes backup` holds."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from .private_files import KEY_FILES, is_private
from .profile import Profile

_RECORDS = ("state.db", "cron/jobs.json", "cron/executions.db")


def backup_command(profile: Profile, archive: Path) -> list[str]:
    return profile.argv("backup", "--output", str(archive))


def kind_of(name: str) -> Literal["document", "config", "private"]:
    """Whatever is not known to be the user's own writing or history counts as private."""
    parts = name.lower().split("/")
    inside = "/".join(parts[2:] if parts[0] == "profiles" else parts)
    if inside == "config.yaml":
        return "config"
    if inside in _RECORDS:
        return "document"
    hidden = any(part.startswith(".") for part in parts)
    return "private" if hidden or parts[-1] in KEY_FILES or is_private(parts, chosen=False) else "document"


def is_incomplete(output: str) -> bool:
    """0.19 exits with 0 even when it skipped files."""
    return "Backup incomplete" in output or "Warnings (" in output
