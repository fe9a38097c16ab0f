"""Every route, with input that is missing, mistyped, oversized or nested too deep: a refusal, never a 500 or a hang.

A route's fields are the names in its docstring and those that it says are missing, so a new route is swept unasked.
"""

import json
import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest

from hermes_ui.app import ROUTER
from tests.drills.world import launcher

DISRUPTIVE = re.compile(
    r"/api/(restart/|update/|gateway/|tailscale|agents/.*/gateway|setup/(install|migrate)|containers/)"
)
LAST = {"/api/access/password": 1, "/api/logout": 2}
"""These change who is signed in."""
ON_FOLDERS = ("/api/spaces", "/api/files", "/api/files/zip", "/api/files/find", "/api/files/git")
NOT_INSTALLED = ("hermes_missing", "gateway_down")

KINDS = {"text": "x", "a whole number": 1, "a number": 1, "true or false": True, "a list": [], "an object": {}}
ODD_TEXTS = ["", "²", "9" * 30, "%s{0}[(*\\\"'\r\n", "é" * 1000]
ODD_VALUES = [*ODD_TEXTS[:-1], "a\0\ud83d", "x" * 20_000, None, -(2**62), [None, {}], {"x": []}]
ODD_BODIES = [b"{", b"[]", b"\xff", b"[" * 20_000, b'{"a":' * 100 + b"1" + b"}" * 100]


def takes_of(route):
    """Its docstring, without what it gives."""
    return re.sub(r"(?s)[Gg]ives (`\{job\}`|.*)", "", route.handler.__doc__)


class Sweep:
    def __init__(self, server):
        self.server = server
        self.faults, self.expected = {}, NOT_INSTALLED
        self.statuses = defaultdict(set)
        token = server.post("/api/devices", {"name": "sweep"})["token"]
        server.headers["Authorization"] = f"Bearer {token}"
        self.connection = server.connect()
        self.space = server.get("/api/spaces")["spaces"][0]
        turn = server.chat("There is no gateway to answer this.")[0]
        skill = server.home / "skills" / "x" / "SKILL.md"
        skill.parent.mkdir(parents=True)
        skill.write_text("Do it.")
        self.file = Path(self.space["path"]) / "table.csv"
        message_id = turn["messages"][0]["id"]
        self.real = {"session_id": turn["session_id"], "stream_id": turn["stream_id"], "message_id": message_id}
        self.real.update(folder=self.space["path"], target="memory", message="x")
        self.real.update(kind="file", first="2030-01-01", mode="manual")
        self.ids = {"/api/sessions": turn["session_id"], "/api/spaces": self.space["id"]}

    def ask(self, route, params, query, body, headers=None):
        """Gives the status and the error's message."""
        path = re.sub(r"\{(\w+)\*?\}", lambda found: quote(str(params[found[1]]), ""), route.path)
        raw = body if isinstance(body, bytes) else json.dumps(body).encode() if body else None
        self.connection.request(
            route.method, f"{path}?{urlencode(query)}", raw, {**self.server.headers, **(headers or {})}
        )
        response = self.connection.getresponse()
        if response.headers["Content-Type"].startswith("text/event-stream"):
            self.connection.close()
            return response.status, ""
        content = response.read()
        self.statuses[route.method, route.path].add(response.status)
        if route.method == "POST" and response.status < 300 and b'"id"' in content:
            self.ids.setdefault(route.path, json.loads(content).get("id", "x"))
        error = json.loads(content)["error"] if response.status >= 400 else {"message": ""}
        if response.status >= 500 and error["code"] not in self.expected:
            self.fault(route, f"{response.status} {error['message']}", params, query, body)
        elif 400 <= response.status < 500 and not 10 < len(error["message"]) < 1000:
            self.fault(route, "its message is not fit to read", error["message"])
        return response.status, error["message"]

    def fault(self, route, what, *given):
        self.faults.setdefault(
            f"{route.method} {route.path}: {what[:100]}", re.sub(r"(.)\1{30,}", r"\1…", repr(given))[:400]
        )

    def check(self, routes):
        for route in routes:
            self.route(route)
        assert not self.faults, "\n".join(f"{what} <- {given}" for what, given in self.faults.items())

    def required(self, route, params):
        """The least that the route takes, learnt from its refusals."""
        query, body = {}, {}
        while True:
            message = self.ask(route, params, query, body)[1]
            if (found := re.match(r"`(\w+)` is missing: it must be (.*)\.", message)) and found[1] not in body:
                body[found[1]] = self.real.get(found[1], KINDS.get(found[2]))
            elif (found := re.match(r"The query parameter `(\w+)`", message)) and found[1] not in query:
                query[found[1]] = self.real.get(found[1], "x")
            else:
                return query, body

    def route(self, route):
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_text("a,b\n1,2\n")
        self.real["path"] = self.space["path"] if route.path in ON_FOLDERS else str(self.file)
        self.real["name"] = "default" if route.path.startswith("/api/agents/") else "x"
        own = {**self.real, "id": self.ids.get(route.path.rpartition("/{id}")[0], "x")}
        params = {name: own.get(name, "x") for name in re.findall(r"\{(\w+)", route.path)}
        query, body = self.required(route, params)
        takes = takes_of(route)
        names = {*re.findall(r"[a-z_]+", " ".join(re.findall(r"`([^`]*)`", takes)))}
        in_body = route.method != "GET" and (bool(body) or "`{" in takes)
        for name in body:
            if self.ask(route, params, query, {**body, name: [[1]] if body[name] != [] else 1})[0] < 400:
                self.fault(route, f"took a `{name}` of the wrong kind")
        if in_body:
            body = {**{name: self.real[name] for name in names & {"message", "session_id", "path"}}, **body}
        for name in sorted({*body, *names}) if in_body else ():
            for value in ODD_VALUES:
                self.ask(route, params, query, {**body, name: value})
        for name in sorted({*query, *(() if in_body else names)}):
            for text in ODD_TEXTS:
                self.ask(route, params, {**query, name: text}, body)
        for name in params:
            for text in ODD_TEXTS[1:]:
                self.ask(route, {**params, name: text}, query, body)
        self.ask(route, params, {**query, "agent": ODD_TEXTS[-2]}, body)
        self.ask(route, params, query, body, dict.fromkeys(("Range", "If-Match", "Last-Event-ID"), "²-" + "9" * 5000))
        if route.method != "GET":
            for raw in ODD_BODIES:
                if self.ask(route, params, query, raw)[0] < 400 and in_body:
                    self.fault(route, "took a body that is no JSON object", raw)
            if self.ask(route, params, query, b"", {"Content-Length": str(10**15)})[0] < 400 and in_body:
                self.fault(route, "took a body of any size")


@pytest.fixture
def sweep(make_server, tmp_path):
    """Its server can dial nothing and start nothing, and looks for programs in `tmp_path / "bin"` alone."""
    sweep = Sweep(make_server(env={"PATH": tmp_path / "bin", "DRILL_SEALED": 1}, python=launcher(tmp_path)))
    assert sweep.server.log.startswith("Sealed")
    with closing(sweep.connection):
        yield sweep


def test_no_input_gets_a_500_or_a_hang(sweep):
    routes = [route for route in ROUTER.routes if not DISRUPTIVE.match(route.path)]
    routes.sort(key=lambda route: (LAST.get(route.path, 0), route.method == "DELETE"))
    sweep.check(routes)
    served = [route for route, statuses in sweep.statuses.items() if min(statuses) < 400]
    assert len(served) > len(routes) / 3, "The sweep was locked out"


def test_what_restarts_installs_or_updates_refuses_bad_input_first(sweep, tmp_path):
    server = sweep.server
    for folder in (tmp_path / "bin", server.root / ".openclaw"):
        folder.mkdir()
    for name in ("hermes", "docker-compose", "tailscale", "git"):
        (tmp_path / "bin" / name).touch(0o700)
    routes = [route for route in ROUTER.routes if DISRUPTIVE.match(route.path)]
    started = server.get("/api/about")["started"]

    with_fields = [route for route in routes if route.method != "GET" and re.search(r"`\{", takes_of(route))]
    assert len(with_fields) >= 7
    for route in (route for route in with_fields if route.path != "/api/update/ui"):  # which asks git first
        [field, *_] = re.findall(r"`\{(\w+)", takes_of(route))
        for body in (*ODD_BODIES, *({field: value} for value in ODD_VALUES if value is not None)):
            status, message = sweep.ask(route, {"name": "default"}, {}, body)
            assert status in (400, 413) and (isinstance(body, bytes) or field in message), (route.path, body, message)
    assert server.get("/api/about")["started"] == started

    sweep.expected += ("upstream", "cannot_run")  # the stand-ins cannot be run
    sweep.check([route for route in routes if route.path != "/api/restart/ui"])
