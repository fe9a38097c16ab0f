"""The starter team, on the scripted model."""

from __future__ import annotations

import re
import secrets
import shutil
from pathlib import Path

from ...agents import STARTERS
from ...hermes import start_hook
from . import Sample


def add_starters(home: Path) -> None:
    """Put the starter team in a throwaway home, with its settings and plugins as they are now, and with no server."""
    settings = re.sub(r"(?m)^mcp_servers:\n( .*\n)*", "", (home / "config.yaml").read_text(encoding="utf-8"))
    for persona in STARTERS:
        folder = home / "profiles" / persona.name
        folder.mkdir(parents=True)
        (folder / "config.yaml").write_text(settings, encoding="utf-8")
        if (home / "plugins").exists():
            shutil.copytree(home / "plugins", folder / "plugins")
        (folder / "SOUL.md").write_text(persona.soul(), encoding="utf-8")
        (folder / ".env").write_text(f"API_SERVER_KEY={secrets.token_hex(24)}\n", encoding="utf-8")
    start_hook.install(home)
    with (home / "config.yaml").open("a", encoding="utf-8") as config:
        config.write("gateway:\n  multiplex_profiles: true\n")


def add(sample: Sample) -> None:
    add_starters(sample.home)
