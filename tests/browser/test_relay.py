"""Pairing and the relay, with a plain HTTP client in the extension's place."""

from concurrent.futures import ThreadPoolExecutor

from tests.support import wait_for
from tests.support.client import Client
from tests.support.shared_browser import connected, tool_of

ORIGIN = {"Origin": "chrome-extension://" + "a" * 32, "Sec-Fetch-Site": "none"}
PAIR, HELLO = "/api/extension/pair", "/api/extension/hello"


def extension(server, approve=True):
    asked = Client(server.port, ORIGIN).post(PAIR)
    if approve:
        server.post("/api/browser/pair", {"code": asked["code"]})
    client = Client(server.port, {**ORIGIN, "Authorization": f"Bearer {asked['token']}"})
    client.code, client.token = asked["code"], asked["token"]
    return client


def poll(client, session="one", age=0):
    return client.post("/api/extension/poll", {"session": session, "age": age, "left": 900})


def let_pass(server, seconds):
    server.sql("UPDATE pairing_codes SET created = created - ?", seconds)


def test_pairing(relay):
    first, second, late = (extension(relay, approve=False) for _ in range(3))
    assert len(first.code) == 6
    assert relay.post(PAIR, status=429)["error"]["retry_after"] <= 300
    assert first.post(HELLO, status=401)["error"]["code"] == "not_approved"
    relay.post("/api/browser/pair", {"code": f" {first.code[:3]}-{first.code[3:].lower()}\n"})
    relay.post("/api/browser/pair", {"code": first.code}, status=404)
    assert relay.url in first.post(HELLO)["own"]
    second.post(HELLO, status=401)
    assert not any(first.token.encode() in path.read_bytes() for path in relay.home.glob("hermes-ui/ui.db*"))

    # Its token and its origin open its own routes alone, though it comes from the owner's account.
    assert first.get("/api/settings", status=403)["error"]["code"] == "origin"
    first.post("/api/login", {"code": "x"}, status=403)
    relay.post(HELLO, headers=ORIGIN, status=401)

    let_pass(relay, 301)
    refused = relay.run("pair", late.code)
    assert refused.returncode == 1 and "No browser is waiting" in refused.stderr
    assert late.post(HELLO, status=401)["error"]["code"] == "not_paired"
    for _ in range(7):
        extension(relay).post("/api/extension/unpair")
    relay.post(PAIR, status=429)
    let_pass(relay, 300)
    relay.post(PAIR)
    assert len(relay.get("/api/browser")["browsers"]) == 1
    relay.patch("/api/settings", {"browser": False})
    assert "Settings > Shared Browser" in relay.post(PAIR, status=403)["error"]["message"]
    assert "settings" in poll(first)["off"]


def test_the_browser_switched_on_last_is_the_connected_one(relay):
    first, second, sleeper = (extension(relay) for _ in range(3))
    poll(first, "one", age=60)
    [before] = connected(relay)
    poll(second, "two")
    assert "Another browser" in poll(first, "one", age=60)["off"]
    assert "Another browser" in poll(sleeper, "three", age=600)["off"]
    [after] = connected(relay)
    assert after["id"] != before["id"]


def test_a_command_is_carried_out_at_most_once_and_only_while_the_agent_waits(relay):
    browser, other, call = extension(relay), extension(relay), tool_of(relay)

    def next_command():
        return "/api/extension/commands/" + wait_for(lambda: poll(browser).get("command"))

    with ThreadPoolExecutor() as pool:
        poll(browser)
        pending = pool.submit(call, "click", ref="e1", tab=0, url="", script="x")
        route = next_command()
        other.post(route, status=404)
        assert browser.post(route) == {"action": "click", "ref": "e1"}
        browser.post(route, status=409)
        browser.post(f"{route}/answer", {"result": {"image": "bm8="}})
        assert "not a JPEG" in pending.result()["error"]

        # A laptop that sleeps hears of the command too late.
        pending = pool.submit(call, "click", ref="e1")
        route = next_command()
        assert "nothing was done" in pending.result()["error"]
        browser.post(route, status=404)
        assert not connected(relay)

        poll(browser)
        pending = pool.submit(call, "click", ref="e1")
        browser.post(next_command())
        relay.post("/api/browser/off")
        assert "may have happened" in pending.result()["error"]


def test_bad_calls_are_explained(relay):
    call = tool_of(relay)
    for action, fields, words in [
        ("evaluate", {}, "must be one of: status, tabs"),
        (["read"], {}, "must be one of"),
        ("click", {}, "click needs `ref`"),
        ("read", {"tab": "first"}, "`tab` must be of the type integer"),
        ("read", {"tab": True}, "`tab` must be of the type integer"),
        ("read", {"offset": -1}, "`offset` must be from 0"),
        ("wait", {"seconds": 31}, "from 0 to 30"),
        ("scroll", {"direction": "left"}, "down, up, top, bottom"),
        ("type", {"ref": "e1", "text": "x" * 20_001}, "limit of 20,000"),
        ("type", {"ref": "e1", "text": ""}, "off or away"),
    ]:
        assert words in call(action, **fields)["error"]
    assert (
        "`address`" in relay.get("/api/browser/extension.zip", address="ftp://box.test", status=400)["error"]["message"]
    )
