"""Every route in the list, against every caller that it must refuse."""

import json
import re
from types import SimpleNamespace

import pytest

from hermes_ui import access, app
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.errors import Forbidden
from hermes_ui.http import Caller
from tests.support import wait_for
from tests.support.access import PASSWORD, sign_in
from tests.support.client import Client

ROUTES = app.ROUTER.routes
PUBLIC = {
    "GET /",
    "GET /hermes-ui.html",
    "GET /hermes-ui.js",
    "GET /vendor/locales/first/{language}",
    "GET /vendor/{path*}",
    "GET /manifest.webmanifest",
    "GET /app/{name}",
    "GET /health",
    "GET /api/login",
    "POST /api/login",
    "POST /api/extension/pair",
}
FOREIGN = [
    {"Origin": "http://elsewhere.test"},
    {"Origin": "null"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-origin"},
    {"Referer": "http://127.0.0.1:1/page"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
]


def name(route):
    return f"{route.method} {route.path}"


def routes_for(*callers):
    return [route for route in ROUTES if route.caller in callers]


def exceptions(client, routes, refusal, headers=None, token="x"):
    """The routes that do not give this refusal: a status and, if it matters, a code."""
    found = {}
    for route in routes:
        path = re.sub(r"{\w+\*?}", "x", route.path.replace("{token}", token)) + "?agent=default"
        connection = client.connect()
        connection.request(route.method, path, None, {**client.headers, **(headers or {})})
        with connection.getresponse() as reply:
            # A stream that was let through would never end.
            body = reply.read().decode() if reply.status >= 400 else ""
        connection.close()
        if not re.match(refusal, f"{reply.status} {body}"):
            found[name(route)] = reply.status, body
    return found


SIGN_IN = r'401 {"error":{"code":"sign_in"'


def test_the_public_routes_are_pinned():
    assert {name(route) for route in routes_for(Caller.PUBLIC)} == PUBLIC


def test_the_route_list_is_sound():
    shapes = [re.sub(r"{\w+", "{", name(route)) for route in ROUTES]
    assert len(set(shapes)) == len(shapes)
    # The device cookie is sent to /api and nowhere else.
    assert [name(route) for route in routes_for(Caller.DEVICE) if not route.path.startswith("/api/")] == []


def test_device_routes_refuse_whoever_has_not_signed_in(remote):
    revoked = sign_in(remote)
    revoked.post("/api/logout")
    strangers = [
        {},
        revoked.headers,
        {"Authorization": "Bearer "},
        {"Authorization": "Bearer hui_guess"},
        {"X-Forwarded-For": "127.0.0.1", "X-Real-IP": "127.0.0.1", "Host": "localhost"},
    ]
    for headers in strangers:
        assert exceptions(remote, routes_for(Caller.DEVICE), SIGN_IN, headers) == {}


def test_device_routes_refuse_a_proxy_in_local_mode(local):
    assert exceptions(local, routes_for(Caller.DEVICE), SIGN_IN, {"X-Forwarded-For": "127.0.0.1"}) == {}


def test_other_callers_routes_refuse_the_owner_and_devices(local):
    others = routes_for(*set(Caller) - {Caller.DEVICE, Caller.PUBLIC})
    token = local.post("/api/devices", {"name": "script"})["token"]
    for client in (local, sign_in(local), Client(local.port, {"Authorization": f"Bearer {token}"})):
        assert exceptions(client, others, "40[13] ") == {}


def test_each_kind_of_token_opens_its_own_routes_alone(make_hermes, make_server):
    server = make_server(make_hermes(start=False), "--allow-host", "box.test")
    device = sign_in(server)
    device.post("/api/plugin", {"browser": True, "decks": True})
    server.stop()
    server.start()
    link = server.home / "hermes-ui/bridge/link.json"
    wait_for(link.exists)
    preview = device.post("/api/previews", {"base": f"{server.url}/", "kind": "html", "code": "Hi"})["url"]
    extension = server.post("/api/extension/pair")
    device.post("/api/browser/pair", {"code": extension["code"]})
    plugin = json.loads(link.read_text())["token"]
    call = {"session_id": "cli", "arguments": {"title": "Names", "cards": ["Ada"]}}
    deck = server.post(
        "/api/plugin/tools/swipe_publish", call, agent="default", headers={"Authorization": f"Bearer {plugin}"}
    )
    tokens = {
        Caller.DECK: deck["result"]["link"].rpartition("/")[2],
        Caller.DEVICE: device.post("/api/devices", {"name": "script"})["token"],
        Caller.EXTENSION: extension["token"],
        Caller.PLUGIN: plugin,
        Caller.PREVIEW: re.search("preview/([^/]+)", preview)[1],
    }
    assert {*tokens, Caller.PUBLIC} == {route.caller for route in ROUTES}
    for caller, token in tokens.items():
        bearer = {"Authorization": f"Bearer {token}"}
        assert exceptions(server, routes_for(*set(tokens) - {caller}), "40[13] ", bearer, token) == {}
        assert exceptions(server, routes_for(caller)[:1], "40[13] ", bearer, token), f"the {caller} token opens nothing"


def test_a_caller_without_a_guard_is_refused(tmp_path):
    core = Core(Options(tmp_path, {}), {"access": access.FEATURE})
    request = SimpleNamespace(path="/x", headers=SimpleNamespace(get_all=lambda *_: ["localhost"]))
    for caller in set(Caller) - {Caller.DEVICE, Caller.PUBLIC}:
        with pytest.raises(Forbidden, match="closed"):
            access.guard(request, caller, core)


@pytest.mark.parametrize("mode", ["local", "remote"])
def test_foreign_origins_and_rebound_names_are_refused_even_with_a_cookie(make_server, mode):
    server = make_server(env={"HERMES_UI_PASSWORD": PASSWORD if mode == "remote" else None})
    device = sign_in(server)
    api = [route for route in ROUTES if route.path.startswith("/api/")]
    for headers in FOREIGN:
        assert exceptions(device, api, r'403 {"error":{"code":"origin".*public_url', headers) == {}
    rebound = {"Host": f"rebound.test:{server.port}", "Origin": f"http://rebound.test:{server.port}"}
    assert exceptions(device, ROUTES, r'403 {"error":{"code":"host".*--allow-host rebound.test', rebound) == {}
    assert device.get("/api/devices")["devices"][0]["current"]


def test_an_extensions_origin_is_refused_on_all_routes_but_its_own(local):
    api = [route for route in ROUTES if route.path.startswith("/api/")]
    origin = {"Origin": "chrome-extension://" + "a" * 32, "Sec-Fetch-Site": "none"}
    through = exceptions(local, api, r'403 {"error":{"code":"origin"', origin)
    assert set(through) == {"POST /api/extension/pair", *map(name, routes_for(Caller.EXTENSION))}


def test_security_headers(local):
    for path in ("/", "/health", "/api/settings", "/api/nothing", "/app/icon-192.png"):
        headers = local.request("GET", path).headers
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["Access-Control-Allow-Origin"] is None
    page = local.request("GET", "/").headers
    policy = dict(rule.strip().split(" ", 1) for rule in page["Content-Security-Policy"].split(";"))
    assert (policy["frame-ancestors"], policy["default-src"], page["X-Frame-Options"]) == ("'none'", "'self'", "DENY")
    assert not {"'unsafe-inline'", "'unsafe-eval'"} & set(policy["script-src"].split())
    assert local.request("GET", "/", headers={"If-None-Match": page["ETag"]}).status == 304
    script = re.search(r'src="(hermes-ui\.js[^"]+)', local.request("GET", "/").text)[1]
    kept = [local.request("GET", path).headers["Cache-Control"] for path in (script, f"{script}0")]
    assert kept == [page["Cache-Control"], "no-cache"]
    data = local.request("GET", "/api/settings").headers
    assert data["Cache-Control"] == "no-store" and data["Content-Security-Policy"].startswith("sandbox")


@pytest.mark.parametrize("path", ["/app/..%2f__init__.py", "/vendor/../app.py", "/vendor/%2fetc%2fhostname"])
def test_public_folders_have_no_way_out(local, path):
    assert local.request("GET", path).status == 404
