"""The real server, as a subprocess."""

import atexit
import contextlib
import signal
import socket
import sqlite3
import subprocess
import sys

from hermes_ui.demo.throwaway import free_port

from .client import Client
from .forks import Fork
from .machine import REPO, installed
from .waiting import TIMEOUT, wait_for

# The gateway of a home that names none. It refuses connections: on Hermes's default port there may be a real one.
_NO_GATEWAY = socket.socket()
_NO_GATEWAY.bind(("127.0.0.1", 0))
atexit.register(_NO_GATEWAY.close)


def python_for(generation):
    """The older Hermes is paired with the oldest Python, so the server's tests cover both at no extra cost."""
    return installed("python-3.8", "python") if generation == "0.19" else sys.executable


class Server(Client):
    """A `Client` for a running serve_lite.py, with its `url`, `home`, `root` (its HOME) and `workspace`.

    `program` is a command to run in its place, in the folder `cwd`.
    """

    def __init__(self, home, env, log, flags=(), python=sys.executable, program=None, cwd=None):
        super().__init__(free_port())
        self.url = f"http://localhost:{self.port}"
        self.phone_url = f"http://box.test:{self.port}"
        self.home = home
        self.root = home.parent
        self.workspace = self.root / "hermes-workspace"
        self.env = {"API_SERVER_PORT": str(_NO_GATEWAY.getsockname()[1]), **env}
        self.flags = list(flags)
        self.process = None
        self.allow_tracebacks = False
        self._contexts = set()
        self._has_phone = False
        self.opens_browser = False
        # `-S` keeps every installed package out of its reach. What one Python deprecates, a later one removes.
        self.program = program or [python, "-S", "-u", "-Werror::DeprecationWarning", REPO / "serve_lite.py"]
        self._cwd = cwd or self.root
        self._log = log
        log.touch()

    @property
    def log(self):
        """All that the server has printed."""
        return self._log.read_text(errors="replace")

    def sql(self, statement, *values):
        """Run one statement on ui.db, and return its rows."""
        with contextlib.closing(sqlite3.connect(self.home / "hermes-ui/ui.db", timeout=TIMEOUT)) as db, db:
            return db.execute(statement, values).fetchall()

    def command(self, *arguments):
        return [*map(str, self.program), *arguments]

    def run(self, *arguments):
        """Run another serve_lite.py command in the same environment, such as `pair`."""
        command = self.command(*arguments)
        return subprocess.run(command, env=self.env, cwd=self._cwd, capture_output=True, text=True, timeout=120)

    def start(self, timeout=180):
        before = len(self.log)
        self.process = self._launch("--port", str(self.port), *["--no-open"] * (not self.opens_browser), *self.flags)
        wait_for(lambda: "Hermes UI: http" in self.log[before:] or self.process.poll() is not None, timeout)
        assert self.process.poll() is None, f"The server did not start:\n{self.log}"
        return self

    def _launch(self, *arguments):
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self.command(*arguments), env=self.env, cwd=self._cwd, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def kill(self):
        """End the server at once, as a crash would."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """End the server as a service manager would."""
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def restart(self):
        """Kill the server and start it again on the same port."""
        self.kill()
        self.start()

    def close(self):
        if self.process:
            self.stop()
        if self._has_phone:  # The next server on this home starts in local mode.
            self.sql("DELETE FROM settings WHERE name = 'allowed_hosts'")
        logs = [self.log, *(path.read_text(errors="replace") for path in self.home.glob("hermes-ui/*.log"))]
        for log in logs:
            assert self.allow_tracebacks or "Traceback (most recent call last)" not in log, f"The server logged:\n{log}"

    def send(self, text, **fields):
        """Start a run and return its open `Stream`, which has `stream_id` and `session_id`."""
        started = self.post("/api/chat/start", {"message": text, **fields})
        stream = self.stream("/api/chat/stream", stream_id=started["stream_id"])
        stream.stream_id, stream.session_id = started["stream_id"], started["session_id"]
        return stream

    def chat(self, text, **fields):
        """Take a whole turn and return its `Events`. `fields` are those of /api/chat/start, such as `session_id`."""
        return self.send(text, **fields).finish()

    def open(self, page, route="", via=None):
        """Load the app in a browser page, at a route such as `skills` or `chat/<id>`.

        A phone gets it as a real one does: signed in, on plain HTTP at another name, `via` a relay if one is given.
        That starts remote mode, which ends the open streams and signs in this client and the pages opened so far.
        """
        self._contexts.add(page.context)
        is_phone = page.evaluate("navigator.maxTouchPoints") > 0
        if is_phone and "Cookie" not in self.headers:
            self.headers["Cookie"] = self.request("POST", "/api/remember").headers["Set-Cookie"].partition(";")[0]
        if "Cookie" in self.headers:
            name, _, value = self.headers["Cookie"].partition("=")
            cookies = [{"name": name, "value": value, "url": url} for url in (self.url, self.phone_url)]
            for context in self._contexts:
                if context.pages:
                    context.add_cookies(cookies)
        if is_phone:
            self._has_phone = True
            self.patch("/api/settings", {"allowed_hosts": ["box.test"]})
        page.goto(f"{via or (self.phone_url if is_phone else self.url)}/#/{route}")
        return page


class QuickServer(Server):
    """The same program, in a process of its own, but forked after its imports."""

    def _launch(self, *arguments):
        return Fork(self.program, arguments, self.env, self._cwd, self._log)
