"""A client that times each request, and notes it under its route."""

import contextlib
import copy
import gzip
import json
import time
from collections import defaultdict
from types import SimpleNamespace
from typing import NamedTuple

from hermes_ui.app import ROUTER
from tests.remote.test_detour import detour
from tests.support.client import Client


class Call(NamedTuple):
    route: str
    """The method and the path, as the route list has them."""
    case: str

    def __str__(self):
        return f"`{self.route}`" + (f", {self.case}" if self.case else "")


class Sample(NamedTuple):
    wall: float
    cpu: float
    """That of the server's process, without Hermes's or any other program's."""


class Stopwatch(Client):
    """Each request has a new connection and takes gzip. A stream is timed to its first event."""

    def __init__(self, server):
        super().__init__(server.port, {"Accept-Encoding": "gzip"})
        self.samples = defaultdict(list)
        self._case = ""
        self._cpu_clock = ~server.process.pid << 3 | 2  # as Linux's clock_getcpuclockid() makes it

    def __call__(self, case):
        """A client whose requests are noted apart from the others to their route."""
        named = copy.copy(self)
        named._case = case
        return named

    def bearing(self, token):
        signed = copy.copy(self)
        signed.headers = {**self.headers, "Authorization": f"Bearer {token}"}
        return signed

    def request(self, method, path, body=None, **options):
        with self._timing(method, path):
            response = super().request(method, path, body, **options)
        if response.headers["Content-Encoding"] == "gzip":
            response.body = gzip.decompress(response.body)
        assert response.status < 300, f"{method} {path} gave {response.status}: {response.body[:500]}"
        return response

    def raw(self, path, /, method="GET", body=None, headers=None, **query):
        """For a request or a reply that is not JSON."""
        return self.request(method, path, body, headers=headers, query=query)

    def first_event(self, path, /, **query):
        with contextlib.ExitStack() as stack, self._timing("GET", path):
            return next(stack.enter_context(self.stream(path, **query)))

    def by_detour(self, path):
        with self._timing("GET", "/api/detour"):
            head, *_ = detour(self, ["GET", path, {}])
        assert json.loads(head)["status"] == 200

    @contextlib.contextmanager
    def _timing(self, method, path):
        route = ROUTER.find(SimpleNamespace(method=method, path=path, query={}))
        wall, cpu = time.perf_counter(), time.clock_gettime(self._cpu_clock)
        yield
        sample = Sample((time.perf_counter() - wall) * 1000, (time.clock_gettime(self._cpu_clock) - cpu) * 1000)
        self.samples[Call(f"{method} {route.path}", self._case)].append(sample)
