import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from hermes_ui.access.password import Password, Throttle
from hermes_ui.app import FEATURES
from hermes_ui.config import Options
from hermes_ui.core import Core
from tests.support.access import PASSWORD, code_of, device_of, pair_link, sign_in
from tests.support.client import Client


def ends(stream):
    """Whether the server ends the stream before the first ping that a silence brings."""
    with stream:
        return all(stream.seen.types.count("ping") < 2 for _ in stream)


@pytest.mark.parametrize(
    ("flags", "env"),
    [(("--host", "127.0.0.7"), {}), (("--allow-host", "box.test"), {}), ((), {"HERMES_UI_PASSWORD": PASSWORD})],
)
def test_each_remote_option_makes_localhost_sign_in(make_server, flags, env):
    server = make_server(None, *flags, env=env)
    server.get("/api/settings", status=401)
    assert server.get("/api/login") == {"password": bool(env), "program": "python3 serve_lite.py"}
    if not env:
        server.post("/api/login", {"password": ""}, status=401)
    assert sign_in(server).get("/api/access")["remote"]


def test_each_remote_setting_applies_at_once_and_can_be_undone(local):
    device = device_of(local, local.request("POST", "/api/remember"))
    for name, on, off in (
        ("listen_address", "127.0.0.7", ""),
        ("allowed_hosts", ["HTTPS://Box.test:8443/"], []),
        ("public_url", "https://box.test/hermes/", ""),
    ):
        stream = local.stream()
        local.patch("/api/settings", {name: on})
        assert ends(stream)
        local.get("/api/settings", status=401)
        assert ("127.0.0.7" in device.get("/api/access")["listening"]) == (name == "listen_address")
        device.get("/api/settings", headers={"Host": "box.test"}, status=403 if name == "listen_address" else 200)
        device.patch("/api/settings", {name: off})
    assert local.get("/api/access")["remote"] is False


def test_bad_settings_are_refused_by_name(local):
    bad = {
        "listen_address": ["box.test", "1.2.3"],
        "allowed_hosts": [["*"], [""], [3], ["a b"]],
        "public_url": ["box.test", "javascript:x", "https://u:p@box.test", "https://box.test/#/x", "http://[/"],
    }
    for name, values in bad.items():
        for value in values:
            assert name in local.patch("/api/settings", {name: value}, status=400)["error"]["message"]


def test_a_link_works_once_and_a_preview_does_not_spend_it(remote):
    link = pair_link(remote)
    assert link.startswith(f"http://box.test:{remote.port}/#/pair/")
    code = code_of(link)
    for path in ("/", f"/api/login?code={code}"):
        assert "Set-Cookie" not in remote.request("GET", path).headers
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: remote.request("POST", "/api/login", json={"code": code}), range(8))
    assert sorted(reply.status for reply in replies) == [200] + [401] * 7


def test_a_link_lasts_ten_minutes(remote):
    for age, status in ((540, 200), (601, 401)):
        code = code_of(pair_link(remote))
        with contextlib.closing(sqlite3.connect(remote.home / "hermes-ui/ui.db")) as db, db:
            db.execute("UPDATE sign_in_links SET expires = expires - ?", (age,))
        remote.post("/api/login", {"code": code}, status=status)


def test_the_cookie_is_secure_only_over_https(remote):
    for scheme in ("http", "https"):
        headers = {"Host": "box.test", "Origin": f"{scheme}://box.test"}
        reply = remote.request("POST", "/api/login", json={"code": code_of(pair_link(remote))}, headers=headers)
        cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
        assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)
        assert ("Secure" in attributes) == (scheme == "https")
        remote.get("/api/settings", headers={"Cookie": f'other={{"a": [1]}}; bare; {cookie}'})


def test_guessing_is_throttled_and_the_owner_is_not_locked_out(remote):
    device = sign_in(remote, password=PASSWORD.replace("ä", "a\u0308"))

    def guess(number):
        headers = {"X-Forwarded-For": f"127.0.0.{number}"}
        return remote.request("POST", "/api/login", json={"password": f"guess {number}"}, headers=headers).status

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(guess, range(12))) == [401] * 5 + [429] * 7
    assert remote.post("/api/login", {"password": PASSWORD}, status=429)["error"]["retry_after"] > 0
    device.get("/api/settings")
    sign_in(remote).get("/api/settings")
    remote.post("/api/login", {"password": "x" * 10_000}, status=413)
    remote.post("/api/login", {"password": 1}, status=400)


def test_a_month_of_guessing_gets_about_a_hundred_tries_a_day():
    throttle, now, tries = Throttle(), 0, 0
    while now < 30 * 86400:
        throttle.record(False, now)
        now, tries = now + throttle.wait(now), tries + 1
    assert 2800 < tries < 3000
    throttle.record(True, now)
    assert throttle.wait(now) == 0


def test_a_password_from_settings(local):
    owner = device_of(local, local.request("POST", "/api/remember"))
    owner.put("/api/access/password", {"password": "short"}, status=400)
    assert owner.put("/api/access/password", {"password": PASSWORD})["remote"]
    local.get("/api/settings", status=401)
    guest = sign_in(local, password=PASSWORD)
    owner.put("/api/access/password", {"password": "another password"})
    guest.get("/api/settings", status=401)
    local.post("/api/login", {"password": PASSWORD}, status=401)
    assert owner.put("/api/access/password", {"password": ""})["remote"] is False


def test_devices_survive_a_restart_but_not_a_new_password(remote):
    paired, typed = sign_in(remote), sign_in(remote, password=PASSWORD)
    paired.put("/api/access/password", {"password": "another password"}, status=409)
    remote.restart()
    sign_in(remote, password=PASSWORD)
    typed.get("/api/settings")
    remote.env["HERMES_UI_PASSWORD"] = "another password"
    remote.restart()
    remote.post("/api/login", {"password": PASSWORD}, status=401)
    typed.get("/api/settings", status=401)
    assert [device["id"] for device in paired.get("/api/devices")["devices"]] == [paired.id]


def test_installing_the_service_signs_nobody_out(remote):
    typed = sign_in(remote, password=PASSWORD)
    Password(Core(Options(remote.home, {}, password=PASSWORD), FEATURES)).keep()
    sign_in(remote, password=PASSWORD)
    del remote.env["HERMES_UI_PASSWORD"]
    remote.restart()
    sign_in(remote, password=PASSWORD)
    assert typed.get("/api/access")["password"] == "settings"


def test_revoking_ends_streams_and_no_secret_is_stored(remote):
    owner, phone, tablet = sign_in(remote), sign_in(remote), sign_in(remote, password=PASSWORD)
    token = owner.post("/api/devices", {"name": "backup script"})["token"]
    script = Client(remote.port, {"Authorization": f"Bearer {token}"})
    unused = code_of(owner.post("/api/access/links")["url"])
    stored = b"".join(path.read_bytes() for path in remote.home.glob("hermes-ui/*") if path.is_file())
    for secret in (token, unused, PASSWORD, phone.headers["Cookie"].partition("=")[2]):
        assert secret.encode() not in stored and secret not in remote.log

    streams = [client.stream() for client in (owner, phone, tablet, script)]
    owner.delete(f"/api/devices/{phone.id}")
    assert ends(streams[1])
    owner.delete(f"/api/devices/{phone.id}", status=404)
    tablet.get("/api/settings")
    assert owner.delete("/api/devices") == {"revoked": 2}
    assert ends(streams[2]) and ends(streams[3])
    for client in (phone, tablet, script):
        client.get("/api/settings", status=401)
    remote.post("/api/login", {"code": unused}, status=401)
    owner.patch("/api/settings", {})
    with streams[0] as stream:
        stream.until("changed", topic="settings")
