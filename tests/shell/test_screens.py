"""Every screen that the app's navigation lists, filled with the demo's samples."""

import pytest
from playwright.sync_api import expect

from hermes_ui.demo.samples import add_samples
from tests.shell.audit import axe_faults, keyboard_faults, layout_faults, settle
from tests.shell.english import english_in

CONTRAST = ["color-contrast"]
NAVIGATE = """address => location.hash === address || new Promise((done) => {
  addEventListener("hashchange", () => done(), { once: true });
  location.hash = address;
})"""


def addresses(links):
    expect(links.first).to_be_visible()
    return links.evaluate_all("links => links.map((link) => link.getAttribute('href'))")


def go(page, address):
    page.evaluate(NAVIGATE, address)
    settle(page)


def places(page):
    """The screens and sections of Settings, as the page links to them, and one item of each kind."""
    page.get_by_role("button", name="More", exact=True).click()
    found = addresses(page.get_by_role("navigation", name="Screens").get_by_role("link"))
    found += addresses(page.get_by_role("navigation", name="Channels").get_by_role("link"))
    found += addresses(page.get_by_role("link", name="Move the photo library"))
    go(page, "#/settings")
    found += addresses(page.get_by_role("navigation", name="Settings sections").get_by_role("link"))
    for screen in ("#/files", "#/skills", "#/cron"):
        go(page, screen)
        found.append(addresses(page.locator(".split-list a"))[-1])
    return [*found, "#/cron/calendar/month"]


def dialog_faults(page):
    """Opens the screen's main dialog, if it has one, by keyboard."""
    button = page.locator(".screen-actions > .button-primary")
    if not button.count():
        return []
    button.press("Enter")
    expect(page.locator("dialog:modal :focus")).to_have_count(1)
    settle(page)
    faults = axe_faults(page, within="dialog") + layout_faults(page)
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    return faults


@pytest.fixture
def server(make_hermes, make_server):
    hermes = make_hermes(start=False)
    with hermes.state():
        pass
    add_samples(hermes)
    return make_server(hermes)


def test_each_screen_is_accessible_in_each_theme_size_and_language(server, make_context):
    page = make_context(reduced_motion="reduce").new_page()
    phone = make_context(phone=True, locale="zh-CN", reduced_motion="reduce").new_page()
    errors, faults = [], {}
    for one in (page, phone):
        one.on("console", lambda line: line.type == "error" and errors.append(f"{line.text} {line.location['url']}"))
    everywhere = places(server.open(page))
    assert len(everywhere) >= 34

    for place in everywhere:
        go(page, place)
        faults[place] = [
            *axe_faults(page, "twilight", "main", CONTRAST),
            *axe_faults(page, "midnight", ".stage"),
            *layout_faults(page),
            *keyboard_faults(page),
            *(dialog_faults(page) if place.count("/") == 1 else []),
        ]
    page.keyboard.press("Control+.")
    for tab in page.get_by_role("tablist", name="Side panel").get_by_role("tab").all():
        tab.click()
        settle(page)
        faults[tab.inner_text()] = axe_faults(page) + layout_faults(page)
    faults["frame"] = axe_faults(page, "twilight", rules=CONTRAST) + axe_faults(page, "dawn", rules=CONTRAST)
    page.close()

    server.open(phone)
    for place in everywhere:
        go(phone, place)
        untranslated = [f"English: {text}" for text in english_in(phone.locator("main"))]
        faults[f"phone {place}"] = axe_faults(phone, "dawn") + layout_faults(phone) + untranslated

    listed = errors + [f"{place}: {fault}" for place, found in faults.items() for fault in found]
    assert not listed, "\n".join(listed)
