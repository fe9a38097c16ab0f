"""The commands of Hermes's skills hub. Its security scan is never overridden."""

from __future__ import annotations

import json
import re
from typing import Any

from ..errors import Upstream
from .profile import Profile


def search(profile: Profile, query: str) -> list[dict[str, Any]]:
    done = profile.cli("skills", "search", "--json", "--limit", "30", "--", query, timeout=90)
    listing = re.search(r"^\[(\]|$.*^\])", done.output, re.MULTILINE | re.DOTALL)
    if not listing:
        raise Upstream(f"The hub could not be searched: {done.last_line}")
    return list(json.loads(listing[0]))


def install_command(profile: Profile, identifier: str) -> list[str]:
    """It exits 0 when it refuses."""
    return profile.argv("skills", "install", "--yes", "--", identifier)


def uninstall_command(profile: Profile, name: str) -> list[str]:
    """It asks for a `y`."""
    return profile.argv("skills", "uninstall", "--", name)
