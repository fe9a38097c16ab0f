"""Each screen's actions, by touch on plain HTTP. Chat, decks, teams and attachments have phone tests of their own."""

import json
import shlex
import sys

import pytest
from playwright.sync_api import expect

from hermes_ui.demo import mcp_server
from tests.support import Tool, screenshot, wait_for
from tests.support.samples import sample_home


class Hand:
    """Taps and types, in the dialog that is on top if there is one."""

    def __init__(self, page):
        self.page = page
        self.dialog = page.locator("dialog:modal").last

    def go(self, route):
        """A dialog that has just closed first takes its own entry off the history."""
        wait_for(lambda: not self.page.evaluate("history.state?.marker"))
        self.page.evaluate("(route) => { location.hash = `#/${route}` }", route)

    def tap(self, *names, role="button"):
        for name in names:
            self.page.get_by_role(role, name=name, exact=True).last.tap()

    def choose(self, menu, item):
        self.tap(menu)
        self.tap(item, role="menuitem")

    def submit(self, button, fields):
        for label, text in fields.items():
            self.dialog.get_by_label(label).first.fill(text)
        self.tap(button)
        expect(self.page.locator("dialog:modal form")).to_have_count(0)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def saves(self, name, role="button"):
        with self.page.expect_download() as saved:
            self.tap(name, role=role)
        return saved.value.path().read_bytes()

    def clipboard(self):
        self.page.evaluate("""() => addEventListener("paste", (event) => {
          event.preventDefault();
          event.stopPropagation();
          window.pasted = event.clipboardData.getData("text");
        }, { capture: true, once: true })""")
        self.page.keyboard.press("Control+v")
        return self.page.evaluate("window.pasted")


def chats(hand, server):
    hand.tap("Open chats")
    hand.choose("Actions for Train to the conference", "Rename")
    hand.submit("Save", {"Name": "Lyon"})
    hand.choose("Actions for Lyon", "Pin")
    expect(hand.page.get_by_role("img", name="Pinned")).to_be_visible()
    hand.choose("Actions for Lyon", "Export")
    with hand.page.expect_download() as saved:
        hand.page.get_by_role("button", name="JSON").tap()
    assert len(json.loads(saved.value.path().read_text())["messages"]) == 2
    hand.page.get_by_role("link", name="Lyon").tap()
    hand.tap("Copy text")
    assert wait_for(hand.clipboard) == "The 07:54 arrives at 09:56."


def files(hand, server):
    hand.go("files")
    with hand.page.expect_file_chooser() as chooser:
        hand.tap("Upload")
    chooser.value.set_files({"name": "page.html", "mimeType": "text/html", "buffer": b"<h1>From a phone</h1>"})
    hand.choose("Actions for page.html", "Copy path")
    assert hand.clipboard() == str(server.workspace / "page.html")
    hand.tap("Actions for page.html")
    assert hand.saves("Download", "menuitem") == b"<h1>From a phone</h1>"
    hand.tap("page.html", role="link")
    expect(hand.page.frame_locator("main iframe").get_by_role("heading")).to_have_text("From a phone")
    hand.tap("Back")
    hand.choose("Actions for page.html", "Delete")
    wait_for(lambda: not (server.workspace / "page.html").exists())
    hand.tap("Undo")
    wait_for((server.workspace / "page.html").exists)


def terminal_and_logs(hand, server):
    hand.go("terminal")
    hand.tap("Copy and paste")
    hand.submit("Paste", {"Text to paste": "printf '%090d\\n' 7\n"})
    expect(hand.page.locator(".xterm-rows")).to_contain_text("0007")
    screenshot(hand.page, "terminal-keys")
    hand.tap("Copy and paste", "Copy all")
    assert "0" * 89 + "7" in hand.clipboard()
    screenshot(hand.page, "terminal-copy")
    hand.tap("Cancel")
    hand.go("terminal/logs")
    hand.tap("Web UI")
    hand.sees("listens on port")
    hand.tap("Pause", "Copy")
    assert "listens on port" in hand.clipboard()


def library(hand, server):
    hand.go("skills")
    hand.tap("New skill")
    hand.submit("Create", {"Name": "tidy", "Description": "Tidy up", "Instructions": "Sweep."})
    hand.tap("Delete skill")
    expect(hand.page.get_by_label("Search skills")).to_be_visible()
    wait_for(lambda: not (server.home / "skills/tidy").exists())

    hand.go("memory")
    hand.tap("Edit entry")
    hand.submit("Save", {"Entry": "Typed on a phone"})
    assert "Typed on a phone" in (server.home / "memories/MEMORY.md").read_text()

    hand.go("mcp")
    hand.tap("Add server")
    hand.dialog.get_by_label("Command", exact=True).fill(shlex.join([sys.executable, mcp_server.__file__]))
    hand.submit("Add", {"Name": "phone"})
    expect(hand.page.get_by_role("region", name="phone")).to_contain_text("2 tools")


def operations(hand, server):
    hand.go("dashboard")
    hand.tap("Cost", "7 days")
    expect(hand.page.get_by_role("region", name="Cost by day").get_by_role("img")).to_have_count(7)
    hand.go("health")
    hand.tap("Copy report")
    assert "[bad] gateway" in hand.clipboard()
    hand.go("agents")
    hand.tap("SOUL.md")
    hand.submit("Save", {"SOUL.md": "Likes phones."})
    assert any("Likes phones." in soul.read_text() for soul in server.home.rglob("SOUL.md"))


def settings(hand, server):
    hand.go("settings/hermes")
    hand.tap("Never ask")
    expect(hand.page.get_by_role("textbox", name="config.yaml")).to_contain_text('mode: "off"')
    hand.go("settings/messaging")
    hand.page.get_by_role("region", name="Telegram").get_by_role("button", name="Set up").tap()
    hand.submit("Save", {"Bot token": "123456:" + "a" * 35, "Allowed user ids": "11"})
    hand.sees("Allowed: 11")
    hand.go("settings/remote")
    hand.tap("Add a device", "Copy link")
    assert hand.clipboard().startswith(f"{server.phone_url}/#/pair/")
    hand.page.go_back()
    hand.tap("New token")
    hand.submit("Create", {"Name": "backup"})
    hand.tap("Copy token")
    assert hand.clipboard().startswith("hui_")


def test_the_screens_that_need_no_gateway(make_hermes, make_server, phone):
    server = make_server(sample_home(make_hermes), env={"SHELL": "/bin/sh"})
    hand = Hand(server.open(phone))
    assert phone.evaluate("[isSecureContext, typeof navigator.clipboard]") == [False, "undefined"]
    for walk in (chats, files, terminal_and_logs, library, operations, settings):
        walk(hand, server)


@pytest.mark.generation("0.22")
def test_tasks_artifacts_branches_and_jobs(hermes, server, phone, tmp_path):
    page = "```html\n<h1></h1><script>document.querySelector('h1').textContent = 'It runs'</script>\n```"
    hermes.model.script("Make room", Tool("terminal", command=f"rm -rf {tmp_path}/old"), page)
    hand = Hand(server.open(phone, "tasks"))
    with server.send("Make room") as run:
        hand.tap("Allow once")
        run.finish()
    phone.get_by_role("tab", name="Done").tap()
    phone.get_by_role("region", name="Done").get_by_role("link", name="Make room").first.tap()
    hand.tap("Preview")
    expect(phone.frame_locator("iframe").get_by_role("heading")).to_have_text("It runs")
    phone.go_back()
    hand.tap("Edit")
    phone.get_by_role("log").get_by_role("textbox").fill("Something else")
    phone.get_by_role("log").get_by_role("button", name="Send").tap()
    hand.sees("Echo: Something else")
    hand.tap("Previous branch")
    expect(phone.get_by_role("log")).to_contain_text("Make room")

    hand.go("cron")
    hand.tap("New job", "Daily")
    hand.submit("Create", {"Name": "Tea time", "Prompt": "Put the kettle on"})
    hand.tap("Pause")
    expect(phone.get_by_role("heading", name="Tea time Paused")).to_be_visible()
    hand.tap("Delete job")
    hand.submit("Delete", {})
    assert "Tea time" not in [job["name"] for job in server.get("/api/cron")["jobs"]]
