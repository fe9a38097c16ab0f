"""Installs the official Hermes from PyPI into a private virtual environment, once."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ..store.lock import try_lock
from .throwaway import DemoError

VERSION = "0.19.0"
_PACKAGES = (f"hermes-agent[mcp]=={VERSION}", "aiohttp")
_PYTHONS = ("python3.13", "python3.12", "python3.11", "python3", "python")
_SUITS_HERMES = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))"


def installed_hermes() -> Path:
    """The path of the private `hermes` command, installed first if need be."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    venv = cache / "hermes-ui" / f"hermes-{VERSION}"
    scripts, suffix = (venv / "Scripts", ".exe") if os.name == "nt" else (venv / "bin", "")
    python, complete = scripts / f"python{suffix}", venv / ".complete"
    venv.parent.mkdir(parents=True, exist_ok=True)
    with try_lock(venv.parent / "install.lock") as locked:
        if not (complete.exists() and python.exists()):
            if not locked:
                raise DemoError("Another demo is installing Hermes. Try again when it has finished.")
            base = _python_for_hermes()
            print(f"Installing Hermes {VERSION} into {venv}. This happens once and takes a minute or two.", flush=True)
            _run([base, "-m", "venv", "--clear", str(venv)], "On Debian and Ubuntu, install python3-venv")
            # Hermes imports half of these modules, and compiles those as it first starts.
            pip = [str(python), "-m", "pip", "install", "--no-input", "--no-compile"]
            _run([*pip, *_PACKAGES], "Check the connection to PyPI")
            complete.touch()
    return scripts / f"hermes{suffix}"


def _python_for_hermes() -> str:
    for python in (sys.executable, *map(shutil.which, _PYTHONS)):
        if python and subprocess.run([python, "-c", _SUITS_HERMES], capture_output=True).returncode == 0:
            return python
    raise DemoError(
        "The demo runs Hermes, which needs Python 3.11, 3.12 or 3.13. "
        "Put one on PATH, as `uv python install 3.13` does, and try again."
    )


def _run(command: list[str], advice: str) -> None:
    """Run one step of the installation, showing each package as pip reaches it."""
    lines = []
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if line.startswith("Collecting "):
                print(f"  fetching {line.split()[1]}", flush=True)
            elif line.startswith("Installing collected"):
                print(f"  installing {line.count(',') + 1} packages", flush=True)
    if process.returncode:
        raise DemoError(f"{''.join(lines[-8:])}Hermes could not be installed. {advice}, then try again.")
