"""How soon a phone catches up with a reply after its connections have died, and how soon the server stops."""

import contextlib
import functools
import itertools
import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.support import Gate
from tests.support.browser import PHONE
from tests.support.network import FILL_POOL, Network, behind_proxy

from . import pages
from .bench import ms, timed

_OUTAGE_SECONDS = 3


def _unreported(page, network, write):
    network.change()
    write()


def _reported(page, network, write):
    _unreported(page, network, write)
    page.evaluate("dispatchEvent(new Event('online'))")


def _outage(page, network, write):
    with network.down():
        write()
        time.sleep(_OUTAGE_SECONDS + random.random())


_CHANGES = {
    "a change of network that the browser reports": _reported,
    "one that it does not report": _unreported,
    "an unreported outage": _outage,
}


def _direct(server, folder):
    return contextlib.closing(Network(server))


_PATHS = {"": _direct, ", over HTTP/2": functools.partial(behind_proxy, "caddy")}


def _catch_up(bench, server, change, path):
    """Milliseconds from the moment that the network works again until what was written meanwhile is painted."""
    gate = Gate()
    prompt = bench.hermes.model.script("Count slowly", "Before ", gate, "meanwhile ", last := Gate(), "after")
    with contextlib.ExitStack() as stack:
        network = stack.enter_context(path(server, Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        context = stack.enter_context(contextlib.closing(bench.browser.new_context(**PHONE, ignore_https_errors=True)))
        page = server.open(context.new_page(), via=network.url)
        page.get_by_role("textbox", name="Message").fill(prompt)
        page.get_by_role("button", name="Send").tap()
        page.get_by_role("log").get_by_text("Before").wait_for()
        page.evaluate(FILL_POOL)
        time.sleep(1 + random.random())
        page.evaluate(f"window.painted = ({pages.PAINTED})(() => {pages.shows(pages.TRANSCRIPT, 'meanwhile')}); 0")
        change(page, network, gate.release)
        began = time.time() * 1000
        painted = page.evaluate("async () => performance.timeOrigin + (await painted ?? Infinity)")
        last.release()
        page.get_by_role("log").get_by_text("after").wait_for()
        return max(painted - began, 0)


def catch_up(bench):
    """catching up in mid-reply when every connection has died; stopping in mid-reply"""
    with bench.server() as server:
        for (over, path), (name, change) in itertools.product(_PATHS.items(), _CHANGES.items()):
            times = [_catch_up(bench, server, change, path) for _ in range(bench.repeats)]
            took = f"{ms(statistics.median(times))}, at worst {ms(max(times))}"
            bench.report(f"Catching up after {name}{over}", took, "", "within 1 s", max(times) <= 1000)
        gate = Gate()
        with server.send(bench.hermes.model.script("Keep going", "So far", gate)) as run:
            run.until("token")
            took = timed(server.stop)
        bench.report("Stopping on SIGTERM in mid-reply", ms(took), "", "within 2 s", took <= 2000)
        gate.release()
        server.start().stream("/api/chat/stream", stream_id=run.stream_id).finish()
