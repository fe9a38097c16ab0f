"""Who may write to a profile on a messaging platform."""

from __future__ import annotations

import json
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Mapping

from . import generation
from .platforms import Platform
from .profile import Profile

PAIRING_SECONDS = 3600


def split_users(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\s,]+", text)))


def allowed(platform: Platform, env: Mapping[str, str]) -> list[str]:
    return split_users(f"{env.get(platform.users.name, '')},{env.get('GATEWAY_ALLOWED_USERS', '')}")


def strangers(profile: Profile, platform: Platform, env: Mapping[str, str]) -> str:
    """Whether anyone else is `served`, may `pair` or is `ignored`, with these values in .env."""

    def is_on(scope: str) -> bool:
        return env.get(f"{scope}_ALLOW_ALL_USERS", "").lower() in ("true", "1", "yes")

    users = allowed(platform, env)
    if "*" in users or is_on(platform.id.upper()) or (is_on("GATEWAY") and not users):
        return "served"
    # The other adapters drop a stranger's message before the gateway can offer pairing.
    pairs = platform.id == "telegram" or (platform.id == "slack" and generation.is_old(profile))
    return "pair" if pairs and not users else "ignored"


def pairing_files(profile: Profile, platform: Platform, kind: str) -> list[Path]:
    return [profile.home / folder / f"{platform.id}-{kind}.json" for folder in ("platforms/pairing", "pairing")]


def people(profile: Profile, platform: Platform, kind: str) -> list[dict[str, str]]:
    """The `{id, name}` of each user who is `pending` or `approved`."""
    found = {}
    for path in pairing_files(profile, platform, kind):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            for key, entry in json.loads(path.read_bytes()).items():
                if kind == "approved" or entry["created_at"] > time.time() - PAIRING_SECONDS:
                    found[str(entry.get("user_id", key))] = str(entry.get("user_name") or "")
    return [{"id": user, "name": name} for user, name in found.items()]
