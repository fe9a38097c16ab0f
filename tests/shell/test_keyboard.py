"""The main paths with no pointer. test_screens.py tabs through every screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.shell.audit import axe_faults
from tests.support import Tool


def tab_to(page, control, key="Tab", most=12):
    expect(control).to_be_enabled()
    for _ in range(most):
        page.keyboard.press(key)
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail(f"{most} presses of {key} do not reach {control}")


@pytest.mark.generation("0.22")
def test_a_chat_from_its_first_message_to_its_new_name(hermes, make_server, page):
    hermes.model.script("Clear up", Tool("terminal", command="rm -rf ./keyboard-scratch"), "Left it alone.")
    make_server(hermes).open(page)
    keys, composer = page.keyboard, page.get_by_role("textbox", name="Message")
    expect(composer).to_be_focused()
    keys.type("Clear up\n")
    tab_to(page, page.get_by_role("button", name="Deny"), "Shift+Tab")
    assert axe_faults(page) == []
    keys.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Left it alone.")

    picker = page.get_by_role("button", name="Model and personality")
    tab_to(page, picker)
    keys.press("Enter")
    effort = page.get_by_role("combobox", name="Reasoning effort")
    expect(effort.get_by_role("option")).not_to_have_count(1)
    tab_to(page, effort)
    keys.press("ArrowDown")
    expect(effort).not_to_have_value("")
    assert axe_faults(page) == []
    keys.press("Escape")
    expect(picker).to_be_focused()

    menu = page.get_by_role("button", name="Chat actions")
    tab_to(page, menu, "Shift+Tab", most=30)
    keys.press("Enter")
    expect(page.get_by_role("menuitem", name="Rename")).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    keys.type("Named by keyboard\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Named by keyboard")
    expect(menu).to_be_focused()


def test_tab_passes_the_sidebar_and_a_long_list_and_arrows_walk_it(make_hermes, make_server, page):
    hermes = make_hermes(start=False)
    with hermes.state() as state:
        for number in range(80):
            state.session(["Hi", "Hello"], title=f"Chat {number}", started_at=1_700_000_000 - 100 * number)
    make_server(hermes).open(page, "memory")
    keys, chats = page.keyboard, page.get_by_role("navigation", name="Chats")
    expect(chats.get_by_role("link", name="Chat 0")).to_be_visible()
    keys.press("Tab")
    expect(page.get_by_role("button", name="Skip to the content")).to_be_in_viewport()
    keys.press("Enter")
    tab_to(page, page.get_by_role("tab", name="Notes"), most=2)

    chats.get_by_role("link", name="Chat 0").focus()
    for number in range(1, 40):
        expect(chats.get_by_title(f"Chat {number}", exact=True)).to_be_attached()
        keys.press("ArrowDown")
    expect(chats.get_by_role("link", name="Chat 39")).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Chat 39")
    chats.get_by_role("link", name="Chat 39").focus()
    tab_to(page, page.get_by_role("link", name="Settings"), most=2)


def test_a_button_at_work_keeps_the_focus_and_takes_no_second_press(server, page):
    held = []
    page.route(re.compile("api/update/check"), lambda route: held.append(route))
    button = server.open(page, "settings/about").get_by_role("button", name="Check for updates")
    button.press("Enter")
    expect(button).to_be_disabled()
    page.keyboard.press("Enter")
    expect(button).to_be_focused()
    (route,) = held
    route.fulfill(json=server.get("/api/about"))
    expect(button).to_be_enabled()
    expect(button).to_be_focused()
