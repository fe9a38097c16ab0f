"""Installing, removing and reporting the service."""

from __future__ import annotations

import argparse
import os
import socket
import sys

from ..access import Access, Password, port_refused
from ..config import Options
from ..core import Core
from ..errors import Invalid, Upstream
from ..store import write_atomic
from ..store.lock import try_lock
from .launchd import Launchd
from .manager import Launch, Manager
from .systemd import Systemd

MANAGERS: dict[str, type[Systemd | Launchd]] = {"linux": Systemd, "darwin": Launchd}
CARRIED = ("PATH", "LANG", "API_SERVER_HOST", "API_SERVER_PORT", "API_SERVER_KEY")
"""What the service takes over from the shell that installs it."""
NOT_RUNNING = 3
"""The exit status of `status`, as with systemctl."""


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("install", "uninstall", "status"))


def run(args: argparse.Namespace, core: Core) -> int:
    if sys.platform not in MANAGERS:
        raise Invalid("A service needs systemd or launchd. On Windows, run Hermes UI in WSL or from Task Scheduler.")
    if args.demo:
        raise Invalid("The demo cannot be a service. Leave out --demo.")
    manager = MANAGERS[sys.platform](core.options)
    if args.action == "install":
        return install(manager, core)
    if not manager.file.exists():
        print("The service is not installed.")
        return NOT_RUNNING if args.action == "status" else 0
    if args.action == "uninstall":
        manager.remove()
        print(f"Stopped the service and removed {manager.file}. Your chats and settings are untouched.")
        return 0
    running = manager.running()
    print(f"The service is installed ({manager.file}) and {'running' if running else 'not running'}.")
    print(*manager.notes(), sep="\n")
    return 0 if running else NOT_RUNNING


def install(manager: Manager, core: Core) -> int:
    core.use(Access)  # refuses a bad --host now, and not at every start of the service
    with try_lock(core.options.folder / "server.lock") as free:
        held = not free and not manager.running()
        if free:
            _check_port(core.options.port)
    core.use(Password).keep()
    manager.file.unlink(missing_ok=True)  # or the new file would take over its permissions
    write_atomic(manager.file, manager.definition(_launch(core.options)), private=True)
    print(f"Wrote {manager.file}.")
    if core.options.password:
        print("The password is now stored as a hash. Change or remove it in Settings > Remote Access.")
    print(*manager.notes(), sep="\n")
    try:
        manager.start()
    except Upstream as error:
        raise Upstream(f"The service did not start. {error.message} Run this again in a login session.") from error
    if held:
        print("Another Hermes UI is running. Stop it, and the service takes over within seconds.")
    else:
        print(f"Started. Hermes UI: http://localhost:{core.options.port}")
    return 0


def _check_port(port: int) -> None:
    """A service manager reports success once the process exists, though it may end at once."""
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise port_refused(port, "127.0.0.1", error) from error


def _launch(options: Options) -> Launch:
    """How to start this very installation again, with the same options."""
    argv = [sys.executable, os.path.abspath(sys.argv[0]), "--no-open", "--port", str(options.port)]
    flags = [("--host", options.host), ("--hermes", options.gateway_url)]
    for flag, value in [*flags, *(("--allow-host", name) for name in options.allow_hosts)]:
        argv += [flag, value] if value else []
    env = {name: options.env.get(name, "") for name in CARRIED}
    env.update(HERMES_HOME=str(options.home), HERMES_UI_MODELS=",".join(options.models))
    return Launch(argv, {name: value for name, value in env.items() if value})
