"""What the rows share: homes, servers, the baseline dashboard, the browser and the report."""

import contextlib
import functools
import itertools
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from hermes_ui.demo.samples.plugin import preinstall
from tests.support import free_port
from tests.support.browser import launch
from tests.support.client import Client
from tests.support.hermes import Hermes
from tests.support.server import Server

from . import home, untuned


def timed(work):
    """Milliseconds that `work()` takes."""
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def medians(count, *measures):
    """The median of each measure. They take turns, so that a change in the machine's load falls on all alike."""
    return [statistics.median(samples) for samples in zip(*([each() for each in measures] for _ in range(count)))]


def ms(value):
    return f"{value:,.1f} ms" if value < 20 else f"{value:,.0f} ms"


@contextlib.contextmanager
def serving(command, env, port, path):
    """Run a server, and give the milliseconds from its launch to its first answer at `path`."""
    began = time.perf_counter()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env=env, cwd=env["HOME"], **quiet) as process:
        try:
            while not _answers(port, path):
                assert process.poll() is None and time.perf_counter() < began + 120, f"{command} did not start"
                time.sleep(0.005)
            yield (time.perf_counter() - began) * 1000
        finally:
            process.kill()


def _answers(port, path):
    with contextlib.suppress(ConnectionError):
        return Client(port).request("GET", path).status == 200


class Bench(contextlib.ExitStack):
    def __init__(self, options):
        super().__init__()
        self.options = options
        self.repeats = options.repeats
        self.missed = False
        self.details = []
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="hermes-ui-bench-")))
        self._numbers = itertools.count()
        self._running = {}

    def report(self, row, ours, baseline="", target="", met=None):
        self.missed |= met is False
        result = {None: "", True: "met", False: "**missed**"}[met]
        print(f"| {row} | {ours} | {baseline} | {target} | {result} |", flush=True)

    def table(self, head, rows):
        """A table that is printed after the report."""
        self.details += ["", *(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])]

    def compare(self, row, ours, baseline, name, *, at_most=None, sooner=None):
        """Report a time whose target is `at_most` times the baseline, or `sooner` times sooner than it."""
        ratio = f"{baseline / ours:.1f}x sooner" if sooner else f"{ours / baseline:.2f}x"
        target = f"{sooner}x sooner" if sooner else f"at most {at_most}x"
        met = ours * sooner <= baseline if sooner else ours <= baseline * at_most
        self.report(row, f"{ms(ours)} ({ratio})", f"{ms(baseline)}, {name}", target, met)

    def new_hermes(self, size, generation=None):
        """A filled home, with the UI's plugin. Its gateway is not started."""
        hermes = Hermes(self._folder / f"user-{next(self._numbers)}", generation or self.options.hermes)
        self.callback(hermes.close)
        home.fill(hermes, size, self.options.seed)
        preinstall(hermes.home)
        return hermes

    def new_server(self, hermes):
        return Server(hermes.home, hermes.env, hermes.root / "server.log")

    @contextlib.contextmanager
    def small_site(self, chats):
        """A server and a gateway on a home of this many chats, and nothing else."""
        hermes = self.new_hermes(home.Size(chats))
        with contextlib.closing(self.new_server(hermes)) as server:
            hermes.start()
            try:
                yield server.start()
            finally:
                hermes.kill()

    def _full_hermes(self, scale, generation=None):
        size = home.usual(scale)
        hermes = self.new_hermes(untuned.sized(size) if self.options.untuned else size, generation)
        if self.options.untuned:
            untuned.add(hermes, self.options.seed)
        return hermes

    def hermes_at(self, scale):
        """A Hermes that runs on this many times the usual data."""
        if scale not in self._running:
            self._running[scale] = self._full_hermes(scale)
            self._running[scale].start()
        return self._running[scale]

    @contextlib.contextmanager
    def untouched_hermes(self):
        """One like the main Hermes, without the long chats that other rows add to it."""
        hermes = self._full_hermes(self.options.scale)
        hermes.start()
        try:
            yield hermes
        finally:
            hermes.kill()

    @property
    def hermes(self):
        """The main Hermes, on a home of the chosen size."""
        return self.hermes_at(self.options.scale)

    @contextlib.contextmanager
    def server(self, hermes=None):
        """A fresh server, by default on the main Hermes."""
        with contextlib.closing(self.new_server(hermes or self.hermes)) as server:
            yield server.start()

    @functools.cached_property
    def _dashboard_hermes(self):
        same = self.options.hermes == "0.19"
        return self.hermes if same else self._full_hermes(self.options.scale, "0.19")

    @contextlib.contextmanager
    def dashboard(self):
        """`hermes dashboard` of 0.19 on the same data. Gives its URL and the time that it took to start."""
        hermes, port = self._dashboard_hermes, free_port()
        flags = ["--no-open", "--skip-build", "--host", "127.0.0.1", "--port", str(port)]
        with serving([str(hermes.cli), "dashboard", *flags], hermes.env, port, "/") as took:
            yield f"http://127.0.0.1:{port}/", took

    @functools.cached_property
    def browser(self):
        return self.enter_context(contextlib.closing(launch(self.enter_context(sync_playwright()))))
