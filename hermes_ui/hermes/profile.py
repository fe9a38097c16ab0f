"""One Hermes profile: its files, its gateway and its command."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, TypeVar

from .. import runner
from ..errors import Conflict
from ..store import file_stamp, read_record
from . import start_hook
from .config_file import ConfigFile
from .env_file import EnvFile
from .gateway import Endpoint, Gateway, GatewayRefused, version_of
from .install import Install
from .process import GatewayProcess
from .state import StateDb

T = TypeVar("T")

DEFAULT = "default"
DEFAULT_PORT = 8642
_API_SECTIONS = (("gateway", "api_server"), ("platforms", "api_server"), ("gateway", "platforms", "api_server"))


class Profile:
    def __init__(
        self,
        name: str,
        home: Path,
        install: Install,
        url: str | None,
        root: Profile | None = None,
    ) -> None:
        self.name = name
        self.cli_name = home.name if home.parent.name == "profiles" else name
        """With HERMES_HOME set to a profile's folder, Hermes's `default` is the home above it."""
        self.home = home
        self.install = install
        self.config = ConfigFile(home / "config.yaml", install)
        self.env = EnvFile(home / ".env")
        self.state = StateDb(home / "state.db")
        self.process = GatewayProcess(self.cli_name, home, install)
        self._url = url
        self._root = root
        self._multiplexing: object = None
        self.gateway = Gateway(self._endpoint, lambda: file_stamp(self.host().process.pid_file))
        self._services: dict[object, Any] = {}

    def use(self, service: Callable[[Profile], T]) -> T:
        """This agent's one instance of a reader or cache, made on first use. It goes when the agent does."""
        if service not in self._services:
            self._services.setdefault(service, service(self))
        made: T = self._services[service]
        return made

    def argv(self, *args: str) -> list[str]:
        """A `hermes` command line for this profile, to run with `install.env`."""
        return [str(self.install.command()), "-p", self.cli_name, *args]

    def cli(self, *args: str, timeout: float = 60, stdin: str | None = None) -> runner.Finished:
        return runner.run(self.argv(*args), self.install.env, timeout, stdin)

    def script(self, name: str, payload: object, timeout: float = 60) -> Any:
        """Call scripts/<name>.py under Hermes's Python, with this profile as its home."""
        return self.install.script(name, payload, self.home, timeout)

    def model(self) -> str | None:
        """The configured model."""
        model = self.config.get("model")
        if isinstance(model, dict):
            model = model.get("default") or model.get("model")
        return str(model) if model else None

    def provider(self) -> str | None:
        """The configured provider."""
        return str(self.config.get("model", "provider", default="")) or None

    def key_files(self) -> list[Path]:
        """The files that may hold its keys."""
        return [self.env.path, self.config.path, self.home / "auth.json"]

    def host(self) -> Profile:
        """The profile whose gateway process serves this one."""
        return self._root if self._root and not self._stands_alone(self._root) else self

    def _stands_alone(self, root: Profile) -> bool:
        """Whether its files show a gateway of its own, running or not."""
        if self.process.pid() not in (None, root.process.pid()) or self.config.get("gateway", "standalone") is True:
            return True
        if self.name in (root.gateway_record().get("served_profiles") or ()):
            return False
        own_port = self.api_setting("port") not in ("", root.api_setting("port") or str(DEFAULT_PORT))
        return own_port or (self.home / "gateway_state.json").exists()

    def gateway_record(self) -> dict[str, Any]:
        """What its gateway last wrote about itself, which outlasts the process."""
        return read_record(self.home / "gateway_state.json")

    def api_setting(self, name: str) -> str:
        """The API's `key`, `port` or `host`, from where Hermes takes it."""
        variable = f"API_SERVER_{name.upper()}"
        value = self.env.read().get(variable) or (None if self._root else self.install.env.get(variable))
        return self.expanded(str(value or self._configured(name) or ""))

    def _configured(self, name: str) -> object:
        """Any `extra:` wins. 0.22, which names its home in its process's record, also reads the keys beside one."""
        for section in _API_SECTIONS:
            if value := self.config.get(*section, "extra", name):
                return value
        for section in _API_SECTIONS:
            if value := self.config.get(*section, name):
                running = read_record(self.process.pid_file)
                return None if running and "hermes_home" not in running else value
        return None

    def variables(self) -> dict[str, str]:
        """The environment as Hermes sees it."""
        return {**self.install.env, **self.env.read()}

    def expanded(self, value: str) -> str:
        """With each `${NAME}` or `${env:NAME}` filled in. One that names nothing stays."""
        return re.sub(r"\$\{(?:env:)?(\w+)\}", lambda found: self.variables().get(found[1], found[0]), value)

    def port(self) -> int:
        """The port of a gateway of its own."""
        port = self.api_setting("port")
        return int(port) if port.isdecimal() and int(port) <= 65535 else DEFAULT_PORT

    def _endpoint(self) -> Endpoint:
        host = self.host()
        if host is not self:
            return self._multiplexed(host)
        address = self.api_setting("host")
        address = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
        named = f"[{address}]" if ":" in address else address
        return Endpoint(self._url or f"http://{named}:{self.port()}", self.api_setting("key"))

    def _multiplexed(self, host: Profile) -> Endpoint:
        url, key = host.gateway.endpoint()
        if version_of(host.gateway.abilities().version) >= (0, 22):
            key = self.api_setting("key")
        elif not host._multiplexes():
            raise Conflict(
                f"The gateway was started before {self.name} was set up. Restart it, so that it serves every agent.",
                "not_multiplexed",
            )
        return Endpoint(f"{url}/p/{self.name}", key)

    def _multiplexes(self) -> bool:
        """Unless it does, 0.19 answers under /p/<any name>/ with the default profile's data.

        The setting proves nothing, as it is read at start. Refusing a name that no profile can have does. Without the
        start hook it would serve them, but mix their keys.
        """
        stamp = file_stamp(self.process.pid_file)
        if stamp != self._multiplexing or not any(stamp):
            if not start_hook.has_run(self.home):
                with suppress(OSError):  # for a restart that is not made from here
                    start_hook.install(self.home)
                return False
            try:
                self.gateway.call("GET", "/p/-/health")
                return False
            except GatewayRefused as error:
                if error.reply_status != 404:
                    raise
            self._multiplexing = stamp
        return True
