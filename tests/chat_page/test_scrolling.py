"""Long chats and long replies."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from tests.chat_page.screen import Chat
from tests.support import Gate, Text, screenshot, tool_rows, wait_for

pytestmark = pytest.mark.generation("0.22")


def paragraphs(name):
    return Text("".join(f"{name} paragraph {number}.\n\n" for number in range(60)), words=30)


@pytest.mark.motion
def test_the_view_follows_the_end_until_the_reader_scrolls_up(hermes, server, page):
    gates = [Gate(), Gate()]
    hermes.model.script("Long", paragraphs("Early"), gates[0], paragraphs("Middle"), gates[1], paragraphs("Late"))
    chat = Chat(server, page)
    chat.send("Long")
    expect(chat.log.get_by_text("Early paragraph 59.")).to_be_in_viewport()

    held = chat.log.get_by_text("Early paragraph 25.")
    held.scroll_into_view_if_needed()
    expect(chat.button("Jump to the end")).to_be_visible()
    expect(held).to_be_in_viewport(ratio=1)  # While the view followed the end, it was not painted.
    held.select_text()
    place = held.bounding_box()
    gates[0].release()
    expect(chat.last).to_contain_text("Middle paragraph 59.")
    assert held.bounding_box() == place

    chat.scroller.hover()
    page.mouse.wheel(0, 100_000)
    expect(chat.button("Jump to the end")).to_have_count(0)
    gates[1].release()
    chat.answered("Late paragraph 59.")
    wait_for(lambda: chat.below() < 2)
    assert page.evaluate("getSelection().toString().trim()") == "Early paragraph 25."

    # The end of a reply moves the view no more than its words do.
    gate = Gate()
    chat.send(hermes.model.script("Once more", paragraphs("Second"), gate, "The end."))
    expect(chat.log.get_by_text("Second paragraph 59.")).to_be_in_viewport()
    held = chat.log.get_by_text("Second paragraph 25.")
    held.scroll_into_view_if_needed()
    expect(chat.button("Jump to the end")).to_be_visible()
    place = held.bounding_box()
    gate.release()
    chat.answered("The end.")
    assert held.bounding_box() == place

    gate = Gate()
    hermes.model.script("More", paragraphs("Last"), gate, "The end.")
    chat.send("More")
    expect(chat.log.get_by_text("Last paragraph 59.")).to_be_in_viewport()
    held = chat.log.get_by_text("Last paragraph 5.")
    held.scroll_into_view_if_needed()
    expect(chat.button("Jump to the end")).to_be_visible()
    place = held.bounding_box()
    gate.release()
    chat.answered("The end.")
    assert held.bounding_box() == place
    page.wait_for_function("() => document.getAnimations().every(one => one.playState !== 'running')")


def test_two_thousand_messages_are_a_window_that_slides_and_jumps(hermes, server, page):
    chat_id = hermes.add_session(*[f"Message {number}." for number in range(2000)])
    chat = Chat(server, page, f"chat/{chat_id}")

    def message(number):
        return chat.log.get_by_text(f"Message {number}.", exact=True)

    def numbers():
        texts = chat.log.locator("article > :is(.chat-bubble, .md)").all_text_contents()
        return [int(text[8:-1]) for text in texts]

    expect(message(1999)).to_be_in_viewport()
    assert len(numbers()) <= 40

    while (top := numbers()[0]) > 1800:
        place = chat.scroller.evaluate(
            "box => { box.scrollTop = 0; return box.querySelector('article').getBoundingClientRect().y }"
        )
        expect(message(top - 1)).to_be_attached()
        assert abs(chat.messages.filter(has_text=f"Message {top}.").bounding_box()["y"] - place) <= 1
    shown = numbers()
    assert shown == list(range(shown[0], shown[0] + 100))

    chat.go(f"chat/{chat_id}?row={hermes.rows(chat_id)[300]['id']}")
    expect(message(300)).to_be_in_viewport()
    page.reload()
    expect(message(300)).to_be_in_viewport()
    expect(chat.log.locator(".chat-found")).to_contain_text("Message 300.")
    last = numbers()[-1]
    chat.scroller.evaluate("box => { box.scrollTop = box.scrollHeight }")
    expect(message(last + 1)).to_be_attached()
    expect(message(last)).to_be_in_viewport()
    chat.button("Jump to the end").click()
    expect(message(1999)).to_be_in_viewport()
    assert len(numbers()) <= 100


def test_a_chat_opens_with_what_fills_the_view_each_time_and_then_gets_its_page(hermes, server, page):
    chat_id = hermes.add_session(*[f"Message {number}." + "\n\nMore." * 6 for number in range(60)])
    chat, asked = Chat(server, page, "spaces"), []
    page.on("request", lambda request: asked.append(request.url))
    for _ in ("fetched", "kept"):
        page.evaluate("""() => {
          window.first = undefined;
          new MutationObserver(() => (window.first ||= document.querySelectorAll("[role=log] > article").length))
            .observe(document.body, { childList: true, subtree: true });
        }""")
        chat.go(f"chat/{chat_id}")
        expect(chat.messages).to_have_count(20)
        assert page.evaluate("window.first") == 4
        expect(chat.last).to_be_in_viewport(ratio=1)
        chat.go("spaces")
        expect(chat.log).to_have_count(0)
    assert not [url for url in asked if "cursor=" in url]


def test_a_long_chat_that_is_let_go_off_screen_reopens_whole_and_current(hermes, server, page):
    texts = [f"Message {number}." for number in range(60)]
    chat_id, gate = hermes.add_session(*texts), Gate()
    hermes.model.script("Go on", "Before", gate, " and after.")
    chat = Chat(server, page, f"chat/{chat_id}?row={hermes.rows(chat_id)[0]['id']}")
    chat.shows(*texts)
    chat.go("spaces")
    expect(chat.log).to_have_count(0)

    server.send("Go on", session_id=chat_id).until("token")
    row = page.get_by_role("navigation", name="Chats").locator(f"a[href$='{chat_id}']")
    expect(row.get_by_role("img", name="Replying")).to_be_visible()
    with page.expect_request(lambda request: "/messages?" in request.url and "cursor=" in request.url):
        row.click()
        expect(chat.last).to_contain_text("Before")
        gate.release()
        chat.answered("Before and after.")
        wait_for(
            lambda: chat.scroller.evaluate("box => { box.scrollTop = 0; return box.innerText.includes('Message 0.') }")
        )
    chat.shows(*texts, "Go on", "Before and after.")


def test_a_wide_line_early_in_long_code_can_be_scrolled_to_its_end(hermes, server, page):
    code = "wide = " + "1 + " * 100 + "'the end'\n" + "narrow = 1\n" * 250
    chat = Chat(server, page, "chat/" + hermes.add_session("Write code", f"```python\n{code}```"))
    end = chat.log.get_by_text("'the end'", exact=True)
    expect(end).not_to_be_in_viewport()
    end.scroll_into_view_if_needed()
    expect(end).to_be_in_viewport(ratio=0.99)
    screenshot(page, "chat-wide-code")


def test_cards_far_down_a_long_run_open_without_moving_the_view(hermes, server, page):
    calls = [
        tool_rows("terminal", {"command": f"wc file-{number}."}, {"output": "line\n" * 12}) for number in range(150)
    ]
    chat = Chat(server, page, "chat/" + hermes.add_session("Count", *itertools.chain(*calls), "The end."))
    chat.last.get_by_role("button", name="150 tool calls").click()
    cards = chat.last.locator(".chat-card")
    expect(cards).to_have_count(150)
    for card in cards.nth(40), cards.nth(140):
        card.evaluate("card => card.scrollIntoView({ block: 'center' })")
        top = card.bounding_box()["y"]
        card.get_by_role("button").click()
        expect(card.get_by_role("region", name="Result")).to_be_in_viewport()
        assert card.bounding_box()["y"] == top


def test_the_end_of_a_turn_does_not_restyle_what_it_wrote(hermes, server, browser, page):
    """A rule anywhere of the form `:last-child td` would: each such change then restyles every cell below it."""
    gate, blocks = Gate(), ["|a|b|\n|-|-|\n" + "|**1**|`2`|\n" * 300, "- an [item](https://a.test)\n" * 300]
    hermes.model.script("Tabulate", "\n".join(blocks) + "\nNearly there", gate, " now.")
    chat = Chat(server, page)
    chat.send("Tabulate")
    expect(chat.last).to_contain_text("Nearly there")
    expect(chat.last.get_by_text("Nearly there")).to_be_in_viewport()
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    try:
        gate.release()
        chat.answered("Nearly there now.")
        expect(chat.last.get_by_role("button", name="Copy text")).to_be_in_viewport()
    finally:
        events = json.loads(browser.stop_tracing())["traceEvents"]
    assert (
        0 < max(event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree") < 300
    )
