import os
import re

import pytest
from playwright.sync_api import expect

from tests.support import Gate
from tests.support.access import PASSWORD, sign_in
from tests.support.proxies import running_proxy


@pytest.mark.generation("0.22")
@pytest.mark.parametrize("kind", ["nginx", "caddy"])
def test_the_whole_app_stays_under_the_prefix(kind, hermes, make_server, make_context, tmp_path):
    server = make_server(hermes, env={"HERMES_UI_PASSWORD": PASSWORD})
    owner = sign_in(server)
    context = make_context(ignore_https_errors=True)
    page, asked = context.new_page(), []
    context.on("request", lambda request: asked.append(request.url))
    with running_proxy(kind, server, tmp_path) as proxy:
        # Caddy passes the name on, and is refused at once. nginx does not, and is refused when the page signs in.
        page.goto(f"{proxy.url}/")
        if kind == "nginx":
            page.get_by_label("Password").fill(PASSWORD)
            page.keyboard.press("Enter")
        expect(page.locator("body")).to_contain_text("--allow-host")
        owner.patch("/api/settings", {"allowed_hosts": ["box.test"]})
        proxy.get("/hermes/api/settings", status=401)

        page.reload()
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        gate = Gate()
        hermes.model.script(f"Through {kind}", "Not held back", gate, " at all.")
        composer, log = page.get_by_role("textbox", name="Message"), page.get_by_role("log")
        composer.fill(f"Through {kind}")
        composer.press("Enter")
        expect(log).to_contain_text("Not held")
        gate.release()
        expect(log).to_contain_text("Not held back at all.")
        [cookie] = context.cookies()
        assert (cookie["path"], cookie["secure"]) == ("/hermes/api", True)

        page.reload()
        expect(log).to_contain_text("Not held back at all.")
        content = os.urandom(200_000)
        page.locator("input[type=file]").first.set_input_files(
            {"name": "季度 résumé 🙂.bin", "mimeType": "application/octet-stream", "buffer": content}
        )
        composer.fill("A file")
        expect(page.get_by_role("button", name="Send")).to_be_enabled()
        composer.press("Enter")
        expect(log).to_contain_text("Echo: A file")
        assert content in [path.read_bytes() for path in hermes.root.rglob("季度 résumé 🙂*.bin")]
        with page.expect_download() as download:
            composer.fill("/export md")
            composer.press("Enter")
        assert "Not held back at all." in download.value.path().read_text()

        page.goto(f"{proxy.url}/#/terminal")
        expect(page.locator(".xterm-rows")).to_contain_text(re.compile(r"[$#%]"))
        page.keyboard.type("echo $((6 * 7))x\n")
        expect(page.locator(".xterm-rows")).to_contain_text("42x")

        page.goto(f"{proxy.url}/#/settings/remote")
        page.get_by_role("button", name="Add a device").click()
        expect(page.get_by_role("dialog").locator("code")).to_contain_text(f"{proxy.url}/#/pair/")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("heading", name="Sign in to Hermes UI")).to_be_visible()
        assert context.cookies() == []
    outside = [url for url in asked if url.startswith("http") and not url.startswith(f"{proxy.url}/")]
    assert [url for url in outside if not url.endswith("/favicon.ico")] == []


def test_a_silent_stream_is_kept_alive_through_both(make_server, tmp_path):
    server = make_server(None, "--allow-host", "box.test")
    cookie = sign_in(server).headers
    with running_proxy("nginx", server, tmp_path) as nginx, running_proxy("caddy", server, tmp_path) as caddy:
        for stream in [proxy.stream("/hermes/api/events", headers=cookie) for proxy in (nginx, caddy)]:
            with stream:
                stream.until("ping")
                stream.until("ping")
