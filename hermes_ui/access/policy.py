"""Where the server listens, which names it answers to, and whether everybody must sign in."""

from __future__ import annotations

import socket
import threading
from dataclasses import dataclass
from typing import Callable

from ..config import Setting
from ..core import Core
from ..errors import Invalid
from ..store import Database, set_aside
from . import names, state
from .password import Password

SETTINGS = [
    Setting(
        "listen_address",
        "",
        "An address to listen on besides loopback, such as the Tailscale one. `--host` overrides it.",
        names.bind_address,
    ),
    Setting(
        "allowed_hosts",
        [],
        "More host names to answer to, besides those of `--allow-host` and `public_url`.",
        lambda values: list(dict.fromkeys(map(names.host_name, values))),
    ),
    Setting(
        "public_url",
        "",
        "The address at which other devices open the UI: the base of sign-in links and of links in alerts.",
        names.base_url,
    ),
]


@dataclass(frozen=True)
class Policy:
    address: str
    """Where to listen besides loopback, or nothing."""
    hosts: tuple[str, ...]
    """The names to answer to besides localhost."""
    public_url: str
    remote: bool

    def answers_to(self, name: str) -> bool:
        # An address cannot be rebound to another machine, and behind a NAT the server does not know its own.
        return name in names.LOCAL or name in self.hosts or (self.remote and names.is_address(name))


def note_loss(db: Database, tables: set[str]) -> None:
    """Rules that were lost with a damaged ui.db may have kept a proxy's visitors out, so everybody must sign in."""
    if tables & {"access", "settings"}:
        state.write(db, "rules_lost", "1")


class Access:
    """The policy in force, kept in step with the settings and the password."""

    def __init__(self, core: Core) -> None:
        self.listeners: list[Callable[[], object]] = []
        """Each is called after the policy has changed."""
        self._core = core
        self._lock = threading.Lock()
        self.policy = self._read()
        core.settings.listeners.append(lambda values: self.refresh())

    def refresh(self) -> None:
        with self._lock:
            before, self.policy = self.policy, self._read()
            if self.policy != before:
                for listener in self.listeners:
                    listener()
                self._core.changed("access")

    def base_url(self) -> str:
        """The base of every link that leaves the page, with no slash at its end."""
        policy = self.policy
        name = next(iter(policy.hosts), "localhost")
        return policy.public_url or f"http://{names.bracketed(name)}:{self._core.server.port}"

    def _read(self) -> Policy:
        options, settings = self._core.options, self._core.settings
        try:
            address = names.host_name(options.host) if options.host else settings.get("listen_address")
            flags = [names.host_name(name) for flag in options.allow_hosts for name in flag.split(",")]
        except ValueError as error:
            raise Invalid(f"--host and --allow-host: {error}") from error
        public_url = settings.get("public_url")
        hosts = [names.name_in(public_url), *flags, *settings.get("allowed_hosts")]
        if address in names.EVERYWHERE:
            machine = socket.gethostname().lower()
            hosts += [machine, machine.partition(".")[0] + ".local"]
        else:
            hosts.append(address)
        others = tuple(dict.fromkeys(name for name in hosts if name and name not in names.LOCAL))
        address = "" if address in names.LOCAL else address
        lost = state.read(self._core.db, "rules_lost") and set_aside(self._core.db.path)
        return Policy(address, others, public_url, bool(address or others or lost or self._core.use(Password).source))
