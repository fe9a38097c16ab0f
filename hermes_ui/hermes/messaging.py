"""Sending a message through one of the user's Hermes channels, with `hermes send`."""

from __future__ import annotations

import json
import re

from ..errors import Upstream
from .profile import Profile

NOT_FOR_PEOPLE = ("local", "api_server", "webhook")


def channels(profile: Profile) -> list[dict[str, str]]:
    """The `{target, label}` of each platform and chat that the gateway has seen."""
    try:
        platforms = json.loads((profile.home / "channel_directory.json").read_bytes())["platforms"]
        return [
            {"target": target, "label": label}
            for platform, chats in platforms.items()
            if platform not in NOT_FOR_PEOPLE
            for target, label in [(platform, ""), *((f"{platform}:{chat['id']}", chat["name"]) for chat in chats)]
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []  # they are only suggestions


def inert(text: str) -> str:
    """Text that stays text: Hermes would attach the file after `MEDIA:`, and platforms act on links and mentions."""
    return re.sub(r"(?i)(media(?=\W*:)|[@\[\]<]|:(?=//))", "\\1\u200b", " ".join(text.split()))


def send(profile: Profile, target: str, text: str) -> None:
    done = profile.cli("send", f"--to={target}", "--file=-", stdin=text)
    if done.status:
        cause = done.said.rpartition("hermes send: ")[2][-500:]
        raise Upstream(f"Hermes could not send to {target}: {cause}")
