"""Starting and stopping a gateway: through the service manager that owns it, or else by its process id."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from .. import runner
from ..errors import Upstream
from .install import Install

STOP_SECONDS = 60


class GatewayProcess:
    def __init__(self, name: str, home: Path, install: Install) -> None:
        self.pid_file = home / "gateway.pid"
        self.output_file = home / "logs" / "gateway-start.log"
        self._name = name
        self._home = home
        self._install = install

    def pid(self) -> int | None:
        """The running gateway's id: never that of another process which has inherited the number."""
        try:
            record = json.loads(self.pid_file.read_bytes())
            pid = int(record["pid"])
            if Path("/proc/self/stat").exists():
                fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
                return pid if fields[0] != "Z" and int(fields[19]) == record["start_time"] else None
        except (OSError, ValueError, KeyError, TypeError):
            return None
        if os.name == "nt":
            return None
        return (
            pid if "gateway" in runner.run(["ps", "-o", "command=", "-p", str(pid)], self._install.env).output else None
        )

    def start(self) -> subprocess.Popen[bytes] | None:
        """Returns before it is ready, with the process if it is a child of this one. The gateway outlives the UI."""
        if self._manage("start"):
            return None
        argv = [str(self._install.command()), "-p", self._name, "gateway", "run"]
        if self._name != "default":  # else Hermes refuses it beside a gateway that serves several profiles
            argv.append("--force")
        env = self._install.env
        if "INVOCATION_ID" in env and shutil.which("systemd-run", path=env.get("PATH")):
            # A child of a systemd unit stays in its cgroup and would die with it. A scope is a cgroup of its own.
            scope = ["systemd-run", "--user", "--scope", "--quiet", "--collect"]
            if runner.run([*scope, "true"], env).status == 0:
                argv = scope + argv
        self.output_file.parent.mkdir(parents=True, exist_ok=True)
        with open(self.output_file, "wb") as output:
            child = subprocess.Popen(
                argv,
                env=env,
                cwd=self._install.user_home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        threading.Thread(target=child.wait, daemon=True).start()
        return child

    def stop(self) -> None:
        pid = self.pid()
        if not self._manage("stop") and pid:
            with suppress(ProcessLookupError):  # it has just ended by itself
                os.kill(pid, signal.SIGTERM)
        deadline = time.monotonic() + STOP_SECONDS
        while pid and alive(pid):
            if time.monotonic() > deadline:
                raise Upstream(f"The gateway (process {pid}) did not stop in {STOP_SECONDS} seconds. End it by hand.")
            time.sleep(0.1)

    def _manage(self, verb: str) -> bool:
        """Ask the service manager, if one has a job for this home that is, or would be, the running gateway."""
        env, user = self._install.env, self._install.user_home
        units = Path(env.get("XDG_CONFIG_HOME") or user / ".config") / "systemd/user"
        commands = [["systemctl", "--user", verb, unit.name] for unit in self._mine(units, "hermes-gateway*.service")]
        commands += [
            ["systemctl", "--no-ask-password", verb, unit.name]
            for unit in self._mine(Path("/etc/systemd/system"), "hermes-gateway*.service")
        ]
        if verb == "stop" and (pid := self.pid()) and (cgroup := Path(f"/proc/{pid}/cgroup")).exists():
            commands = [command for command in commands if command[-1] in cgroup.read_text()]
        for plist in self._mine(user / "Library/LaunchAgents", "ai.hermes.gateway*.plist"):
            commands.append(["launchctl", "load" if verb == "start" else "unload", str(plist)])
        if not commands:
            return False
        done = runner.run(commands[0], env, STOP_SECONDS + 30)
        if done.status:
            raise Upstream(
                f"`{' '.join(commands[0])}` failed: {done.errors.strip()} Run it yourself, with sudo for a system unit."
            )
        return True

    def _mine(self, folder: Path, pattern: str) -> list[Path]:
        named = re.compile(rf"HERMES_HOME(?:=|</key>\s*<string>){re.escape(str(self._home.resolve()))}/?[\"<\n]")
        return [
            path for path in folder.glob(pattern) if path.is_file() and named.search(path.read_text("utf-8", "replace"))
        ]


def lacks_aiohttp(output: str) -> bool:
    """Such a gateway runs on, with its API off."""
    return "aiohttp not installed" in output


def plugins_lost(home: Path) -> int:
    """How often a plugin has failed to load through no fault of its own, which another start mends.

    0.22 walks `sys.modules` for each plugin while another of its threads is importing. It logs that in the profile
    whose plugin it is.
    """
    lost = 0
    for log in (home / "logs/errors.log", *home.glob("profiles/*/logs/errors.log")):
        with suppress(OSError):
            lost += len(re.findall(rb"Failed to load plugin '[^']*': dictionary (?:keys )?changed", log.read_bytes()))
    return lost


def alive(pid: int) -> bool:
    """Windows cannot be asked this way, so there every process counts as alive."""
    try:
        if os.name != "nt":
            os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not stat.exists() or stat.read_text().rpartition(")")[2].split()[0] != "Z"
    except PermissionError:  # it is another account's
        return True
    except OSError:
        return False
