"""Artifacts beside a chat, and what their sandbox holds in."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import Tool, screenshot
from tests.support.browser import button

from .helpers import link, write

SITE = """<!doctype html><title>Site</title><link rel="stylesheet" href="style.css">
<script src="https://cdn.test/library.js"></script><script type="module" src="app.js"></script>
<h1>waiting</h1><form onsubmit="this.textContent = 'Added'; return false"><button>Add</button></form>
<div style="height: 4000px"></div>"""
APP = """localStorage.setItem("words", (await (await fetch("data.json")).json()).words);
document.querySelector("h1").textContent = localStorage.getItem("words");"""
DRAWING = """<svg viewBox="0 0 90 30"><text id="t" y="20">still</text>
<script>document.getElementById("t").textContent = "moving"</script></svg>"""

REACH = """async (app) => {
  const reaches = async (work) => { try { await work(); return true; } catch { return false; } };
  const read = async (url) => { if (!(await fetch(url)).ok) throw new Error(); };
  return {
    asset: await reaches(() => read("data.json")),
    dotfile: await reaches(() => read(".private")),
    cookie: await reaches(() => document.cookie),
    page: await reaches(() => parent.document.title),
    leave: await reaches(() => { top.location = app + "/health"; }),
    read: await reaches(() => fetch(app + "/api/spaces", { credentials: "include" })),
    write: await reaches(() => fetch(app + "/api/upload?name=x", { method: "POST", mode: "no-cors", body: "x" })),
  };
}"""


def make_site(folder):
    files = {"app.js": APP, "data.json": '{"words": "It runs"}', "style.css": "h1 { color: red }", ".private": "x"}
    for name, content in files.items():
        write(folder / name, content)
    return folder / "index.html"


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.plugin
@pytest.mark.generation("0.22")
def test_a_chat_moves_to_a_space_and_makes_artifacts_there(hermes, server, page, tmp_path):
    site, outside = make_site(tmp_path / "Studio/site"), write(tmp_path / "totals.csv", "a;b\n1;2\n")
    hermes.model.script(
        "Build @site/data.json",
        Tool("write_file", path="site/index.html", content=SITE),
        f"I saved site/index.html, and the totals are in {outside}.\n\n```svg\n{DRAWING}\n```",
    )
    page.route("https://cdn.test/*", lambda route: route.fulfill(body="document.title = 'online'"))
    server.open(page)
    say(page, f"/workspace {tmp_path}/Studio")
    expect(button(page, "This chat's space: Studio")).to_be_visible()
    page.get_by_role("textbox", name="Message").press_sequentially("Build @dat")
    page.get_by_role("option", name="data.json").click()
    page.keyboard.press("Enter")

    panel = page.get_by_role("complementary", name="Side panel")
    button(panel, "Preview").wait_for()
    button(page.get_by_role("log"), "index.html").click()
    frame = panel.frame_locator("iframe[title='index.html']")
    expect(frame.get_by_role("heading")).to_have_text("It runs")
    expect(panel).to_contain_text("Blocked cdn.test")
    assert frame.locator("html").evaluate("() => document.title") == "Site"
    screenshot(page, "artifacts")
    button(panel, "Allow outside hosts").click()
    expect(frame.locator("title")).to_have_js_property("text", "online")

    frame.locator("html").evaluate("() => new Promise((done) => { onscroll = done; scrollTo(0, 700); })")
    write(site.with_name("style.css"), "h1 { color: blue }")
    expect(frame.get_by_role("heading")).to_have_css("color", "rgb(0, 0, 255)")
    expect(frame.locator("html")).to_have_js_property("scrollTop", 700)

    button(page.get_by_role("log"), "Preview").click()
    expect(panel.frame_locator("iframe[title$='.svg']").locator("text")).to_have_text("moving")
    panel.get_by_role("tab", name="In this chat").click()
    screenshot(page, "artifacts-list")
    panel.get_by_role("button", name="totals.csv").click()
    button(panel, "Open this file").click()
    expect(panel.get_by_role("cell")).to_have_text(["1", "2"])
    with page.expect_download() as download:
        link(panel, "Download").click()
    assert download.value.path().read_text() == "a;b\n1;2\n"
    button(panel, "Close").click()
    expect(panel.get_by_role("tab", name="totals.csv")).to_have_count(0)

    button(panel, "Load File").click()
    page.get_by_role("textbox", name="Name or full path").fill("app")
    button(page, "site/app.js").click()
    expect(panel.get_by_role("textbox", name="app.js").locator("span").first).to_be_visible()
    panel.get_by_role("tab", name="Logs").click()
    panel.get_by_role("tab", name="Artifacts").click()
    panel.get_by_role("tab", name="index.html").click()
    expect(frame.locator("html")).to_have_js_property("scrollTop", 700)

    button(page, "Active space: Studio").click()
    page.get_by_role("menuitemradio", name="Workspace").click()
    expect(button(page, "Active space: Workspace")).to_be_visible()
    expect(button(page, "This chat's space: Studio")).to_be_visible()
    page.reload()
    expect(button(page, "Active space: Studio")).to_be_visible()

    page.get_by_role("link", name="Files", exact=True).click()
    link(page, "site").click()
    button(page, "Actions for style.css").click()
    page.get_by_role("menuitem", name="Attach to chat").click()
    expect(page.get_by_role("button", name="Remove style.css")).to_be_visible()


@pytest.mark.parametrize("remote", [False, True])
def test_a_previewed_page_reaches_its_own_files_and_nothing_else(make_server, make_context, remote):
    password = "correct horse battery"
    ui = (
        make_server(None, "--allow-host", "box.test", env={"HERMES_UI_PASSWORD": password}) if remote else make_server()
    )
    app = f"http://box.test:{ui.port}" if remote else ui.url
    page = make_context(phone=remote).new_page()
    site = write(make_site(ui.workspace / "site"), SITE)
    if remote:
        page.goto(app)
        login = "body => fetch('api/login', {method: 'POST', body}).then((reply) => reply.status)"
        assert page.evaluate(login, json.dumps({"password": password})) == 200
        page.reload()
    page.goto(f"{app}/#/files?file={site}")
    heading = page.frame_locator("iframe").get_by_role("heading")
    expect(heading).to_have_text("It runs")
    screenshot(page, "files-page")
    button(page.frame_locator("iframe"), "Add").click()
    expect(page.frame_locator("iframe").locator("form")).to_have_text("Added")
    reached = heading.evaluate(f"(_, app) => ({REACH})(app)", app)
    assert [name for name, yes in reached.items() if yes] == ["asset"]

    alone = page.context.new_page()
    alone.goto(f"{app}/{page.locator('iframe').get_attribute('src')}")
    assert alone.evaluate("origin") == "null"
    assert not (ui.workspace / "uploads").exists()
