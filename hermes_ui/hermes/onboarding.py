"""Hermes's installer and its import from OpenClaw. The import exits 0 whatever happens, so its words are read."""

from __future__ import annotations

import re
from pathlib import Path

from ..errors import Conflict, Upstream
from .profile import Profile

INSTALL = "curl -fsSL https://raw.githubusercontent.com/NousResearch/hermes-agent/main/scripts/install.sh | bash"
_FOLDERS = (".openclaw", ".clawdbot", ".moltbot")


def trial_command(profile: Profile) -> list[str]:
    """Fails if Hermes does not start."""
    return profile.argv("--version")


def claw_folder(user_home: Path) -> Path | None:
    return next((user_home / name for name in _FOLDERS if (user_home / name).is_dir()), None)


def has_claw_report(profile: Profile) -> bool:
    return any(profile.home.glob("migration/openclaw/*/report.json"))


def has_replied(profile: Profile) -> bool:
    return bool(profile.state.all("SELECT 1 FROM sessions WHERE output_tokens > 0 LIMIT 1"))


def migrate_command(profile: Profile, source: Path, preview: bool, keys: bool, overwrite: bool) -> list[str]:
    flags = {"--dry-run": preview, "--migrate-secrets": keys, "--overwrite": overwrite}
    return profile.argv("claw", "migrate", "--source", str(source), "--yes", *(flag for flag in flags if flags[flag]))


def check_migration(output: str, preview: bool) -> None:
    """Raises unless the output shows a whole preview, or a migration without errors."""
    if "Migration script not found" in output:
        raise Upstream(
            "This Hermes came without its migration script. Install the openclaw-migration skill from the hub on the "
            "Skills screen, then try again."
        )
    if "Refusing to apply" in output:
        raise Conflict("Nothing was imported, as some items exist in Hermes already. Allow replacing them to go on.")
    if "Nothing to migrate from OpenClaw" in output and "error(s)" not in output:
        return
    _, found, report = output.rpartition("Dry Run Results" if preview else "Migration Results")
    if not found or not re.search(r"Summary:|Nothing to migrate", report):
        cause = re.search(r"✗ (.+)", output)
        raise Upstream(f"The {'preview' if preview else 'import'} did not finish. {cause[1] if cause else ''}".strip())
    if not preview and (errors := re.search(r"Summary:.*?(\d+) error", report)):
        raise Upstream(f"{errors[1]} of the items could not be imported. The output says why.")


def cleanup_command(profile: Profile, source: Path, preview: bool) -> list[str]:
    """With `--yes` Hermes goes ahead while OpenClaw runs, which can destroy its settings: preview first."""
    return profile.argv("claw", "cleanup", "--source", str(source), "--dry-run" if preview else "--yes")


def check_stopped(output: str) -> None:
    if "appears to be still running" in output:
        raise Conflict("OpenClaw is still running. Stop it, then try again.")
