"""The HTTP core in this process, under a small application that has one route for each kind of reply."""

import contextlib
import hashlib
import json
import socket
import threading

import pytest

from hermes_ui.errors import ApiError, Forbidden
from hermes_ui.http import Reply, file_reply, json_reply, long_json_reply, sse_frame, sse_reply
from hermes_ui.http.server import Server
from tests.support import TIMEOUT
from tests.support.client import Client

LIMIT = 1_000_000


class Site(Client):
    def __init__(self, file):
        self.file = file
        self.tick = threading.Semaphore(0)
        self.server = Server(0, self._respond)
        assert self.server.listen(["127.0.0.1"]) == {}
        super().__init__(self.server.port)
        self.open = contextlib.ExitStack()

    def _respond(self, request):
        try:
            return self._route(request)
        except ApiError as error:
            return json_reply({"error": error.message}, error.status)

    def _route(self, request):
        if request.path == "/refuse":
            raise Forbidden("No.")
        if request.path == "/digest":
            return json_reply({"sha256": hashlib.sha256(request.body(LIMIT)).hexdigest()})
        if request.path == "/echo":
            return long_json_reply(json.loads(request.body(LIMIT)))
        if request.path == "/file":
            return file_reply(request, self.file)
        if request.path == "/ticks":
            self.server.vouch(request)
            return sse_reply(self._ticks())
        if request.path == "/header":
            return Reply(headers={"X-Name": request.query["name"]})
        return Reply(b"word " * request.number("words", 1), headers={"ETag": '"one"'})

    def _ticks(self):
        yield sse_frame({"type": "open"})
        while self.tick.acquire(timeout=TIMEOUT):
            yield sse_frame({"type": "tick"})

    def socket(self, data=b"", source="127.0.0.1"):
        """A raw connection that has sent `data`."""
        made = self.open.enter_context(socket.create_connection(("127.0.0.1", self.port), TIMEOUT, (source, 0)))
        made.sendall(data)
        return made

    def exchange(self, data):
        """All that the server answers to these bytes, once it knows that no more follow."""
        made = self.socket(data)
        made.shutdown(socket.SHUT_WR)
        with made, made.makefile("rb") as reply:
            return reply.read()


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site") / "data.bin")
    site.file.write_bytes(bytes(range(256)) * 4)
    yield site
    site.server.listen([])


@pytest.fixture
def site(running_site):
    with running_site.open:
        yield running_site
