"""The test's side of launcher.py."""

import shlex
import sys
import time
from pathlib import Path

from hermes_ui.store import write_atomic

MINUTE, HOUR, DAY = 60, 3600, 86400


def launcher(folder):
    """Gives the `python` for `make_server`."""
    python = folder / "python"
    command = shlex.join([sys.executable, "-S", "-u", str(Path(__file__).with_name("launcher.py"))])
    python.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    python.chmod(0o700)
    return python


class Clock:
    """A server's wall clock: `make_server(**clock.options)`. Its monotonic clock runs on, as when the date is set."""

    def __init__(self, folder, **env):
        self._file = folder / "clock"
        self.options = {"python": launcher(folder), "env": {"DRILL_CLOCK": str(self._file), **env}}
        self._ahead = 0
        self.jump(0)

    def jump(self, seconds):
        self._ahead += seconds
        write_atomic(self._file, str(self._ahead).encode())

    def now(self):
        return time.time() + self._ahead
