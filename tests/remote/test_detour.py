"""Behind a proxy that speaks HTTP/2, a page gets round its dead connection by WebSocket."""

import contextlib
import io
import json
import random
import socket

import pytest
from playwright.sync_api import expect

from hermes_ui.errors import Invalid, TooLarge
from hermes_ui.http.websocket import read_message
from tests.support import TIMEOUT, Gate, Tool, wait_for
from tests.support.access import sign_in
from tests.support.browser import button
from tests.support.network import FILL_POOL, behind_proxy

HANDSHAKE = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyAgIA=="}


def masked(data, kind=0x82, mask=b"mask"):
    size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xff" + len(data).to_bytes(8, "big")
    return bytes([kind]) + size + mask + bytes(byte ^ mask[at % 4] for at, byte in enumerate(data))


def detour(client, head, body=b""):
    """The messages of the reply. A clean end is the last, as None."""
    headers = "".join(f"{name}: {value}\r\n" for name, value in {**HANDSHAKE, **client.headers}.items())
    with socket.create_connection(("127.0.0.1", client.port), TIMEOUT) as link, link.makefile("rb") as stream:
        link.sendall(f"GET /api/detour HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
        assert b" 101 " in b"".join(iter(stream.readline, b"\r\n"))
        link.sendall(masked(json.dumps(head).encode() + b"\n" + body))
        while start := stream.read(2):
            size = start[1] if start[1] < 126 else int.from_bytes(stream.read(2 if start[1] == 126 else 8), "big")
            data = stream.read(size)
            yield None if start[0] == 0x88 else data


def test_a_detour_is_its_device_and_no_more(make_server):
    server = make_server(None, "--allow-host", "box.test")
    device, other = sign_in(server), sign_in(server)

    def ask(head, body=b""):
        first, *pieces, end = detour(device, head, body)
        assert end is None
        return json.loads(first), b"".join(pieces)

    assert "Upgrade" in device.get("/api/detour", status=400)["error"]["message"]
    text, path = "é".encode() * 40_000, f"api/files/content?path={device.get('/api/spaces')['spaces'][0]['path']}/a"
    saved = ask(["PUT", path, {}], text)[0]["headers"]["ETag"]
    head, body = ask(["GET", path, {}])
    assert (head["headers"]["ETag"], body) == (saved, text)
    assert ask(["PUT", path, {"If-Match": '"older"'}])[0]["status"] == 412

    listed = json.loads(ask(["GET", "api/devices", other.headers])[1])["devices"]
    assert [one["id"] for one in listed if one["current"]] == [device.id]
    code = device.post("/api/access/links")["url"].rpartition("/")[2]
    assert "hui_" not in str(ask(["POST", "api/login", {}], json.dumps({"code": code}).encode()))
    assert ask(["POST", "api/extension/hello", {}])[0]["status"] == 401
    for bad in (5, [], ["GET", "health", {}], ["GET", "api/detour", HANDSHAKE], ["GET", "api/a", {"Range": "\n"}]):
        assert ask(bad)[0]["status"] == 400, bad

    events = detour(other, ["GET", "api/events", {}])
    assert json.loads(next(events))["status"] == 200 and b"hello" in next(events)
    device.delete(f"/api/devices/{other.id}")
    assert None not in list(events)
    assert ask(["POST", "api/logout", {}])[0]["status"] == 200


def test_a_message_is_read_whole_or_refused():
    chance = random.Random(1)
    for _ in range(200):
        parts = [bytes(chance.choices(range(256), k=chance.randrange(200))) for _ in range(chance.randint(1, 4))]
        kinds = [2 * (at == 0) + 0x80 * (at == len(parts) - 1) for at in range(len(parts))]
        data = b"".join(masked(part, kind, bytes(chance.choices(range(256), k=4))) for part, kind in zip(parts, kinds))
        assert read_message(io.BytesIO(data), 1000) == b"".join(parts)
        with pytest.raises(Invalid):
            read_message(io.BytesIO(data[: chance.randrange(len(data))]), 1000)
        with pytest.raises(TooLarge):
            read_message(io.BytesIO(data), sum(map(len, parts)) - 1)
        with contextlib.suppress(Invalid, TooLarge):
            read_message(io.BytesIO(parts[0]), 1000)
    with pytest.raises(TooLarge):
        read_message(io.BytesIO(masked(b"", 0) * 1000), 1000)


@pytest.mark.generation("0.22")
def test_a_reply_is_followed_and_controlled_through_one_death_after_another(hermes, server, make_context, tmp_path):
    (doomed := tmp_path / "doomed").mkdir()
    gates = [Gate() for _ in range(3)]
    remove = Tool("terminal", command=f"rm -rf {doomed}")
    hermes.model.script("Count by h2", "one ", gates[0], "two ", remove, "three ", gates[1], "four ", gates[2])
    phone = make_context(phone=True, ignore_https_errors=True).new_page()
    log, composer, sockets = phone.get_by_role("log"), phone.get_by_role("textbox", name="Message"), []
    carried = []
    phone.on("websocket", lambda opened: sockets.append(opened))
    phone.on("websocket", lambda opened: opened.on("framereceived", lambda piece: carried.append(piece)))
    with behind_proxy("caddy", server, tmp_path) as network:
        server.open(phone, via=network.url)
        assert phone.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"
        composer.fill("Count by h2")
        button(phone, "Send").tap()
        expect(log).to_contain_text("one")

        network.change()
        gates[0].release()
        expect(log).to_contain_text("two")
        assert network.holds_dead(), "The page waited for the browser to drop its connection."
        button(phone, "Allow once").tap()
        expect(log).to_contain_text("three")
        assert not doomed.exists()

        with network.down():
            gates[1].release()
            composer.fill("Sent into an outage")
            button(phone, "Queue").tap()
            tried = len(sockets)
            wait_for(lambda: phone.wait_for_timeout(20) or len(sockets) > tried + 1)
        expect(log).to_contain_text("four")

        # The page goes back to the browser's own connection, and Stop is pressed just after that has died too.
        network.reset()
        wait_for(lambda: phone.wait_for_timeout(20) or all(each.is_closed() for each in sockets))
        expect(phone.get_by_text("Sent into an outage")).to_have_count(1)
        phone.evaluate(FILL_POOL)
        network.change()
        button(phone, "Stop").tap()
        expect(log).to_contain_text("Echo: Sent into an outage")
        wait_for(lambda: phone.wait_for_timeout(20) or any(piece.startswith(b'{"stopping":') for piece in carried))
        gates[2].release()
    assert len(hermes.model.sent("Sent into an outage")) == 1
