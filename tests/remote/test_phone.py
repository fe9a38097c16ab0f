"""A touch screen on a plain-HTTP origin that is not localhost."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.generation("0.19")


@pytest.fixture
def phone(phone, server):
    server.open(phone)
    assert phone.evaluate("[isSecureContext, typeof navigator.clipboard]") == [False, "undefined"]
    return phone


def composer(page):
    return page.get_by_role("textbox", name="Message")


def send(page, text):
    composer(page).fill(text)
    page.get_by_role("button", name="Send").tap()


def test_chat_copy_and_what_needs_https(hermes, phone):
    hermes.model.script("Code, please", "```sh\nls -la\n```")
    send(phone, "Code, please")
    expect(phone.get_by_role("button", name="Stop")).to_have_count(0)
    phone.get_by_role("log").get_by_role("button", name="Copy code").tap()
    composer(phone).tap()
    phone.keyboard.press("Control+v")
    phone.keyboard.press("Enter")
    phone.keyboard.type("more")
    assert composer(phone).input_value().split() == ["ls", "-la", "more"]

    # The keyboard takes the lower part of the screen.
    phone.set_viewport_size({"width": 390, "height": 420})
    for control in (composer(phone), phone.get_by_role("button", name="Send")):
        expect(control).to_be_in_viewport(ratio=1)
    phone.set_viewport_size({"width": 390, "height": 844})

    phone.get_by_role("button", name="Dictate").tap()
    expect(phone.get_by_text("Dictation needs HTTPS")).to_be_visible()
    phone.evaluate("location.hash = '#/settings/alerts'")
    expect(phone.get_by_text("Notifications need HTTPS")).to_be_visible()


def test_every_screen_opens_fits_and_does_not_zoom(phone):
    def links(scope):
        expect(scope.get_by_role("link").first).to_be_visible()
        return scope.get_by_role("link").evaluate_all("links => links.map((link) => link.hash)")

    screens = links(phone.get_by_role("navigation", name="Screens"))
    phone.get_by_role("navigation", name="Screens").get_by_role("button", name="More").tap()
    screens += links(phone.get_by_role("dialog"))
    phone.get_by_role("dialog").get_by_role("link", name="Settings").tap()
    screens += links(phone.get_by_role("navigation", name="Settings sections"))
    assert {"#/files", "#/terminal", "#/settings/remote"} <= set(screens)

    # iOS zooms in on a field whose text is under 16 px.
    small_fields = """() => [...document.querySelectorAll(
        "textarea, select, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range])")]
        .filter((field) => field.checkVisibility() && parseFloat(getComputedStyle(field).fontSize) < 16)
        .map((field) => field.outerHTML.slice(0, 120))"""
    faults = {}
    for screen in filter(None, dict.fromkeys(screens)):
        phone.evaluate("(hash) => { location.hash = hash; return new Promise((done) => setTimeout(done)) }", screen)
        expect(phone.get_by_role("status", name="Loading")).to_have_count(0)
        faults[screen] = phone.evaluate(small_fields) + phone.locator("main .failure").all_inner_texts()
        if phone.evaluate("document.documentElement.scrollWidth") > 390:
            faults[screen].append("wider than the screen")
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_back_and_text_size(phone):
    send(phone, "Stay here")
    expect(phone.get_by_role("log")).to_contain_text("Echo: Stay here")
    chat = phone.url
    phone.get_by_role("button", name="Open chats").tap()
    expect(phone.get_by_role("navigation", name="Chats")).to_be_visible()
    phone.go_back()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert phone.url == chat

    size = "(element) => parseFloat(getComputedStyle(element).fontSize)"
    before = phone.get_by_text("Echo: Stay here").evaluate(size)
    phone.get_by_role("navigation", name="Screens").get_by_role("button", name="More").tap()
    phone.get_by_role("dialog").get_by_role("link", name="Settings").tap()
    phone.get_by_role("link", name="Appearance").tap()
    phone.get_by_role("button", name="Largest").tap()
    phone.go_back()
    expect(phone.get_by_role("navigation", name="Settings sections")).to_be_visible()
    phone.go_back()
    expect(phone).to_have_url(chat)
    phone.reload()
    assert phone.get_by_text("Echo: Stay here").evaluate(size) > before * 1.2
