"""The crash drill's Chromium, which shows one chat and is killed now and then."""

import os
import re
import signal
from contextlib import suppress

from playwright.sync_api import Error

from tests.chat_page.screen import Chat
from tests.drills.ledger import said, spoken
from tests.support import wait_for
from tests.support.browser import Contexts, launch

TEXTS = """(messages) => messages.map((message) => [...message.querySelectorAll("*")]
    .flatMap((one) => [...one.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data).join(""))
    .join(" "))"""


class Window:
    def __init__(self, playwright, server):
        self._playwright, self._server = playwright, server
        self._browser = self.record = None

    def show(self, record):
        if not self._browser:
            self._browser = launch(self._playwright)
            self._contexts = Contexts(self._browser)
            self._chat = Chat(self._server, self._contexts().new_page(), f"chat/{record.id}")
        elif record is not self.record:
            self._chat.go(f"chat/{record.id}")
        self.record = record
        wait_for(self._shown)

    def send(self, text):
        """Gives the turn's id, once the server has accepted the message."""
        page = self._chat.page
        self._chat.composer.fill(text)
        with page.expect_response(lambda reply: "/api/chat/start" in reply.url and reply.ok) as accepted:
            page.get_by_role("main").get_by_role("button", name=re.compile("^(Send|Queue)$")).click()
        return accepted.value.json()["stream_id"]

    def _shown(self):
        return [said(text) for text in self._chat.messages.evaluate_all(TEXTS)]

    def check(self, transcript):
        """Without a reload. The page holds only the newest messages of a long chat."""
        wanted = [spoken([message]) for message in transcript]

        def agrees():
            shown = self._shown()
            return len(shown) >= min(len(wanted), 10) and shown == wanted[-len(shown) :]

        with suppress(AssertionError):
            wait_for(agrees)
        assert agrees(), f"The page shows {self._shown()}, and the transcript is {wanted}"

    def kill(self):
        if self._browser:
            processes = self._browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
            os.kill(next(one["id"] for one in processes if one["type"] == "browser"), signal.SIGKILL)
            with suppress(Error):
                self._browser.close()
            self._browser = self.record = None
            assert not self._contexts.errors, self._contexts.errors
