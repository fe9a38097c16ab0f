"""Much at once: ten replies in one browser, and two agents' chats in two tabs."""

import pytest
from playwright.sync_api import expect

from tests.chat_page.screen import Chat
from tests.support import Gate

pytestmark = pytest.mark.generation("0.22")


def test_ten_running_chats_leave_the_browser_its_connections(hermes, server, page):
    gate = Gate()
    hermes.model.script("Crowd", "Under way", gate, " and done.")
    streams = [server.send(f"Crowd {number}") for number in range(10)]
    chat = Chat(server, page)
    for number, stream in enumerate(streams):
        chat.go(f"chat/{stream.session_id}")
        expect(chat.messages.first).to_contain_text(f"Crowd {number}")
        expect(chat.button("Stop")).to_be_visible()  # Hermes may have too few threads to begin them all
    assert page.evaluate("fetch('api/settings').then((reply) => reply.status)") == 200
    gate.release()
    chat.shows("Crowd 9", "Under way and done.")
    assert {stream.finish().text for stream in streams} == {"Under way and done."}
