"""The opening of every screen on a phone, worst first."""

import statistics

from . import pages, untuned
from .bench import ms

_RETAKEN = 4
"""How many of the slowest screens are measured twice more, for a median."""
# When the screen's last change was painted, once it has no spinner, waits for no answer or frame, and has been still
# for a while. That is longer than a library takes to arrive, since an import under way cannot be seen.
# Messages that arrive above the view change nothing on it.
_SETTLED = """(route) => new Promise((resolve) => {
  const began = performance.now(), plainFetch = fetch;
  const afterFrame = AFTER_FRAME;
  let changed = began, answered = began, waiting = 0;
  window.fetch = (...given) => {
    waiting++;
    return plainFetch(...given).finally(() => (waiting--, (answered = performance.now())));
  };
  const loads = new PerformanceObserver(() => (answered = performance.now()));
  loads.observe({ type: "resource" });
  const above = ({ addedNodes: [node] }) => node?.getBoundingClientRect?.().bottom < 0;
  const observer = new MutationObserver(async (records) => {
    waiting++;
    const at = await afterFrame();
    waiting--;
    if (!records.every(above)) changed = at;
  });
  observer.observe(document.querySelector("main"), { childList: true, subtree: true });
  location.hash = route;
  const timer = setInterval(() => {
    const now = performance.now(), busy = waiting || document.querySelector("main .loading");
    if (now - began < 15000 && (busy || now - Math.max(changed, answered) < 600)) return;
    clearInterval(timer);
    loads.disconnect();
    observer.disconnect();
    window.fetch = plainFetch;
    resolve((busy ? now : changed) - began);
  }, 50);
})""".replace("AFTER_FRAME", pages.AFTER_FRAME)


def _links(bench, server):
    with pages.device(bench.browser) as context:
        page = server.open(context.new_page(), "settings")
        page.get_by_role("navigation", name="Screens").get_by_role("button", name="More").click()
        page.wait_for_selector('main a[href^="#/settings/"]')
        links = page.eval_on_selector_all('a[href^="#/"]', "(links) => links.map((link) => link.hash)")
    chats = ["long", *(untuned.CHATS if bench.options.untuned else ())]
    screens = {link for link in links if link != "#/" and not link.startswith("#/chat")}
    return sorted({*screens, "#/cron/calendar/month", *(f"#/chat/{chat}" for chat in chats)})


def screens(bench):
    """the opening of every screen on a phone, cold and warm"""

    def opening(link):
        """Cold is the first time in a new browser, once the chat has loaded. Warm is the return to it from the chat."""
        with pages.device(bench.browser, phone=True) as context:
            page = context.new_page()
            pages.load_until(page, server.url, pages.COMPOSER)
            page.evaluate("location.hash = '#/chat'")
            page.wait_for_timeout(pages.LATE_LOADS_MS)
            cold = pages.throttle(page).evaluate(_SETTLED, link)
            page.evaluate("location.hash = '#/chat'")
            page.wait_for_timeout(300)
            return cold, page.evaluate(_SETTLED, link)

    with bench.server() as server:
        times = {link: opening(link) for link in _links(bench, server)}
        for link in sorted(times, key=lambda link: max(times[link]))[-_RETAKEN:]:
            times[link] = tuple(map(statistics.median, zip(times[link], opening(link), opening(link))))
    for column, kind in enumerate(("cold", "warm")):
        worst = max(times, key=lambda link, column=column: times[link][column])
        row = f"Slowest of {len(times)} screens on a phone, {kind}"
        bench.report(row, f"{ms(times[worst][column])}, `{worst}`", "", "guide: 300 ms")
    rows = [[f"`{link}`", *map(ms, times[link])] for link in sorted(times, key=times.get, reverse=True)]
    bench.table(["Screen, opened to last content", "Cold", "Warm"], rows)
