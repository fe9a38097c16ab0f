"""The app's frame on a desktop, a tablet and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import screenshot

pytestmark = pytest.mark.motion


def width(locator):
    return locator.bounding_box()["width"]


def test_columns_resize_collapse_and_are_remembered(server, page):
    server.open(page)
    rail, panel = (page.get_by_role("complementary", name=name) for name in ("Sidebar", "Side panel"))
    handle = page.get_by_role("separator", name="Sidebar width")
    handle.hover()
    page.mouse.down()
    page.mouse.move(350, 400)
    page.mouse.up()
    handle.press("ArrowLeft")
    with server.open(page.context.new_page()) as other:
        other.get_by_role("button", name="Theme").click()
        other.get_by_role("menuitemradio", name="Twilight").click()
        expect(page.locator("html")).to_have_attribute("data-theme", "twilight")
    page.reload()
    expect(rail).to_have_css("width", "334px")
    expect(page.locator("html")).to_have_attribute("data-theme", "twilight")

    page.get_by_role("button", name="Side panel").click()
    before = width(panel)
    page.get_by_role("separator", name="Side panel width").press("ArrowLeft")
    assert width(panel) == before + 16
    page.keyboard.press("Control+\\")
    expect(page.get_by_role("navigation", name="Chats")).to_have_count(0)
    assert width(rail) < 70
    screenshot(page, "shell-collapsed")

    page.set_viewport_size({"width": 900, "height": 1100})
    expect(page.get_by_role("dialog", name="Side panel")).to_be_visible()
    screenshot(page, "shell-tablet")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("g,")
    page.get_by_role("button", name="Largest").click()
    expect(page.locator("html")).to_have_css("font-size", "20.48px")
    page.goto(page.url.replace("settings", "nowhere/%E0"))
    expect(page.get_by_text("There is no such screen")).to_be_visible()


def test_back_on_a_phone_undoes_one_step_at_a_time(server, phone):
    chat = server.post("/api/chat/start", {"message": "A first chat"})["session_id"]
    server.open(phone)
    dialog = phone.get_by_role("dialog")

    def back():
        phone.evaluate("history.back()")

    phone.get_by_role("button", name="Open chats").tap()
    expect(dialog.get_by_role("link", name="A first chat")).to_be_visible()
    screenshot(phone, "shell-drawer")
    phone.get_by_role("button", name="Search").tap()
    expect(dialog).to_have_count(2)
    back()
    expect(dialog).to_have_count(1)
    phone.wait_for_function("() => history.state?.marker")
    back()
    expect(dialog).to_have_count(0)

    phone.get_by_role("button", name="Open chats").tap()
    dialog.get_by_role("link", name="A first chat").tap()
    expect(dialog).to_have_count(0)
    phone.get_by_role("button", name="More", exact=True).tap()
    phone.get_by_role("button", name="Close").tap()
    phone.get_by_role("button", name="More", exact=True).tap()
    screenshot(phone, "shell-more")
    phone.get_by_role("link", name="Settings").tap()
    phone.get_by_role("link", name="Appearance").tap()
    screenshot(phone, "shell-settings")
    phone.get_by_role("button", name="Back").tap()
    expect(phone).to_have_url(re.compile("#/settings$"))
    back()
    expect(phone).to_have_url(re.compile(f"#/chat/{chat}$"))
    back()
    expect(phone).to_have_url(re.compile("#/$"))
    expect(dialog).to_have_count(0)


def test_a_phone_has_large_targets_and_keeps_the_composer_above_the_keyboard(server, phone):
    server.open(phone)
    composer = phone.get_by_role("textbox", name="Message")
    expect(composer).to_have_css("font-size", "16px")
    targets = phone.locator(".header, .bottom-nav").locator("a, button").filter(visible=True).all()
    assert len(targets) >= 8
    assert min(min(box["width"], box["height"]) for box in (target.bounding_box() for target in targets)) >= 44
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    # As on iOS: the window keeps its size, and only the visual viewport shrinks and pans.
    composer.tap()
    phone.evaluate("""() => {
        Object.defineProperties(visualViewport, {height: {value: 480}, offsetTop: {value: 100}});
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    expect(phone.get_by_role("navigation", name="Screens")).to_be_hidden()
    for control in (composer, phone.get_by_role("button", name="Send"), phone.get_by_role("heading", name="New chat")):
        box = control.bounding_box()
        assert 100 <= box["y"] <= 580 - box["height"]


def test_with_little_room_a_list_and_its_detail_take_turns(server, page):
    sections, theme = page.get_by_role("navigation", name="Settings sections"), page.get_by_text("Text size")
    server.open(page, "settings/appearance")
    expect(sections).to_be_visible()
    page.get_by_role("button", name="Side panel").click()
    expect(sections).to_be_hidden()
    expect(theme).to_be_visible()
    page.get_by_role("button", name="Back", exact=True).click()
    expect(sections).to_be_visible()
    expect(theme).to_have_count(0)


def test_a_screen_is_in_the_first_frame_after_the_click(server, page):
    link = server.open(page).get_by_role("link", name="Settings", exact=True)
    first_frame = """link => new Promise((resolve) => {
      link.click();
      requestAnimationFrame(() => resolve(document.querySelector("main").innerText));
    })"""
    assert "Text size" in link.evaluate(first_frame)
