"""The command line, and the life of the server process."""

from __future__ import annotations

import argparse
import logging
import os
import signal
import sqlite3
import sys
from contextlib import ExitStack
from dataclasses import replace
from logging.handlers import RotatingFileHandler
from pathlib import Path
from urllib.parse import urlsplit

from . import __version__, access
from .app import FEATURES, respond
from .config import Options
from .core import Core, migrations_of
from .errors import ApiError, Conflict, Forbidden, explain
from .hermes.home import find_home
from .http.server import Server
from .store.lock import try_lock
from .store.repair import repair

PASSWORD_VARIABLE = "HERMES_UI_PASSWORD"
MODEL_VARIABLES = ("HERMES_UI_MODELS", "HERMES_MODEL_OPTIONS", "HERMES_MODELS")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or "@" in parts.netloc:
        raise argparse.ArgumentTypeError("must look like http://127.0.0.1:8642")
    return text.rstrip("/")


def _add_serving_options(to: argparse.ArgumentParser) -> None:
    to.add_argument("--port", type=_port, help=f"port to listen on (default: {Options.port})")
    to.add_argument("--host", metavar="ADDR", help="address to listen on; any but loopback makes everybody sign in")
    to.add_argument("--allow-host", metavar="NAME", action="append", help="another host name to answer to")
    to.add_argument("--hermes", metavar="URL", type=_url, help="the gateway's address (default: from the Hermes home)")


def parser() -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description="Hermes UI: the command center for Hermes Agent.")
    _add_serving_options(made)
    made.set_defaults(port=Options.port, allow_host=[])
    made.add_argument(
        "--demo",
        action="store_true",
        help="try it on a throwaway Hermes with a scripted model",
    )
    made.add_argument("--no-open", action="store_true", help="do not open a browser")
    made.add_argument("--version", action="version", version=f"Hermes UI {__version__}")
    subcommands = made.add_subparsers(title="commands")
    for feature in FEATURES.values():
        for command in feature.commands:
            subparser = subcommands.add_parser(
                command.name, help=command.help, description=command.help, argument_default=argparse.SUPPRESS
            )
            _add_serving_options(subparser)
            subparser.argument_default = None
            subparser.set_defaults(run=command.run)
            command.arguments(subparser)
    return made


def _options(args: argparse.Namespace) -> Options:
    password = os.environ.pop(PASSWORD_VARIABLE, None)  # or the browser that is opened at start would inherit it
    env = dict(os.environ)
    return Options(
        password=password or None,
        home=find_home(env, sys.platform),
        env=env,
        port=args.port,
        host=args.host,
        allow_hosts=tuple(args.allow_host),
        gateway_url=args.hermes,
        open_browser=not args.no_open,
        models=tuple(model for name in MODEL_VARIABLES for model in env.get(name, "").replace(",", " ").split()),
    )


def main() -> int:
    args = parser().parse_args()
    options = _options(args)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        if "run" in args:
            return int(args.run(args, Core(options, FEATURES)))
        restart = _serve_demo(options) if args.demo else _serve(options)
    except KeyboardInterrupt:
        return 0
    except (ApiError, OSError, sqlite3.DatabaseError) as error:
        print(explain(error).message, file=sys.stderr)
        return 1
    if restart:
        again = [sys.executable, *sys.argv, *["--no-open"] * options.open_browser]
        os.execve(sys.executable, again, {**os.environ, PASSWORD_VARIABLE: options.password or ""})
    return 0


def _serve_demo(options: Options) -> bool:
    from .demo import running

    with running() as demo:
        return _serve(
            replace(options, home=demo.home, cli=demo.hermes, env=demo.env, gateway_url=None, demo_prompts=demo.prompts)
        )


def _serve(options: Options) -> bool:
    """Serve until told to stop. Gives whether to start again."""
    options.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(options.folder, os.W_OK):
        raise Forbidden(f"{options.folder} is read-only, and Hermes UI keeps its database there. Make it writable.")
    # Not `enter_context`, for which Python 3.15 loads most of a MiB.
    with try_lock(options.folder / "server.lock") as locked, ExitStack() as stack:
        if not locked:
            raise Conflict(f"Another Hermes UI already serves {options.home}. Use that one, or stop it first.")
        return _run(options, stack)


def _run(options: Options, stack: ExitStack) -> bool:
    _log_to(options.folder / "ui.log")
    repair(options.folder / "ui.db", migrations_of(FEATURES), access.note_loss)
    core = Core(options, FEATURES)
    core.server = Server(options.port, lambda request: respond(request, core))
    for feature in FEATURES.values():
        feature.start(core)
        stack.callback(feature.stop, core)
    stack.callback(core.stopping.set)
    access.listen(core)
    print(f"Hermes UI: http://localhost:{core.server.port}", flush=True)
    logging.getLogger(__name__).info("Hermes UI %s listens on port %d", __version__, core.server.port)
    core.listening.set()
    core.watcher.run(core.stopping)
    return core.restart


def _log_to(path: Path) -> None:
    console = logging.StreamHandler()
    console.setLevel(logging.WARNING)
    file = RotatingFileHandler(path, maxBytes=2_000_000, backupCount=1, encoding="utf-8")
    logging.basicConfig(
        level=logging.INFO,
        format="%(asctime)s %(levelname)s %(name)s: %(message)s",
        handlers=[console, file],
    )
