"""The budget of bytes. Unlike a time it is the same on every machine, so the suite holds it."""

import re

from playwright.sync_api import expect

from tests.support import wait_for

BUDGET = 220_000
_RECEIVED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => entry.transferSize).map((entry) => [entry.name, entry.transferSize])"""


def test_the_composer_works_within_the_budget(make_hermes, make_server, phone):
    """The page and each answer that its first screen asks for, with their headers.

    Fonts and libraries never come, which shows that the composer waits for none of them.
    """
    server, waiting = make_server(make_hermes(start=False)), set()
    phone.on("request", lambda request: re.search("/api/(?!events)", request.url) and waiting.add(request))
    phone.on("requestfinished", lambda request: waiting.discard(request))
    phone.on("requestfailed", lambda request: waiting.discard(request))
    phone.route("**/vendor/**", lambda route: None)
    phone.goto(server.url, wait_until="commit")
    phone.get_by_role("textbox", name="Message").fill("Hello")
    expect(phone.get_by_role("button", name="Send", exact=True)).to_be_enabled()
    wait_for(lambda: phone.evaluate("true") and not waiting)
    received = dict(phone.evaluate(_RECEIVED))
    assert max(received.values()) > 100_000
    assert sum(received.values()) <= BUDGET, received
