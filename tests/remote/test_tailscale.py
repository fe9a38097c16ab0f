import contextlib
import http.client
import socket

import pytest

from hermes_ui.remote import tailscale as command
from tests.support import wait_for
from tests.support.access import device_of, pair_link
from tests.support.client import Client
from tests.support.tailscale import ADDRESS, NAME, RUNNING
from tests.terminal.helpers import Tty


@pytest.fixture
def server(make_server, tailscale):
    return make_server(env=tailscale.env)


@pytest.fixture
def owner(server):
    return device_of(server, server.request("POST", "/api/remember"))


def status_at(address, port, path):
    with contextlib.closing(http.client.HTTPConnection(address, port, timeout=30)) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def test_a_missing_command(monkeypatch, tmp_path):
    monkeypatch.setattr(command, "FOLDERS", ())
    assert command.Tailscale({"PATH": str(tmp_path)}).status().state == "missing"


def test_it_says_what_is_missing_and_notices_when_that_is_mended(owner, tailscale):
    states = {"NeedsLogin": "signed_out", "NeedsMachineAuth": "unapproved", "Stopped": "stopped", "NoState": "starting"}
    for backend, state in states.items():
        tailscale.set(status={"BackendState": backend, "Self": {"TailscaleIPs": None}, "Peer": None})
        assert owner.get("/api/tailscale")["state"] == state
    tailscale.set(status=None)
    assert "failed to connect" in owner.get("/api/tailscale")["detail"]
    assert "tailscale up" in owner.post("/api/tailscale", {"mode": "address"}, status=409)["error"]["message"]
    with owner.stream() as stream:
        owner.get("/api/tailscale")
        tailscale.set(status=RUNNING)
        stream.until("changed", topic="tailscale")
    found = owner.get("/api/tailscale")
    assert (found["state"], found["address"], found["name"], found["phones"]) == ("running", ADDRESS, NAME, ["iphone"])


def test_it_listens_on_the_address_alone_and_waits_for_it_after_a_restart(server, owner):
    assert owner.post("/api/tailscale", {"mode": "address"})["mode"] == "address"
    assert set(owner.get("/api/access")["listening"]) - {"127.0.0.1", "::1"} == {ADDRESS}
    assert status_at(ADDRESS, server.port, "/api/settings") == 401
    assert pair_link(server).startswith(f"http://{ADDRESS}:{server.port}/#/pair/")
    owner.get("/api/settings", headers={"Host": f"box:{server.port}"})

    server.stop()
    with socket.create_server((ADDRESS, server.port)):
        server.start()
        assert ADDRESS in owner.get("/api/access")["problem"]
    wait_for(lambda: owner.get("/api/access")["problem"] is None)
    assert status_at(ADDRESS, server.port, "/health") == 200

    assert owner.post("/api/tailscale", {"mode": "off"})["mode"] is None
    assert server.get("/api/access")["remote"] is False
    with pytest.raises(ConnectionRefusedError):
        status_at(ADDRESS, server.port, "/health")


def test_serve(server, owner, tailscale):
    through = {"Host": NAME, "Origin": f"https://{NAME}", "X-Forwarded-For": ADDRESS}
    assert "allowed_hosts" in owner.patch("/api/settings", {}, headers=through, status=403)["error"]["message"]
    for _ in range(2):
        assert owner.post("/api/tailscale", {"mode": "serve"})["mode"] == "serve"
    assert tailscale.served == {f"{NAME}:443": f"http://127.0.0.1:{server.port}"}
    assert owner.patch("/api/settings", {}, headers=through)["public_url"] == f"https://{NAME}"
    server.get("/api/settings", headers=through, status=401)
    visitor = Client(server.port, {**owner.headers, **through})
    assert visitor.request("GET", "/").status == 200
    terminal = Tty(visitor)
    terminal.type("echo $((6 * 7))x\n")
    terminal.expect("42x")
    owner.post("/api/tailscale", {"mode": "address"})
    assert tailscale.served == {}


def test_serve_leaves_other_sites_alone_and_avoids_funnel(server, owner, tailscale):
    other = {"Handlers": {"/": {"Proxy": "http://127.0.0.1:9"}}}
    funnel = {f"{NAME}:8443": True}
    tailscale.set(serve={"TCP": {"443": {"HTTPS": True}}, "Web": {f"{NAME}:443": other}, "AllowFunnel": funnel})
    owner.post("/api/tailscale", {"mode": "serve"})
    assert owner.get("/api/settings")["public_url"] == f"https://{NAME}:9443"
    owner.post("/api/tailscale", {"mode": "off"})
    assert tailscale.served == {f"{NAME}:443": "http://127.0.0.1:9"}


def test_serve_after_the_machine_was_renamed_keeps_the_users_own_address(server, owner, tailscale):
    former = {"former.tailnet.test:443": {"Handlers": {"/": {"Proxy": f"http://127.0.0.1:{server.port}"}}}}
    tailscale.set(serve={"TCP": {"443": {"HTTPS": True}}, "Web": former})
    owner.patch("/api/settings", {"listen_address": "127.0.0.8"})
    owner.post("/api/tailscale", {"mode": "serve"})
    assert owner.get("/api/settings")["public_url"] == f"https://{NAME}:8443" and f"{NAME}:8443" in tailscale.served
    owner.post("/api/tailscale", {"mode": "off"})
    assert [*tailscale.served] == [*former] and owner.get("/api/settings")["listen_address"] == "127.0.0.8"


def test_a_refusal_names_the_way_out_and_changes_nothing(server, tailscale):
    tailscale.set(operator=False)
    assert "--operator" in server.post("/api/tailscale", {"mode": "serve"}, status=409)["error"]["message"]
    for lacking in ({"CertDomains": None}, {"CurrentTailnet": {"MagicDNSEnabled": False}}):
        tailscale.set(status={**RUNNING, **lacking})
        assert "HTTPS certificates" in server.post("/api/tailscale", {"mode": "serve"}, status=409)["error"]["message"]
    server.post("/api/tailscale", {"mode": "funnel"}, status=400)
    assert server.get("/api/access")["remote"] is False
