"""The browser's clock is wrong from the start, and then jumps."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.chat_page.screen import Chat
from tests.drills.world import DAY
from tests.shell.test_connection import COUNT_STREAMS
from tests.support import Tool, wait_for

YEAR = 365 * DAY


@pytest.mark.generation("0.22")
def test_countdowns_drafts_the_outbox_and_tabs_do_not_depend_on_it(hermes, server, make_context, tmp_path):
    (doomed := tmp_path / "doomed").mkdir()
    hermes.model.script("Tidy up", Tool("terminal", command=f"rm -rf {doomed}"), "Tidied.")
    context = make_context()
    context.add_init_script(COUNT_STREAMS)
    context.clock.set_system_time(time.time() + YEAR)
    chat = Chat(server, context.new_page())
    chat.send("Tidy up")
    minutes_left = re.compile(r"^[345] ?m.* left")
    expect(chat.approval.get_by_role("timer")).to_have_text(minutes_left)

    context.set_offline(True)
    chat.enter("Typed offline")
    expect(chat.page.get_by_text("Typed offline")).to_be_visible()
    chat.composer.fill("Half a thought")
    wait_for(lambda: "Half a thought" in chat.page.evaluate("JSON.stringify([localStorage, sessionStorage])"))
    context.clock.set_system_time(time.time() - YEAR)
    context.set_offline(False)

    # A tab whose claim to the stream is two years older than the holder's.
    later = Chat(server, context.new_page(), f"chat/{chat.id}")
    expect(later.approval.get_by_role("timer")).to_have_text(minutes_left)
    holds = "streams.some((signal) => !signal.aborted)"
    wait_for(lambda: sum(tab.page.evaluate(holds) for tab in (chat, later)) == 1)
    later.button("Allow once").click()
    for tab in (chat, later):
        tab.answered("Echo: Typed offline")
    assert not doomed.exists() and len(hermes.model.sent("Typed offline")) == 1
    chat.page.reload()
    expect(chat.composer).to_have_value("Half a thought")
