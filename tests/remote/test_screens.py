"""From a local UI to a signed-in phone, in the browser."""

import re

from playwright.sync_api import expect

from tests.support import screenshot
from tests.support.access import PASSWORD, pair_link
from tests.support.tailscale import ADDRESS, RUNNING


def composer(page):
    return page.get_by_role("textbox", name="Message")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_one_click_and_one_scan(make_server, tailscale, page, phone):
    tailscale.set(status=None)
    server = make_server(env=tailscale.env)
    server.open(page, "settings/remote")
    expect(page.get_by_text("installed but not running")).to_be_visible()
    press(page, "Add a device")
    expect(page.get_by_role("dialog").locator("code")).to_contain_text(server.url)
    expect(page.get_by_role("img", name="QR code")).to_have_count(0)  # No phone can open that address.
    press(page, "Close")
    tailscale.set(status=RUNNING)
    expect(page.get_by_role("button", name="Use HTTPS")).to_be_visible()
    screenshot(page, "remote")
    press(page, "Use address")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    screenshot(page, "remote-qr")
    link = dialog.locator("code").inner_text()
    assert link.startswith(f"http://{ADDRESS}:{server.port}/#/pair/")

    # The test browser resolves only names under .test.
    phone.goto(link.replace(ADDRESS, "box.tailnet.test"))
    expect(composer(phone)).to_be_visible()
    assert "pair" not in phone.url and not phone.evaluate("isSecureContext")
    expect(page.get_by_text("is signed in.")).to_be_visible()
    expect(dialog).to_have_count(0)
    phone.reload()
    phone.evaluate("location.hash = '#/settings/remote'")
    expect(phone.get_by_text("In use")).to_be_visible()
    screenshot(phone, "remote")
    press(phone, "Show QR code")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    screenshot(phone, "remote-qr")

    devices = page.get_by_role("region", name="Devices")
    press(devices, "Revoke")
    press(dialog, "Revoke")
    expect(phone.get_by_role("heading", name="Sign in to Hermes UI")).to_be_visible()
    phone.get_by_label("One-time link").fill(link)
    press(phone, "Sign in")
    expect(phone.get_by_role("alert")).to_contain_text("already used")
    screenshot(phone, "sign-in")

    press(devices, "New token")
    dialog.get_by_label("Name").fill("<b>backup</b>")
    press(dialog, "Create")
    server.get("/api/settings", headers={"Authorization": devices.locator("code").inner_text().partition(": ")[2]})
    expect(devices.get_by_text("<b>backup</b>")).to_be_visible()
    page.get_by_role("region", name="Always on").scroll_into_view_if_needed()
    screenshot(page, "remote-devices")


def test_a_password_and_addresses_from_settings(make_server, tailscale, page):
    server = make_server(env=tailscale.env)
    server.open(page, "settings/remote")
    dialog = page.get_by_role("dialog")
    press(page, "Set a password")
    dialog.get_by_label("New password").fill(PASSWORD)
    press(dialog, "Save")
    expect(page.get_by_text("Everybody must sign in")).to_be_visible()
    press(page, "Edit")
    dialog.get_by_label("Public address").fill("box.test")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("must look like")
    dialog.get_by_label("Public address").fill("")
    dialog.get_by_label("Allowed host names").fill("box.test, other.test")
    press(dialog, "Save")
    expect(page.get_by_text("box.test, other.test")).to_be_visible()
    press(page, "Sign out")
    press(dialog, "Sign out")
    expect(page.get_by_label("Password")).to_be_focused()
    screenshot(page, "sign-in")

    page.goto(f"http://other.test:{server.port}/#/settings/remote")
    page.get_by_label("Password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the password")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("This device")).to_be_visible()


def test_a_preview_that_runs_the_page_does_not_spend_the_link(make_server, page, phone):
    server = make_server(None, "--allow-host", "box.test")
    link = pair_link(server)
    for hidden in (page, phone):
        hidden.add_init_script("document.hasFocus = () => false")
        hidden.goto(link)
        expect(hidden.get_by_role("button", name="Sign in")).to_be_enabled()
    press(phone, "Sign in")
    expect(composer(phone)).to_be_visible()


def test_the_page_is_installable(make_server, page):
    server = make_server()
    server.open(page)
    session = page.context.new_cdp_session(page)
    found = session.send("Page.getAppManifest")
    assert found["errors"] == [] and found["manifest"]["startUrl"] == f"{server.url}/"
    size = "async (url) => { const i = new Image(); i.src = url; await i.decode(); return `${i.width}x${i.height}` }"
    assert [page.evaluate(size, icon["url"]) for icon in found["manifest"]["icons"]] == ["192x192", *["512x512"] * 2]
    assert page.evaluate(size, page.locator("link[rel=apple-touch-icon]").get_attribute("href")) == "180x180"
    assert re.search(r'"display": "standalone"', found["data"])
