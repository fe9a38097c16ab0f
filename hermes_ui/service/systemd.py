"""A systemd user unit."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..config import Options
from .manager import Launch, Manager

UNIT = "hermes-ui.service"
TEMPLATE = """\
[Unit]
Description=Hermes UI
StartLimitIntervalSec=0

[Service]
ExecStart={command}
{environment}
Restart=always
RestartSec=3
TimeoutStopSec=10
# A gateway that the UI started must outlive it.
KillMode=process

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda match: f"\\x{ord(match[0]):02x}", word)
    return '"' + escaped.replace("%", "%%") + '"'


class Systemd(Manager):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.file = Path(options.env.get("XDG_CONFIG_HOME") or options.user_home / ".config") / "systemd/user" / UNIT

    def definition(self, launch: Launch) -> bytes:
        # systemd expands `$` in a command's arguments, but not in its program.
        program, *arguments = launch.argv
        words = [program, *(argument.replace("$", "$$") for argument in arguments)]
        environment = [f"Environment={_quoted(f'{name}={value}')}" for name, value in launch.env.items()]
        return os.fsencode(TEMPLATE.format(command=" ".join(map(_quoted, words)), environment="\n".join(environment)))

    def start(self) -> None:
        self.order("systemctl", "--user", "daemon-reload")
        self.order("systemctl", "--user", "enable", UNIT)
        self.order("systemctl", "--user", "restart", UNIT)

    def remove(self) -> None:
        # A unit that waits to be started again is not running, and must be stopped too.
        (self.order if self.running() else self.ask)("systemctl", "--user", "stop", UNIT)
        self.ask("systemctl", "--user", "disable", UNIT)
        self.file.unlink()
        self.ask("systemctl", "--user", "daemon-reload")

    def running(self) -> bool:
        return self.ask("systemctl", "--user", "is-active", UNIT).output.strip() == "active"

    def notes(self) -> list[str]:
        notes = ["Its output: journalctl --user -u hermes-ui"]
        if "Linger=yes" not in self.ask("loginctl", "show-user", str(os.getuid()), "--property=Linger").output:
            notes.append("It runs only while you are logged in. To start it at boot, run: loginctl enable-linger")
        return notes
