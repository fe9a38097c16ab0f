"""Streaming and idling in Firefox. The CPU is that of the page's whole content process."""

import tempfile
import time
from pathlib import Path

from tests.support import Text
from tests.support.firefox import ENTER, Firefox

from .bench import medians, ms
from .home import Prose
from .pages import LATE_LOADS_MS
from .streaming import IN_THE_COPY, PLAIN_PAGE, STILL_COPY, WORDS, long_reply, report_floor

_SETTLE_SECONDS = 2


def _cpu_of(firefox, work):
    time.sleep(_SETTLE_SECONDS)
    before = firefox.cpu()
    work()
    return firefox.cpu() - before


def _open_chat(firefox, server):
    firefox.goto("about:blank")
    firefox.open(server, f"chat/{server.chat('Hello').session_id}")
    firefox.find("[role=log]", "Echo: Hello")
    time.sleep(LATE_LOADS_MS / 1000)


def _idle(firefox, server):
    """The CPU with the composer focused, whose caret Firefox repaints, and without; and the requests made."""
    _open_chat(firefox, server)
    time.sleep(12)  # The chat's automatic title is a real change, and comes first.
    firefox.evaluate("() => performance.clearResourceTimings()")
    focused = _cpu_of(firefox, lambda: time.sleep(30))
    firefox.evaluate("() => document.activeElement.blur()")
    unfocused = _cpu_of(firefox, lambda: time.sleep(30))
    return focused, unfocused, firefox.evaluate("() => performance.getEntriesByType('resource').length")


def stream_and_idle(bench):
    """the rows `stream` and `idle`, in Firefox"""
    reply = long_reply(bench.options.seed)
    prompt = bench.hermes.model.script("Write at length", Text(reply, pace=10 / len(reply.split())), "\n\nThe end.")
    words = Prose(bench.options.seed).words(WORDS)

    def plain():
        firefox.goto("data:text/html,<!doctype html>")
        return _cpu_of(firefox, lambda: firefox.evaluate(PLAIN_PAGE, words))

    def copied():
        _open_chat(firefox, server)
        firefox.evaluate(STILL_COPY)
        return _cpu_of(firefox, lambda: firefox.evaluate(IN_THE_COPY, words))

    def ours():
        _open_chat(firefox, server)
        firefox.click("[aria-label=Message]")
        firefox.type(prompt)
        with server.stream() as events:

            def work():
                firefox.type(ENTER)
                events.until("done")
                time.sleep(0.3)

            cpu = _cpu_of(firefox, work)
        firefox.find("[role=log]", "The end.")
        return cpu

    with bench.server() as server, tempfile.TemporaryDirectory() as profile, Firefox(Path(profile)) as firefox:
        name = f"Firefox {firefox.version.partition('.')[0]}"
        # Idling comes first, so that it does not pay for collecting the long replies' garbage.
        idle, unfocused, asked = _idle(firefox, server)
        cpu, floor, baseline = medians(bench.repeats, ours, copied, plain)
    bench.compare(f"{name}: CPU for 4,000 words in 10 s", cpu, baseline, "plain page", at_most=2)
    report_floor(bench, floor, baseline)
    for row, used in (("idle tab, 30 s", idle), ("idle tab with no caret blinking, 30 s", unfocused)):
        bench.report(f"{name}: {row}: CPU", ms(used), f"{ms(baseline)}, plain page", "under 1/7", used < baseline / 7)
    bench.report(f"{name}: idle tab: requests", str(asked), "", "0", not asked)
