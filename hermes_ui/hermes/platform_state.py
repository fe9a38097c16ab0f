"""What the running gateway says of a profile's messaging platform."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from ..store import read_end
from . import generation
from .platforms import Platform
from .profile import Profile

LOG_TAIL = 1_000_000


def all_tried(profile: Profile) -> bool:
    """Whether the gateway has got past connecting its platforms. 0.22 is `degraded` if it gave one of them up."""
    return profile.host().gateway_record().get("gateway_state") in ("running", "degraded")


def reported(profile: Profile, platform: Platform) -> dict[str, Any]:
    """What the running gateway says of it. The file also keeps what earlier gateways said."""
    host, started = profile.host(), generation.started(profile)
    with suppress(LookupError, TypeError, ValueError):
        entry = host.gateway_record()["platforms"][platform.id if host is profile else f"{profile.name}:{platform.id}"]
        if started and datetime.fromisoformat(entry["updated_at"]).timestamp() >= started:
            return dict(entry)
    if started and host is not profile and profile.env.read().get(platform.fields[0].name):
        return _logged(host, f"{platform.id} (\\w+)[^\\n]*\\(profile: {profile.name}\\)", started)
    return {}


def _logged(host: Profile, pattern: str, since: float) -> dict[str, Any]:
    """A shared gateway records no state for email. Its log has how the last attempt ended."""
    text = read_end(host.home / "logs/gateway.log", LOG_TAIL).decode("utf-8", "replace")
    for moment, word in reversed(re.findall(rf"^([\d-]{{10}} [\d:]{{8}})[^\n]*[✓✗] {pattern}", text, re.MULTILINE)):
        if datetime.fromisoformat(moment).timestamp() >= int(since):
            return {"state": "connected" if word in ("connected", "reconnected") else "fatal"}
    return {}
