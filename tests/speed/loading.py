"""Loading the page, and starting the server."""

import statistics

from . import pages
from .bench import medians, serving

_NAVIGATION = "document.querySelector('nav a')"
_BYTES = """(until) => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((entry) => entry.responseEnd <= until).reduce((sum, entry) => sum + entry.transferSize, 0)"""


def _visit(browser, url, test):
    """A first visit on a phone, then a second tab: the cold time, the kilobytes until then, and the warm time."""
    with pages.device(browser, phone=True) as context:
        page = pages.throttle(context.new_page())
        cold = pages.load_until(page, url, test)
        page.wait_for_timeout(1500)  # What is still on its way reaches the cache.
        size = page.evaluate(_BYTES, cold) / 1000
        page.close()
        return cold, size, pages.load_until(pages.throttle(context.new_page()), url, test)


def load(bench):
    """cold and warm load on a phone, and the bytes until the composer works"""
    with bench.server() as server, bench.dashboard() as (dashboard, _):
        sites = [(server.url, pages.COMPOSER), (dashboard, _NAVIGATION)]
        visits = [[_visit(bench.browser, *site) for site in sites] for _ in range(bench.repeats)]
    ours, theirs = ([statistics.median(figure) for figure in zip(*site)] for site in zip(*visits))
    bench.compare("Cold load on a phone", ours[0], theirs[0], "`hermes dashboard`", sooner=3)
    baseline = f"{theirs[1]:,.0f} kB, `hermes dashboard`"
    bench.report("Bytes until then", f"{ours[1]:,.0f} kB", baseline, "at most 220 kB", ours[1] <= 220)
    bench.compare("Warm load on a phone", ours[2], theirs[2], "`hermes dashboard`", sooner=2)


def start(bench):
    """from the server's launch to its first answer"""
    server = bench.new_server(bench.hermes)
    command = [part for part in server.command("--port", str(server.port), "--no-open") if part != "-S"]

    def ours():
        with serving(command, server.env, server.port, "/") as took:
            return took

    def theirs():
        with bench.dashboard() as (_, took):
            return took

    medians(1, ours, theirs)  # Python compiles both on their first start.
    bench.compare("Server start", *medians(bench.repeats, ours, theirs), "`hermes dashboard`", sooner=3)
