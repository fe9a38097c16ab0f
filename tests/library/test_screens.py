"""Each screen's whole flow, on the demo's samples, and the same screen on a phone."""

import re
import shlex
import sys

import pytest
from playwright.sync_api import expect

from hermes_ui.demo import mcp_server
from hermes_ui.demo.samples import Sample, cron, memory, skills
from tests.support import screenshot, wait_for
from tests.support.browser import button

pytestmark = pytest.mark.generation("0.19")


def press(scope, name):
    button(scope, name).click()


def submit(page, name):
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def look(server, phone, route, text, name):
    server.open(phone, route)
    expect(phone.get_by_text(text).locator("visible=true").first).to_be_visible()
    assert phone.evaluate("[...document.querySelectorAll('.screen')].every(one => one.scrollWidth <= one.clientWidth)")
    screenshot(phone, name)


def test_skills(server, hermes, page, phone):
    skills.add(Sample(hermes))
    server.open(page, "skills")
    rows = page.get_by_role("navigation", name="Skills").get_by_role("link")
    page.get_by_label("Search skills").fill("draft the changelog")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Changed by Hermes")
    rows.click()
    page.get_by_label("Search skills").fill("")
    expect(page.get_by_text("Say what the user can now do")).to_be_visible()
    expect(rows.nth(3)).to_be_visible()
    screenshot(page, "skills")
    look(server, phone, "skills", "check-backups", "skills")
    look(server, phone, "skills/release-notes", "Say what the user", "skill")

    press(page, "New skill")
    for label, text in {"Name": "tidy", "Description": "Tidy up", "Instructions": "Sweep.", "Tags": "a, b"}.items():
        page.get_by_role("dialog").get_by_label(label).fill(text)
    screenshot(page, "skill-new")
    submit(page, "Create")
    expect(page.get_by_role("heading", name="tidy")).to_be_visible()
    press(page, "Add a file")
    page.get_by_label("Path").fill("references/how to.md")
    submit(page, "Add")
    page.get_by_role("textbox", name="references/how to.md").fill("With a broom")
    press(page, "Save")
    file = hermes.home / "skills/tidy/references/how to.md"
    wait_for(lambda: file.read_text() == "With a broom")
    page.get_by_role("switch", name="Enabled").click()
    expect(rows.filter(has_text="Tidy up")).to_contain_text("Off")
    screenshot(page, "skill-edit")
    press(page, "Delete skill")
    expect(rows.filter(has_text="Tidy up")).to_have_count(0)
    press(page, "Skills Safety")
    press(page, "Restore")
    expect(page.get_by_text("Nothing deleted")).to_be_visible()
    assert file.read_text() == "With a broom"

    phone.get_by_role("button", name="Use in chat").click()
    expect(phone.get_by_role("textbox", name="Message")).to_have_value(re.compile("^/release-notes "))


def test_memory(server, hermes, page, phone):
    memory.add(Sample(hermes))
    file = hermes.home / "memories/MEMORY.md"
    server.open(page, "memory")
    entries = page.get_by_role("list", name="Entries").get_by_role("listitem")
    press(entries.first, "Edit entry")
    page.get_by_role("textbox", name="Entry").fill("One server 🙂")
    usage = page.get_by_role("dialog").get_by_text("of 2,200 characters").inner_text()
    submit(page, "Save")
    assert usage == f"{len(file.read_text())} of 2,200 characters"
    expect(entries.first).to_have_text("One server 🙂")

    press(page, "Text")
    page.get_by_role("textbox", name="MEMORY.md").fill(file.read_text() + "\n§\nTyped here")
    server.chat("Remember that we never deploy on Fridays.")
    expect(page.get_by_text("This file changed while you were editing.")).to_be_visible()
    expect(page.locator(".diff")).to_contain_text("No deploys on Fridays.")
    screenshot(page, "memory-stale")
    press(page, "Keep both")
    press(page, "Entries")
    expect(entries).to_have_count(6)
    screenshot(page, "memory")
    look(server, phone, "memory", "Typed here", "memory")
    change = page.get_by_role("region", name="History").get_by_role("listitem").filter(has_text="Fridays")
    expect(change).to_contain_text("Hermes")
    press(change, "Undo this change")
    expect(entries).to_have_count(5)
    assert "Typed here" in file.read_text() and "Fridays" not in file.read_text()


def test_cron(server, hermes, make_context, phone):
    cron.add(Sample(hermes))
    page = server.open(make_context(timezone_id="America/Sao_Paulo", locale="en-GB").new_page(), "cron")
    press(page, "New job")
    form = page.get_by_role("dialog")
    form.get_by_label("Name").fill("Tea time")
    form.get_by_label("Prompt").fill("Put the kettle on")
    form.get_by_label("Schedule").fill("at teatime")
    expect(form).to_contain_text("Use a cron expression")
    press(form, "Daily")
    expect(form).to_contain_text("At 09:00, every day (Asia/Tokyo)")
    form.get_by_label("Skills").select_option("standup")
    screenshot(page, "cron-new")
    submit(page, "Create")
    upcoming = page.get_by_role("list", name="Next runs").get_by_role("listitem")
    expect(upcoming).to_have_text([re.compile(r"0?9:00 .* 21:00 for you")] * 5)

    hermes.model.script("Put the kettle on", "It is **boiling**.")
    press(page, "Run now")
    wait_for(lambda: hermes.model.sent("Put the kettle on"), timeout=180)
    expect(page.get_by_role("region", name="Run history").locator("strong")).to_have_text("boiling")
    press(page, "Pause")
    press(page, "Edit job")
    form.get_by_label("Name").fill("Tea")
    submit(page, "Save")
    expect(page.get_by_role("heading", name="Tea Paused")).to_be_visible()
    press(page, "Delete job")
    submit(page, "Delete")

    press(page, "Calendar")
    chips = page.get_by_role("list", name="Calendar").get_by_role("link", name="Backup check")
    press(page, "Later")
    expect(chips).to_have_text([re.compile("^0?3:00")] * 7)
    screenshot(page, "cron-week")
    look(server, phone, page.url.partition("#/")[2], "Backup check", "cron-week")
    press(page, "Month")
    expect(page.locator(".cron-month [data-tone=accent]").first).to_be_visible()
    screenshot(page, "cron-month")
    look(server, phone, page.url.partition("#/")[2], "Backup check", "cron-month")
    page.locator(".cron-date").last.click()
    chips.click()
    expect(page.get_by_role("cell", name="412 MB")).to_be_visible()
    screenshot(page, "cron")
    look(server, phone, page.url.partition("#/")[2], "412 MB", "cron")
    for job in server.get("/api/cron")["jobs"]:
        server.delete(f"/api/cron/{job['id']}")


def test_mcp(server, hermes, page, phone):
    server.open(page, "mcp")
    expect(page.get_by_role("region", name="Web Extract")).to_contain_text("Hermes Fallback")
    press(page, "Add Scrapling")
    form = page.get_by_role("dialog")
    expect(form.get_by_label("Command", exact=True)).to_have_value("uvx --from 'scrapling[ai]' scrapling mcp")
    form.get_by_label("Name").fill("words")
    form.get_by_label("Command", exact=True).fill(shlex.join([sys.executable, mcp_server.__file__]))
    form.get_by_label("Environment variables").fill("WORDS_TOKEN=a=b c")
    for transport in ("URL (HTTP)", "Command (stdio)"):  # A look at the other one loses nothing.
        form.get_by_role("button", name=transport).click()
    screenshot(page, "mcp-new")
    submit(page, "Add")
    card = page.get_by_role("region", name="words")
    card.get_by_text("2 tools").click()
    expect(card).to_contain_text("Count the words in a text.")
    expect(card.get_by_role("button", name="Restart Hermes")).to_be_visible()
    expect(page.get_by_role("region", name="Built-in toolsets")).to_contain_text("web_extract")
    screenshot(page, "mcp")
    look(server, phone, "mcp", "2 tools", "mcp")
    press(card, "Edit server")
    expect(form.get_by_label("Environment variables")).to_have_value("WORDS_TOKEN=${MCP_WORDS_WORDS_TOKEN}")
    form.get_by_label("Command", exact=True).fill(shlex.join([sys.executable, "-m", "not_installed"]))
    submit(page, "Save")
    expect(card).to_contain_text("It said: " + sys.executable + ": No module named not_installed")
    card.get_by_role("switch").click()
    expect(card).to_contain_text("Disabled")
    press(card, "Remove server")
    submit(page, "Remove")
    expect(card).to_have_count(0)
