"""Stopping, restarting and updating the server under an open page and a running gateway."""

import json
import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support import REPO, Gate, wait_for

pytestmark = pytest.mark.generation("0.22")


def test_sigterm_in_mid_reply_ends_cleanly_and_loses_nothing(hermes, server):
    gate = Gate()
    hermes.model.script("Outlive a restart", "Before ", gate, "and after.")
    with server.send("Outlive a restart") as run, socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"POST /api/login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        run.until("token")
        server.stop()
    assert server.process.returncode == 0
    server.start()
    gate.release()

    def texts():
        messages = server.get(f"/api/sessions/{run.session_id}/messages")["messages"]
        return ["".join(part.get("text", "") for part in message["parts"]) for message in messages]

    wait_for(lambda: texts() == ["Outlive a restart", "Before and after."])


def test_it_starts_a_gateway_under_a_bare_path_and_leaves_it_running(make_hermes, make_server):
    hermes = make_hermes("0.22", start=False)
    (hermes.root / ".local/bin").mkdir(parents=True)
    (hermes.root / ".local/bin/hermes").symlink_to(hermes.cli)
    server = make_server(hermes, env={"PATH": os.defpath})
    assert server.get("/api/gateway")["state"] == "down"
    try:
        with ThreadPoolExecutor() as pool:
            started = pool.submit(server.post, "/api/gateway/start")
            wait_for(lambda: server.get("/api/gateway")["state"] != "down")
            assert server.chat("Sent while it starts").text == "Echo: Sent while it starts"
            assert started.result()["state"] == "up"
        record = (hermes.home / "gateway.pid").read_text()
        server.stop()
        server.start()
        assert server.get("/api/gateway")["state"] == "up" and (hermes.home / "gateway.pid").read_text() == record
    finally:
        if (hermes.home / "gateway.pid").exists():
            os.killpg(json.loads((hermes.home / "gateway.pid").read_text())["pid"], signal.SIGKILL)


def test_an_open_page_takes_a_new_version_and_keeps_its_draft(server, page, tmp_path):
    shutil.copytree(REPO / "hermes_ui", tmp_path / "hermes_ui", ignore=shutil.ignore_patterns("web"))
    shutil.copy(REPO / "serve_lite.py", tmp_path)
    built = tmp_path / "hermes-ui.html"

    def rebuild(source, mark):
        built.write_bytes(source.read_bytes().replace(b'data-build="', b'data-build="0') + b'<p id="%b">' % mark)

    rebuild(REPO / "hermes-ui.html", b"newer")
    with page.expect_response("**/api/events*"):
        server.open(page)
    composer = page.get_by_role("textbox", name="Message")
    composer.fill("Half a thought")
    server.stop()
    server.program[-1] = tmp_path / "serve_lite.py"
    server.start()
    expect(page.locator("#newer")).to_be_attached()
    expect(composer).to_have_value("Half a thought")

    context = page.context
    page.close()
    rebuild(built, b"newest")
    tab = context.new_page()
    tab.goto(f"{server.url}/", wait_until="commit")
    expect(tab.locator("#newest")).to_be_attached()
    # The tab began with the browser's own copy.
    assert tab.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
