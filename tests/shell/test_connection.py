"""The one event stream, and what the page says when the server or the gateway is away."""

from playwright.sync_api import expect

from tests.support import wait_for

COUNT_STREAMS = """{
  const real = fetch;
  window.streams = [];
  window.fetch = (url, init) => (String(url).includes("api/events") && streams.push(init.signal), real(url, init));
}"""


def chat_link(page, text):
    return page.get_by_role("navigation", name="Chats").get_by_role("link", name=text)


def say(server, text):
    server.post("/api/chat/start", {"message": text})


def test_eight_tabs_share_one_stream_and_hand_it_on(server, make_context):
    context = make_context(viewport={"width": 1100, "height": 560})
    context.add_init_script(COUNT_STREAMS)
    tabs = [server.open(context.new_page()) for _ in range(8)]

    def holders():
        return [tab for tab in tabs if tab.evaluate("streams.some(signal => !signal.aborted)")]

    for text in ("First news", "Second news"):
        say(server, text)
        for tab in tabs:
            expect(chat_link(tab, text)).to_be_visible()
        (holder,) = holders()
        tabs.remove(holder)
        holder.close()


def test_the_page_catches_up_after_a_restart(server, page):
    page.clock.install()
    server.open(page)
    say(server, "Before")
    expect(chat_link(page, "Before")).to_be_visible()
    server.kill()
    expect(page.get_by_text("Reconnecting.")).to_be_visible()
    expect(chat_link(page, "Before")).to_be_visible()
    server.start()
    say(server, "After")
    expect(chat_link(page, "After")).to_be_visible()
    expect(page.get_by_text("Reconnecting.")).to_be_hidden()

    # With the page's clock run ahead no ping arrives, which is how a silently dead connection looks.
    with page.expect_request("**/api/events?last_event_id=*"):
        page.clock.run_for(21_000)
    with page.expect_request("**/api/events?last_event_id=*"):
        page.evaluate("dispatchEvent(new Event('online'))")


def test_a_change_between_the_first_fetch_and_the_stream_is_not_missed(server, page):
    held = []
    page.route("**/api/events*", lambda route: held.append(route), times=1)
    server.open(page)
    expect(page.get_by_text("Send a message to start a chat.")).to_be_visible()
    server.chat("Meanwhile")
    held[0].continue_()
    expect(chat_link(page, "Meanwhile")).to_be_visible()


def test_a_new_version_reloads_the_page(server, page):
    server.open(page)
    say(server, "Connected")
    expect(chat_link(page, "Connected")).to_be_visible()
    page.route(
        "**/api/events*", lambda route: route.fulfill(body='data: {"type":"hello","version":"1+new"}\n\n'), times=1
    )
    with page.expect_event("load"):
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(chat_link(page, "Connected")).to_be_visible()

    # A build that no reload brings, as behind a proxy that keeps the old page, is tried for once.
    loads, greetings = [], []
    page.on("load", lambda _: loads.append(1))
    hello = 'data: {"type":"hello","version":"1+withheld"}\n\n'
    page.route("**/api/events*", lambda route: greetings.append(route.fulfill(body=hello)))
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_for(lambda: page.wait_for_timeout(10) or len(greetings) > 5)
    assert len(loads) == 1
