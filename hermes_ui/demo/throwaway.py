"""A real Hermes in a throwaway folder, on the scripted model and off the network."""

from __future__ import annotations

import contextlib
import http.client
import json
import os
import random
import secrets
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path
from typing import Any

from ..errors import Unavailable
from .model import ScriptedModel
from .wire import MODELS

_START_SECONDS = 180
_CLAIMS_KEPT = 100
_claims: list[int] = []


class DemoError(Unavailable):
    """The throwaway Hermes could not be installed or started."""


def free_port() -> int:
    """A free port below the range of outgoing connections, one of which could take it before its owner starts.

    The UDP port of that number is held as a claim, so that no other caller, in any process, gets it meanwhile.
    """
    while True:
        address = "127.0.0.1", random.SystemRandom().randrange(15000, 32000)
        with socket.socket() as probe, socket.socket(type=socket.SOCK_DGRAM) as claim, contextlib.suppress(OSError):
            probe.bind(address)
            claim.bind(address)
            _claims.append(claim.detach())
            if len(_claims) > _CLAIMS_KEPT:
                socket.close(_claims.pop(0))
            return address[1]


def merged(base: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in extra if isinstance(extra[key], dict) and isinstance(base.get(key), dict)}
    return {**base, **extra, **{key: merged(base[key], extra[key]) for key in both}}


def _yaml(settings: dict[str, Any], indent: str = "") -> str:
    return "".join(
        f"{indent}{key}:\n{_yaml(value, indent + '  ')}"
        if isinstance(value, dict) and value
        else f"{indent}{key}: {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in settings.items()
    )


class ThrowawayHermes:
    """A Hermes home under `root`, which stands in for the user's home folder, and its gateway."""

    def __init__(self, root: Path, cli: Path, config: dict[str, Any] | None = None) -> None:
        self.root = root
        self.cli = cli
        # Not `.hermes`: under pytest, Hermes 0.22 takes that name in HOME for a real home and will not open it.
        self.home = root / "hermes-home"
        self.model = ScriptedModel()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.key = secrets.token_hex(24)
        self.log = root / ".gateway-output.log"
        self.env = self._environment()
        self._process: subprocess.Popen[bytes] | None = None
        self.home.mkdir(parents=True, mode=0o700)
        self.configure(config or {})
        (self.home / ".env").write_text(
            f"API_SERVER_ENABLED=true\nAPI_SERVER_KEY={self.key}\nAPI_SERVER_PORT={self.port}\n", encoding="utf-8"
        )

    def configure(self, config: dict[str, Any]) -> None:
        """Write config.yaml anew: `config`, merged over the settings that point Hermes at the scripted model."""
        model = {"provider": "custom", "default": MODELS[0], "base_url": self.model.url, "api_key": "none"}
        settings = {
            "model": {**model, "context_length": 200000},
            "approvals": {"mode": "manual"},
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
            "model_catalog": {"enabled": False},
            "updates": {"check": False},
            # Hermes would review a long turn in the background, and the scripted model take that for a prompt.
            "memory": {"nudge_interval": 0},
            "skills": {"creation_nudge_interval": 0},
        }
        (self.home / "config.yaml").write_text(_yaml(merged(settings, config)), encoding="utf-8")

    def _environment(self) -> dict[str, str]:
        """A bare environment: none of the user's keys, and a proxy that refuses everything."""
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "TMPDIR", "USER") if name in os.environ}
        proxies = {"HTTP_PROXY": self.model.origin, "HTTPS_PROXY": self.model.origin, "NO_PROXY": "127.0.0.1,localhost"}
        return {
            **kept,
            **proxies,
            **{name.lower(): value for name, value in proxies.items()},
            "PATH": os.pathsep.join([str(self.cli.parent), os.environ.get("PATH", os.defpath)]),
            "HOME": str(self.root),
            "USERPROFILE": str(self.root),
            "HERMES_HOME": str(self.home),
            "LANG": "C.UTF-8",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def is_up(self) -> bool:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            try:
                connection.request("GET", "/health")
                return connection.getresponse().status == 200
            except (OSError, http.client.HTTPException):
                return False

    def start(self) -> None:
        """Start the gateway unless it is up, and wait until it answers."""
        if self.is_up():
            return
        with self.log.open("ab") as log:
            process = self._process = subprocess.Popen(
                [str(self.cli), "-p", "default", "gateway", "run"],
                env=self.env,
                cwd=self.root,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        # Reap it at once: the UI, when it restarts the gateway, waits for this process to be gone.
        threading.Thread(target=process.wait, daemon=True).start()
        deadline = time.monotonic() + _START_SECONDS
        while not self.is_up():
            if process.returncode is not None or time.monotonic() > deadline:
                self.kill()
                output = self.log.read_text(encoding="utf-8", errors="replace")[-2000:]
                raise DemoError(f"The Hermes gateway did not start. It said:\n{output}")
            time.sleep(0.05)

    def kill(self) -> None:
        """End the gateway at once, as a crash would, whether it was started here or by the UI."""
        if self._process and self._process.returncode is None:
            _kill(self._process.pid)
            self._process.wait()
        if self.is_up():
            _kill(json.loads((self.home / "gateway.pid").read_text(encoding="utf-8"))["pid"])
            deadline = time.monotonic() + 10
            while self.is_up() and time.monotonic() < deadline:
                time.sleep(0.02)

    def close(self) -> None:
        self.kill()
        self.model.close()


def _kill(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        if os.name == "nt":
            os.kill(pid, signal.SIGTERM)
        elif os.getpgid(pid) == pid:
            os.killpg(pid, signal.SIGKILL)
        else:
            os.kill(pid, signal.SIGKILL)
