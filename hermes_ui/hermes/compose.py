"""The compose file for Hermes's official image: one container for each profile."""

from __future__ import annotations

import json
import os
from typing import Mapping

from .home import Hermes
from .profile import Profile
from .serving import spare_port

IMAGE = "nousresearch/hermes-agent"
DATA = "/opt/data"


def ports(hermes: Hermes) -> dict[str, int]:
    """Each profile's own, or a spare one."""
    chosen: dict[str, int] = {}
    for profile in hermes.profiles():
        named = profile is hermes.default or profile.api_setting("port")
        own = named and profile.port() not in chosen.values()
        chosen[profile.name] = profile.port() if own else spare_port(hermes, set(chosen.values()))
    return chosen


def _quoted(value: object) -> str:
    """Compose would take a `$` for the start of a variable."""
    return json.dumps(str(value).replace("$", "$$"), ensure_ascii=False)


def _service(profile: Profile, port: int, is_root: bool) -> str:
    owner = {"HERMES_UID": os.getuid(), "HERMES_GID": os.getgid()} if os.name == "posix" else {}
    variables = {"API_SERVER_ENABLED": "true", "API_SERVER_HOST": "0.0.0.0", "API_SERVER_PORT": port, **owner}
    lines = [
        f"  hermes-{profile.name}:",
        f"    image: {IMAGE}",
        '    command: ["gateway", "run"]',
        "    restart: unless-stopped",
        f'    ports: ["127.0.0.1:{port}:{port}"]',
        "    environment:",
        *(f"      {name}: {_quoted(value)}" for name, value in variables.items()),
        "    volumes:",
        f"      - {{type: bind, source: {_quoted(profile.home)}, target: {DATA}}}",
    ]
    if is_root:
        lines.append(f"      - {{type: tmpfs, target: {DATA}/profiles}}  # hides the other agents' homes")
    return "".join(line + "\n" for line in lines)


def text(hermes: Hermes, chosen: Mapping[str, int]) -> str:
    """No key is in it: each container reads its own .env."""
    services = (_service(hermes.profile(name), port, name == hermes.default.name) for name, port in chosen.items())
    head = "# Hermes UI writes this file anew. Put your own changes in compose.override.yaml beside it.\n"
    return f"{head}name: hermes-ui\nservices:\n{''.join(services)}"
