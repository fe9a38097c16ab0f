"""How long a toast stays, on a clock that only the test moves."""

import time

from playwright.sync_api import expect

from tests.support.browser import button


def test_a_toast_leaves_in_its_time_and_a_new_agents_leads_to_its_chat(server, page):
    page.clock.install()
    server.open(page, "agents")
    toast = page.locator(".toast")

    def create(name):
        button(page, "New agent").click()
        page.get_by_label("Name").fill(name)
        page.keyboard.press("Enter")
        expect(toast).to_contain_text(f"Created {name.title()}")
        expect(page.get_by_role("dialog")).to_have_count(0)

    expect(button(page, "New agent")).to_be_visible()
    page.clock.pause_at(time.time() + 60)
    create("scout")
    page.clock.run_for(7000)
    button(page, "New agent").click()  # The toast moves into the dialog, and its time runs on.
    expect(page.get_by_role("dialog").locator(".toast")).to_be_visible()
    page.clock.run_for(3500)
    expect(toast).to_have_count(0)
    page.keyboard.press("Escape")

    create("guide")
    button(toast, "Chat").focus()
    page.clock.run_for(11_000)
    page.keyboard.press("Enter")
    expect(button(page, "Agent: Guide")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("New chat")
    expect(toast).to_have_count(0)
