"""The budget of bytes. Unlike a time it is the same on every machine, so the suite holds it."""

import re

import pytest
from playwright.sync_api import expect

from tests.shell.english import english_in
from tests.support import wait_for

BUDGET = 220_000
_RECEIVED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => entry.transferSize).map((entry) => [entry.name, entry.transferSize])"""


def open_composer(page, server, message, send):
    """Gives the bytes of each answer until then, with their headers, and the requests that were held back."""
    waiting, held = set(), []
    page.on("request", lambda request: re.search("/api/(?!events)", request.url) and waiting.add(request))
    page.on("requestfinished", lambda request: waiting.discard(request))
    page.on("requestfailed", lambda request: waiting.discard(request))
    page.route(re.compile("/vendor/(?!locales/first/)"), lambda route: held.append(route))
    page.goto(server.url, wait_until="commit")
    page.get_by_role("textbox", name=message, exact=True).fill("Hello")
    expect(page.get_by_role("button", name=send, exact=True)).to_be_enabled()
    wait_for(lambda: page.evaluate("true") and not waiting)
    return dict(page.evaluate(_RECEIVED)), held


@pytest.mark.parametrize(("locale", "message", "send"), [("en-US", "Message", "Send"), ("zh-CN", "消息", "发送")])
def test_the_composer_works_within_the_budget(locale, message, send, make_hermes, make_server, make_context):
    """Fonts, libraries and the rest of a language are held back, which shows that the composer waits for none."""
    page = make_context(phone=True, locale=locale).new_page()
    received, held = open_composer(page, make_server(make_hermes(start=False)), message, send)
    assert max(received.values()) > 100_000
    assert sum(received.values()) <= BUDGET, received
    if locale == "en-US":
        assert not [route for route in held if re.search("locales|speech", route.request.url)]
        return

    # Neither the server's notice nor a screen is shown before its words have come.
    body = page.locator("body")
    expect(page.get_by_role("button", name="启动 Hermes")).to_be_visible()
    page.evaluate("location.hash = '#/cron'")
    expect(page.locator("main .loading")).to_be_visible()
    assert english_in(body) == []
    late = re.compile("fonts|highlight")
    wait_for(lambda: page.evaluate("true") and sum(not late.search(route.request.url) for route in held) == 3)
    for route in held[:]:
        route.continue_()
    expect(body).to_contain_text("Hermes 网关未运行")
    expect(page.get_by_role("button", name="新建作业").first).to_be_visible()
    assert english_in(body) == []


def test_a_page_left_alone_gets_ready_for_code_in_one_alphabet(make_hermes, make_server, page):
    make_server(make_hermes(start=False)).open(page)
    faces = "[...document.fonts].filter((face) => face.family.includes('Mono')).map((face) => face.status)"
    wait_for(lambda: "loaded" in page.evaluate(faces))
    assert [status for status in page.evaluate(faces) if status != "unloaded"] == ["loaded"]
    wait_for(lambda: any(url.endswith("/vendor/highlight.js") for url in dict(page.evaluate(_RECEIVED))))
