"""The chat list and the palette, in the browser."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support import Gate, Tool, screenshot, wait_for

pytestmark = pytest.mark.generation("0.22")


def links(page):
    return page.get_by_role("navigation", name="Chats").get_by_role("link")


def choose(page, chat, item):
    links(page).filter(has_text=chat).hover()
    page.get_by_role("button", name=f"Actions for {chat}").click()
    page.get_by_role("menuitem", name=item, exact=True).click()


def answer(page, text):
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("textbox")).to_be_focused()
    page.keyboard.type(f"{text}\n")
    expect(dialog).to_have_count(0)


def test_two_thousand_chats_are_windowed_and_live(offline, make_server, page):
    with offline.state() as state:
        for n in range(2000):
            state.session([f"Chat {n:04}"], id=f"c{n}", started_at=time.time() - (2000 - n) * 3600)
    server = make_server(offline)
    sizes = []
    page.on("response", lambda reply: "api/sessions?" in reply.url and sizes.append(reply))
    server.open(page)
    expect(links(page).first).to_contain_text("Chat 1999")
    assert links(page).count() < 40
    page.locator(".chats .virtual").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    expect(links(page).last).to_contain_text("Chat 0000")
    assert links(page).count() < 40
    assert max(len(reply.json()["sessions"]) for reply in sizes) <= 120

    page.locator(".chats .virtual").evaluate("list => list.scrollTo(0, 0)")
    with offline.state() as state:
        state.append("c5", ["An answer in the CLI"])
    expect(links(page).first).to_contain_text("Chat 0005")


def test_marks_show_what_each_chat_is_doing(hermes, server, page):
    gate = Gate()
    hermes.model.script("clean the cache", gate, Tool("terminal", command=f"rm -rf {hermes.root}/cache"), "Left alone")
    server.open(page)
    run = server.send("clean the cache")
    row = page.locator(f'nav a[href="#/chat/{run.session_id}"]').last
    expect(row.get_by_role("img", name="Replying")).to_be_visible()
    gate.release()
    approval = run.until("approval")
    expect(row.get_by_role("img", name="Needs you")).to_be_visible()
    server.post(
        "/api/chat/approve", {"stream_id": run.stream_id, "approval_id": approval["approval_id"], "choice": "deny"}
    )
    run.finish()
    expect(row.get_by_role("img", name="Unread")).to_be_visible()
    row.click()
    expect(row.get_by_role("img")).to_have_count(0)
    wait_for(lambda: not server.get(f"/api/sessions/{run.session_id}")["unread"])

    # The open chat is never marked, not even until the server has heard that it was read.
    page.route("**/api/sessions", lambda route: None)
    with page.expect_request("**/api/sessions"):
        server.chat("And now?", session_id=run.session_id)
    assert server.get(f"/api/sessions/{run.session_id}")["unread"]
    expect(row.get_by_role("img")).to_have_count(0)


def test_organising_chats(offline, make_server, page):
    for n, name in enumerate(["Alpha", "Bravo", "Charlie", "Delta"]):
        offline.add_session(name, "Ok", started_at=time.time() - n * 90_000, source="cron" if n == 3 else "cli")
    make_server(offline).open(page)

    def shows(*titles):
        expect(links(page)).to_have_text([re.compile(f"^{title}") for title in titles])

    shows("Alpha", "Bravo", "Charlie", "Delta")
    choose(page, "Charlie", "Pin")
    choose(page, "Bravo", "Rename")
    answer(page, "<i>Plan")
    shows("Charlie", "Alpha", "<i>Plan", "Delta")
    choose(page, "Alpha", "Move to folder")
    answer(page, "Work")
    page.get_by_role("button", name="Work", exact=True).click()
    shows("Alpha")
    page.get_by_role("button", name="Work", exact=True).click()
    page.get_by_role("button", name="Filter chats").click()
    screenshot(page, "chats-filter")
    page.get_by_role("menuitemradio", name="Scheduled").click()
    shows("Delta")
    page.get_by_role("button", name="Scheduled").click()

    choose(page, "Delta", "Archive")
    shows("Charlie", "Alpha", "<i>Plan")
    links(page).filter(has_text="Alpha").click()
    expect(page).to_have_title("Alpha · Hermes UI")
    choose(page, "Charlie", "Select")
    page.get_by_role("checkbox", name="Plan").click(modifiers=["Shift"])
    expect(page.get_by_role("heading", name="3 selected")).to_be_visible()
    screenshot(page, "chats-select")
    page.get_by_role("button", name="Delete selected").click()
    shows()
    expect(page.get_by_role("heading", name="New chat")).to_be_visible()
    page.get_by_role("status").filter(has_text="3 chats deleted").get_by_role("button", name="Undo").click()
    shows("Charlie", "Alpha", "<i>Plan")


def test_an_open_menu_stays_as_it_is_while_other_chats_move_its_row(offline, make_server, page):
    with offline.state() as state:
        for n, name in enumerate(["Alpha", "Bravo", "Charlie"]):
            state.session([name], id=name, started_at=time.time() - (n + 1) * 3600)
    make_server(offline).open(page)
    button, menu = page.get_by_role("button", name="Actions for Alpha"), page.get_by_role("menu")
    button.click()
    expect(menu.get_by_role("menuitem").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    box = menu.bounding_box()
    for moved in ("Charlie", "Bravo"):
        with offline.state() as state:
            state.append(moved, ["An answer in the CLI"])
        expect(links(page).first).to_contain_text(moved)
        expect(menu.get_by_role("menuitem").nth(1)).to_be_focused()
        assert menu.bounding_box() == box
    page.keyboard.press("Escape")
    expect(menu).to_have_count(0)
    expect(button).to_be_focused()


def test_undo_can_be_tapped_over_the_phone_drawer(offline, make_server, phone):
    offline.add_session("Alpha")
    make_server(offline).open(phone)
    phone.get_by_role("button", name="Open chats").tap()
    phone.get_by_role("button", name="Actions for Alpha").tap()
    phone.get_by_role("menuitem", name="Delete").tap()
    expect(links(phone)).to_have_count(0)
    screenshot(phone, "chats-undo")
    phone.get_by_role("button", name="Undo").tap()
    expect(links(phone)).to_contain_text(["Alpha"])
    phone.get_by_role("button", name="Search").tap()
    phone.get_by_role("combobox").fill("alp")
    expect(phone.get_by_role("option")).to_have_count(1)
    screenshot(phone, "palette")
    phone.get_by_role("option").tap()
    expect(phone.get_by_role("article")).to_be_in_viewport()
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_the_palette_finds_messages_and_runs_commands_and_chats_export(offline, make_server, page):
    rows = ["Start", "The <b>capybara</b> sleeps by the river", *(f"Line {n}" for n in range(200))]
    chat = offline.add_session(*rows, title="Wildlife")
    offline.add_session("Other", title="Capybara care")
    make_server(offline).open(page)
    expect(links(page)).to_have_count(2)

    page.keyboard.press("Control+k")
    page.keyboard.type("capyb")
    expect(page.get_by_role("option")).to_contain_text(["Capybara care", "The <b>capybara</b> sleeps"])
    expect(page.get_by_role("option").locator("mark")).to_have_text("capyb")
    screenshot(page, "palette")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(rf"#/chat/{chat}\?row=\d+$"))
    expect(page.get_by_role("article").filter(has_text="sleeps by the river")).to_be_in_viewport()

    page.keyboard.press("Control+e")
    screenshot(page, "export")
    with page.expect_download() as saved:
        page.get_by_role("button", name="JSON").click()
    assert saved.value.suggested_filename == "Wildlife.json"
    assert len(json.loads(saved.value.path().read_text())["messages"]) == 202
    page.evaluate("""() => new MutationObserver(() => document.querySelector(".chats-print")?.contentWindow
        .addEventListener("beforeprint", ({target}) => { window.printed = target.document.body.textContent }))
        .observe(document.body, {childList: true})""")
    page.keyboard.press("Control+e")
    page.get_by_role("button", name="PDF").click()
    assert "Line 199" in page.wait_for_function("() => window.printed").json_value()

    page.keyboard.press("Control+k")
    page.keyboard.type("dawn\n")
    expect(page.locator("html")).to_have_attribute("data-theme", "dawn")
    page.get_by_role("heading", name="Wildlife").click()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_contain_text("Toggle sidebar")
    screenshot(page, "shortcuts")
    page.keyboard.press("Escape")
    page.keyboard.press("Control+Shift+o")
    expect(page.get_by_role("heading", name="New chat")).to_be_visible()
    expect(page.get_by_role("textbox", name="Message")).to_be_focused()
    page.keyboard.type("n?g,")
    expect(page.get_by_role("textbox", name="Message")).to_have_value("n?g,")
