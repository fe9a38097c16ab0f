"""A launchd agent, on macOS."""

from __future__ import annotations

from ..config import Options
from .manager import Launch, Manager

LABEL = "hermes-ui"


class Launchd(Manager):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.file = options.user_home / "Library/LaunchAgents" / f"{LABEL}.plist"
        self._output = options.folder / "service.log"

    def definition(self, launch: Launch) -> bytes:
        import plistlib  # it loads an XML parser, which the server never needs

        return plistlib.dumps(
            {
                "Label": LABEL,
                "ProgramArguments": launch.argv,
                "EnvironmentVariables": dict(launch.env),
                "RunAtLoad": True,
                "KeepAlive": True,
                "AbandonProcessGroup": True,  # a gateway that the UI started must outlive it
                "ProcessType": "Interactive",  # or launchd throttles its CPU and disk, and the agent's too
                "WorkingDirectory": str(self.options.user_home),
                "StandardOutPath": str(self._output),
                "StandardErrorPath": str(self._output),
            }
        )

    def start(self) -> None:
        self.ask("launchctl", "unload", str(self.file))
        self.order("launchctl", "load", "-w", str(self.file))
        self.order("launchctl", "list", LABEL)  # `load` exits with 0 even when it fails

    def remove(self) -> None:
        self.ask("launchctl", "unload", str(self.file))
        self.file.unlink()

    def running(self) -> bool:
        return '"PID"' in self.ask("launchctl", "list", LABEL).output

    def notes(self) -> list[str]:
        return [f"Its output: {self._output}", "It runs while you are logged in."]
