"""A reply under way, on a network that changes, stalls or goes away. tests/speed/network.py has the times."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.support import Gate, wait_for
from tests.support.network import FILL_POOL, Network

pytestmark = pytest.mark.generation("0.22")

IDLE_SECONDS = 20
"""How long a page waits on a silent stream when no reply is under way."""
# Notes each event stream that the page asks for, and whether it was answered.
NOTE_STREAMS = """{
  const real = fetch;
  window.streams = [];
  window.fetch = async (url, init) => {
    const stream = { signal: init?.signal, answered: false };
    if (String(url).includes("api/events")) streams.push(stream);
    const response = await real(url, init).catch((error) => {
      stream.signal = AbortSignal.abort();
      throw error;
    });
    stream.answered = true;
    return response;
  };
}"""
OPEN_STREAMS = "streams.filter(({ signal }) => !signal.aborted).map(({ answered }) => answered)"


@pytest.fixture
def network(server):
    with contextlib.closing(Network(server)) as made:
        yield made


@pytest.fixture
def log(phone, server, network):
    phone.context.add_init_script(NOTE_STREAMS)
    server.open(phone, via=network.url)
    return phone.get_by_role("log")


def send(page, text, button="Send"):
    page.get_by_role("textbox", name="Message").fill(text)
    page.get_by_role("button", name=button, exact=True).tap()


def test_pings_say_whether_a_reply_is_under_way(hermes, server):
    gate = Gate()
    hermes.model.script("Take your time", gate, "Done.")
    with server.stream() as events:
        assert events.until("ping")["live"] is False
        with server.send("Take your time"):
            # At the idle pace, so many would outlast the wait.
            wait_for(lambda: events.until("ping", live=True) and len(events.seen.of("ping")) > 7)
            gate.release()
            events.until("ping", live=False)


def test_the_page_catches_up_whatever_the_network_does_unreported(hermes, server, network, phone, log):
    gates = [Gate() for _ in range(4)]
    hermes.model.script(
        "Count slowly", "one ", gates[0], "two ", gates[1], "three ", gates[2], "four ", gates[3], "end"
    )
    send(phone, "Count slowly")
    expect(log).to_contain_text("one")

    # A stream that is only slow stays open while its rivals come and go.
    with network.stalled():
        gates[0].release()
        asked = phone.evaluate("streams.length")
        wait_for(lambda: phone.evaluate("streams.length") > asked + 2, timeout=IDLE_SECONDS)
        assert phone.evaluate(OPEN_STREAMS) == [True, False, False]
    expect(log).to_contain_text("one two")

    # A change, with a read stuck on one dead connection and the others lying in wait.
    phone.evaluate(FILL_POOL)
    network.change()
    phone.get_by_role("button", name="Open chats").tap()
    gates[1].release()
    expect(phone.get_by_role("navigation", name="Chats").get_by_role("link").first).to_be_visible()
    phone.go_back()
    expect(log).to_contain_text("one two three")

    # An outage, and then a link that needs longer to connect than the page waits between tries.
    with network.down():
        gates[2].release()
        expect(phone.get_by_text("Reconnecting.")).to_be_visible()
        network.latency = 0.8
    expect(log).to_contain_text("one two three four")
    network.latency = 0
    expect(phone.get_by_text("Reconnecting.")).to_be_hidden()

    # A message sent into a dead connection goes out once.
    phone.evaluate(FILL_POOL)
    network.change()
    send(phone, "Lost on the way", "Queue")
    gates[3].release()
    expect(log).to_contain_text("Echo: Lost on the way")
    expect(log).to_contain_text("one two three four end")
    assert len(hermes.model.sent("Lost on the way")) == 1
    wait_for(lambda: phone.evaluate(OPEN_STREAMS) == [True])


def test_a_message_typed_offline_goes_out_once(hermes, network, phone, log):
    send(phone, "Before the tunnel")
    expect(log).to_contain_text("Echo: Before the tunnel")
    expect(log).to_have_attribute("aria-busy", "false")
    phone.context.set_offline(True)
    network.change()
    send(phone, "Typed in a tunnel")
    expect(log).to_contain_text("Typed in a tunnel")
    assert hermes.model.sent("Typed in a tunnel") == []
    phone.context.set_offline(False)
    expect(log).to_contain_text("Echo: Typed in a tunnel")
    phone.reload()
    expect(log.get_by_role("article")).to_have_count(4)
    assert len(hermes.model.sent("Typed in a tunnel")) == 1


def test_eight_tabs_follow_one_reply_across_a_change(hermes, network, phone, log):
    gate = Gate()
    hermes.model.script("For all tabs", "Begun ", gate, "and ended.")
    send(phone, "For all tabs")
    wait_for(lambda: phone.evaluate("location.hash").startswith("#/chat/"))
    tabs = [phone, *(phone.context.new_page() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(phone.url)
        expect(tab.get_by_role("log")).to_contain_text("Begun")
    # The holder goes out of sight, where its timers are slow, and a tab in sight takes over.
    tabs[-1].evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    wait_for(lambda: tabs[-1].evaluate(OPEN_STREAMS) == [])
    network.change()
    gate.release()
    for tab in tabs:
        expect(tab.get_by_role("log")).to_contain_text("Begun and ended.")
