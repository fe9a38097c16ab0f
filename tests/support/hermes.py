"""A real Hermes of either generation, for tests."""

import re
import signal
import subprocess

from hermes_ui.demo.state import create_state, writing_state
from hermes_ui.demo.throwaway import ThrowawayHermes, merged
from hermes_ui.hermes.process import plugins_lost

from .client import Client
from .machine import CACHE, REPO, installed
from .waiting import wait_for

_EMPTY_STATES = {}
_FOUND_TOOLS = {}


class Hermes(ThrowawayHermes):
    """Has `generation`, `root` (its HOME), `home`, `cli`, `env`, `model`, `url`, `port`, `key`, `start` and `kill`."""

    def __init__(self, root, generation, config=None):
        super().__init__(root, installed(f"hermes-{generation}", "hermes"), config)
        self.generation = generation
        self.api = Client(self.port, {"Authorization": f"Bearer {self.key}"})

    def start(self):
        """0.22 answers while it is still importing its agent, and a run that races that import can fail."""
        if self.is_up():
            return
        before, lost = self._warm_ups(), plugins_lost(self.home)
        super().start()
        if plugins_lost(self.home) > lost:
            self.restart()
        elif self.generation == "0.22":
            wait_for(lambda: self._warm_ups() > before, timeout=180)

    def _warm_ups(self):
        logs = b"".join(path.read_bytes() for path in self.home.glob("logs/gateway.log*"))
        return len(re.findall(rb"Turn.machinery warm(ed|-up failed)", logs))

    def restart(self):
        self.kill()
        self.start()

    def run(self, *arguments, profile="default", stdin="", endings=(0,)):
        """Run the `hermes` command, which must end with one of `endings`, and return its output."""
        command = [str(self.cli), "-p", profile, *arguments]
        done = subprocess.run(
            command, env=self.env, cwd=self.root, input=stdin, capture_output=True, text=True, timeout=180
        )
        assert done.returncode in endings, done.stdout + done.stderr
        return done.stdout + done.stderr

    def cli_turn(self, text, session_id=None):
        """Take one turn in the Hermes CLI, and return the id of its session."""
        resume = ["--resume", session_id] if session_id else []
        # 0.22 sometimes crashes on its way out, after it has stored the turn and printed the id.
        output = self.run("chat", "-Q", "-q", text, *resume, endings=(0, -signal.SIGSEGV, -signal.SIGABRT))
        return re.search(r"session_id: (\S+)", output)[1]

    def create_state(self):
        """An empty state.db. Hermes makes the first of each generation, and the others are copies."""
        path = self.home / "state.db"
        if self.generation in _EMPTY_STATES:
            path.write_bytes(_EMPTY_STATES[self.generation])
        else:
            create_state(self.cli, self.env)
            _EMPTY_STATES[self.generation] = path.read_bytes()

    def state(self):
        """`with hermes.state() as state:` gives a `StateWriter` in one transaction, and `state.db` for SQL."""
        if not (self.home / "state.db").exists():
            self.create_state()
        return writing_state(self.home)

    def add_session(self, *rows, **columns):
        """Put a session straight into state.db and return its id: `add_session("Hi", "Hello", title="Greeting")`."""
        with self.state() as state:
            return state.session(rows, **columns)

    def rows(self, session_id):
        """The session's rows in state.db, oldest first."""
        with self.state() as state:
            cursor = state.db.execute("SELECT * FROM messages WHERE session_id = ? ORDER BY id", (session_id,))
            return [dict(zip([column[0] for column in cursor.description], row)) for row in cursor]


class QuickHermes(Hermes):
    """The same program, without the work that takes much of its time and that no test looks at."""

    def __init__(self, root, generation, config=None):
        # On 0.19 the server has each title written by a Python of its own.
        self._titles = {"auxiliary": {"title_generation": {"enabled": False}}} if generation == "0.19" else {}
        super().__init__(root, generation, config)
        self.env.update(
            PYTHONPATH=str(REPO / "tests/support/quick"),
            # Hermes parses every trusted certificate several times a turn, and here it reaches no one who has one.
            SSL_CERT_FILE=str(_one_authority(root / ".authority.pem", generation)),
            HERMES_SKIP_SSL_GUARD="1",
        )

    def start(self):
        """In a new home 0.22 parses the source of all its tools, so it gets what it found in an earlier one."""
        found = self.home / "cache/tool_discovery_cache.json"
        if self.generation in _FOUND_TOOLS and not found.exists():
            found.parent.mkdir(exist_ok=True)
            found.write_bytes(_FOUND_TOOLS[self.generation])
        super().start()
        if found.exists():
            _FOUND_TOOLS[self.generation] = found.read_bytes()

    def configure(self, config):
        # To trim its memory, 0.22 collects all its garbage at its start, each minute, and as an agent closes.
        spared = {"agent": {"environment_probe": False}, "context": {"memory_trim": {"enabled": False}}}
        super().configure(merged({**spared, **self._titles}, config))


def _one_authority(path, generation):
    (bundle,) = (CACHE / f"hermes-{generation}").glob("lib/*/site-packages/certifi/cacert.pem")
    path.write_bytes(re.search(rb"(?s)-----BEGIN.*?END CERTIFICATE-----\n", bundle.read_bytes())[0])
    return path
