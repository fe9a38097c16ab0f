"""The `tailscale` command: what it reports, and its HTTPS proxy."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import dataclass, field
from typing import Any, Mapping
from urllib.parse import urlsplit

from .. import runner
from ..errors import Conflict, Upstream

FOLDERS = ("/usr/local/bin", "/opt/homebrew/bin", "/snap/bin", "/Applications/Tailscale.app/Contents/MacOS")
HTTPS_PORTS = (443, 8443, 9443, 10443)
TIMEOUT = 15

_STATES = {"Running": "running", "NeedsLogin": "signed_out", "NeedsMachineAuth": "unapproved", "Stopped": "stopped"}


@dataclass(frozen=True)
class Status:
    state: str
    """`missing`, `no_daemon`, `starting`, `signed_out`, `unapproved`, `stopped` or `running`."""
    detail: str = ""
    address: str = ""
    name: str = ""
    https: bool = False
    interface: bool = True
    """False in userspace mode, where Tailscale hands connections to loopback and its address cannot be bound."""
    phones: list[str] = field(default_factory=list)


class Tailscale:
    def __init__(self, env: Mapping[str, str]) -> None:
        # Without this variable, the macOS app opens its window when it has no terminal.
        self._env = {**env, "TAILSCALE_BE_CLI": "1"}
        self._command = shutil.which("tailscale", path=os.pathsep.join([env.get("PATH", os.defpath), *FOLDERS]))

    def status(self) -> Status:
        if not self._command:
            return Status("missing")
        try:
            report = self._report("status", "--json")
        except Upstream as error:
            return Status("no_daemon", error.message)
        me = report.get("Self") or {}
        addresses = sorted(me.get("TailscaleIPs") or [], key=lambda address: ":" in address)
        state = _STATES.get(report.get("BackendState", ""), "starting")
        if state != "running" or not addresses:
            return Status("starting" if state == "running" else state)
        return Status(
            state,
            address=addresses[0],
            name=_dns_name(me),
            https=bool(report.get("CertDomains")) and (report.get("CurrentTailnet") or {}).get("MagicDNSEnabled", True),
            interface=report.get("TUN", True),
            phones=sorted(
                _dns_name(peer).partition(".")[0]
                for peer in (report.get("Peer") or {}).values()
                if peer.get("OS") in ("iOS", "android")
            ),
        )

    def serve(self, name: str, port: int) -> int:
        """Proxy HTTPS on the tailnet to a local port, beside whatever else is served. Gives the HTTPS port."""
        config = self._report("serve", "status", "--json")
        public = {_port(site) for site, on in (config.get("AllowFunnel") or {}).items() if on}
        if private := _serving(config, name, port) - public:
            return min(private)
        sessions = [config, *(config.get("Foreground") or {}).values()]
        taken = public | {int(number) for session in sessions for number in session.get("TCP") or {}}
        free = next((number for number in HTTPS_PORTS if number not in taken), None)
        if not free:
            raise Conflict(f"`tailscale serve` already uses the ports {HTTPS_PORTS}. Free one, or use the address.")
        self._run("serve", "--bg", f"--https={free}", f"http://127.0.0.1:{port}")
        return free

    def stop_serving(self, name: str, port: int) -> None:
        for number in _serving(self._report("serve", "status", "--json"), name, port):
            self._run("serve", f"--https={number}", "--set-path=/", "off")

    def _report(self, *arguments: str) -> dict[str, Any]:
        output = self._run(*arguments)
        try:
            return dict(json.loads(output or "{}") or {})
        except (ValueError, TypeError) as error:
            raise Upstream(f"`tailscale {arguments[0]}` said: {output.strip()[:300]}") from error

    def _run(self, *arguments: str) -> str:
        done = runner.run([self._command or "tailscale", *arguments], self._env, TIMEOUT)
        said = " ".join((done.errors or done.output).split())[:500]
        if done.status and "Access denied" in said:
            raise Conflict(
                "Tailscale lets only its operator change what is served. "
                "Run `sudo tailscale set --operator=$USER` once, then try again.",
                "not_operator",
            )
        if done.status:
            raise Upstream(f"`tailscale {arguments[0]}` failed: {said}")
        return done.output


def _dns_name(node: Mapping[str, Any]) -> str:
    return str(node.get("DNSName") or "").rstrip(".").lower()


def _port(site: str) -> int:
    return int(site.rpartition(":")[2])


def _serving(config: Mapping[str, Any], name: str, port: int) -> set[int]:
    """The HTTPS ports whose root leads to a local port. Sites under a former name of the machine stay listed, dead."""
    found = set()
    for site, web in (config.get("Web") or {}).items():
        target = urlsplit((web.get("Handlers") or {}).get("/", {}).get("Proxy", ""))
        secure = (config.get("TCP") or {}).get(str(_port(site)), {}).get("HTTPS")
        if (
            secure
            and site.lower().startswith(f"{name}:")
            and target.netloc in (f"127.0.0.1:{port}", f"localhost:{port}")
        ):
            found.add(_port(site))
    return found
