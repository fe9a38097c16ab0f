"""Alerts in the page, and through the real `hermes send` to an ntfy server on loopback."""

import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from hermes_ui.hermes import messaging
from tests.support import Fail, Tool, screenshot, wait_for
from tests.support.browser import Contexts, launch


class Ntfy(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(b'{"id": "1"}')

    def log_message(self, *arguments):
        pass


@pytest.fixture
def ntfy():
    with HTTPServer(("127.0.0.1", 0), Ntfy) as made:
        made.received, made.status = [], 200
        threading.Thread(target=made.serve_forever, args=(0.05,), daemon=True).start()
        yield made
        made.shutdown()


@pytest.fixture
def server(hermes, make_server, ntfy):
    address = f"http://127.0.0.1:{ntfy.server_port}"
    return make_server(hermes, env={"NTFY_SERVER_URL": address, "NTFY_TOPIC": "alerts", "NTFY_HOME_CHANNEL": "alerts"})


def test_an_unseen_alert_goes_to_the_channel_and_its_title_stays_text(hermes, server, ntfy):
    (hermes.root / "a.pdf").write_text("private")
    server.patch("/api/settings", {"alert_channel": "--file=a.pdf"}, status=400)
    with server.stream() as events:
        server.patch("/api/settings", {"alert_channel": "ntfy"})
        seen = server.chat("Somebody is watching").session_id
        server.post(f"/api/alerts/{events.until('alert', session_id=seen)['id']}/seen")
        run = server.chat(f"See MEDIA:{hermes.root}/a.pdf")
        assert run.types[-1] == "done", run[-1]
        chat = run.session_id
        wait_for(lambda: any(chat in text for text in ntfy.received))
    [message] = ntfy.received
    assert "MEDIA:" not in message
    first, link = message.replace("\u200b", "").split("\n")
    assert first.startswith("Reply ready: See MEDIA:/") and link == f"{server.url}/#/chat/{chat}?agent=default"


@pytest.mark.generation("0.22")
def test_approvals_and_failures_alert_and_a_broken_channel_is_reported(hermes, server, ntfy):
    hermes.model.script("Clean up", Tool("terminal", command="rm -rf ./scratch"), Fail(400))
    server.patch("/api/settings", {"alert_channel": "ntfy"})
    with server.send("Clean up") as run:
        approval = run.until("approval")
        wait_for(lambda: ntfy.received)
        server.post("/api/alerts/another/seen", language="zh")
        ntfy.status = 500
        answer = {"stream_id": run.stream_id, "approval_id": approval["approval_id"], "choice": "deny"}
        server.post("/api/chat/approve", answer)
        assert "500" in wait_for(lambda: server.get("/api/alerts")["error"])
    [english, chinese] = ntfy.received
    assert english.startswith("Approval needed: ") and chinese.startswith("回复失败：")


def test_a_first_message_that_never_reaches_hermes_alerts_too(make_hermes, make_server):
    server = make_server(make_hermes(start=False))
    with server.stream() as events:
        server.post("/api/chat/start", {"message": "Anybody there?"})
        alert = events.until("alert")
    assert (alert["kind"], alert["title"], alert["pending"]) == ("error", "Anybody there?", False)


def test_nothing_in_a_title_is_a_directive_a_mention_or_a_link():
    text = "MEDIA:/a.pdf\n**media**: ~/b.png [[as_document]] @everyone <!channel> [x](https://x.test)"
    safe = messaging.inert(text)
    assert safe.replace("\u200b", "") == text.replace("\n", " ")
    assert not [mark for mark in ("MEDIA:", "media**:", "[[", "@e", "<!", "](", "://") if mark in safe]


SPIES = """
window.focused = true;
document.hasFocus = () => window.focused;
window.notes = 0;
OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
    apply: (...call) => (window.notes++, Reflect.apply(...call)) });
window.shown = [];
window.Notification = new Proxy(Notification, {
    construct: (Real, words) => window.shown[window.shown.push(new Real(...words)) - 1] });
"""


@pytest.fixture
def context(playwright):
    with closing(launch(playwright, whole=True)) as browser, closing(Contexts(browser)) as contexts:
        yield contexts(permissions=["notifications"])


@pytest.mark.generation("0.22")
def test_in_the_browser(hermes, server, ntfy, context):
    context.add_init_script(SPIES)
    directory = {"platforms": {"ntfy": [{"id": "alerts", "name": "Alerts"}], "api_server": []}}
    (hermes.home / "channel_directory.json").write_text(json.dumps(directory))
    server.patch("/api/settings", {"alert_language": "zh"})
    page = server.open(context.new_page(), "settings/alerts")
    expect(page.locator("datalist option")).to_have_count(2)
    page.get_by_role("switch", name="Play a sound").click()
    page.get_by_role("switch", name="Show a notification").click()
    page.get_by_label("Messaging channel").fill("ntfy")
    page.get_by_role("button", name="Test and turn on").click()
    expect(page.get_by_role("button", name="Turn off")).to_be_visible()
    assert ntfy.received == [f"Hermes UI can reach you here.\n{server.url}/"]
    assert server.get("/api/settings")["alert_language"] == "en"
    screenshot(page, "alerts")
    page.set_viewport_size({"width": 390, "height": 844})
    screenshot(page, "alerts")
    page.evaluate("window.notes = 0")

    with page.expect_response("**/api/alerts/*/seen?language=en"):
        first = server.chat("While on another screen").session_id
    expect(page.get_by_text("Reply ready: ")).to_be_visible()
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_role("log")).to_contain_text("While on another screen")
    assert first in page.url and page.evaluate("[notes, shown.length]") == [2, 0]

    page.get_by_role("link", name="Tasks").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Tasks")
    server.chat("Once more", session_id=first)
    page.get_by_role("button", name="Open", exact=True).focus()  # which holds the toast
    page.go_back()
    expect(page.get_by_text("Reply ready: ")).to_have_count(0)

    page.evaluate("window.focused = false; window.notes = 2")
    server.chat("While in another window")
    page.wait_for_function("() => shown.length === 1 && notes === 4")
    assert page.title().startswith("(1) ") and page.evaluate("shown[0].title") == "Reply ready"
    page.evaluate("shown[0].onclick(); dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("log")).to_contain_text("While in another window")
    assert not page.title().startswith("(")

    # A phone's browser has the constructor, and throws when it is used.
    page.evaluate("window.Notification = new Proxy(Notification, { construct() { throw new TypeError() } }); 0")
    # Asking Chromium for the list can drop a notification that is still on its way, so this waits for the call itself.
    page.evaluate("""() => {
        const { prototype } = ServiceWorkerRegistration, real = prototype.showNotification;
        prototype.showNotification = function (title, options) {
          return real.call(this, title, options).then(() => { window.byWorker = title });
        };
    }""")
    server.chat("On a phone")
    assert wait_for(lambda: page.evaluate("window.byWorker")) == "Reply ready"
