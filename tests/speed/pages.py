"""Measuring in a page. Times are taken inside it, so that none of Playwright's own delay is in them."""

import contextlib
import json

from tests.support.browser import DESKTOP, PHONE

COMPOSER = """document.querySelector('[aria-label="Message"]:is(textarea, [role=textbox]):not(:disabled)')"""
TRANSCRIPT = "document.querySelector('[role=log]')"
LATE_LOADS_MS = 2500
"""By then a first visit has what it loads late, such as the fonts."""

# Resolves to the time just after the next frame. A frame's own callbacks run before its style, layout and paint.
AFTER_FRAME = """() => new Promise((resolve) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => resolve(performance.now());
  channel.port2.postMessage(0);
}))"""
# Resolves to the time just after the first frame in which the test holds.
PAINTED = f"""(test) => new Promise((resolve) => {{
  const observer = new MutationObserver(() => {{
    if (!test()) return;
    observer.disconnect();
    resolve(({AFTER_FRAME})());
  }});
  observer.observe(document, {{ childList: true, subtree: true, characterData: true, attributes: true }});
  setTimeout(() => resolve(null), 60000);
}})"""


@contextlib.contextmanager
def device(browser, phone=False):
    with contextlib.closing(browser.new_context(**(PHONE if phone else DESKTOP))) as context:
        context.set_default_timeout(90_000)
        yield context


def throttle(page):
    """Make it a mid-range phone: 4x slower CPU, 9 Mbit/s, 60 ms of latency."""
    session = page.context.new_cdp_session(page)
    rate = 9_000_000 / 8
    session.send("Network.enable")
    conditions = {"offline": False, "latency": 60, "downloadThroughput": rate, "uploadThroughput": rate}
    session.send("Network.emulateNetworkConditions", conditions)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def _painted_at(page):
    at = page.evaluate("window.painted")
    assert at is not None, f"What was waited for never appeared at {page.url}"
    return at


def load_until(page, url, test):
    """Milliseconds from the start of navigation until the JavaScript expression `test` is true and painted."""
    page.add_init_script(f"window.painted = ({PAINTED})(() => {test})")
    page.goto(url, wait_until="commit")
    return _painted_at(page)


def act_until(page, action, test):
    """Milliseconds from the last key or change of address that `action()` makes until `test` is true and painted."""
    page.evaluate(
        f"""() => {{
          addEventListener("keydown", (event) => (window.began = event.timeStamp), true);
          window.painted = ({PAINTED})(() => {test});
        }}"""
    )
    action()
    return _painted_at(page) - page.evaluate("window.began")


def go(page, route):
    page.evaluate("(route) => { window.began = performance.now(); location.hash = `#/${route}`; }", route)


def shows(element, text):
    return f"{element}?.textContent.includes({json.dumps(text)})"


def cpu_of(page, work):
    """Milliseconds of main-thread CPU that the page uses during `work()`."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def used():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    before = used()
    work()
    return (used() - before) * 1000


def longest_task_of(page, work):
    """Milliseconds of CPU in the longest task of the page's main thread during `work()`. Tracing adds some."""
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["toplevel"])
    work()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    mains = {(one["pid"], one["tid"]) for one in events if one.get("args", {}).get("name") == "CrRendererMain"}
    return max(one.get("tdur", 0) for one in events if (one["pid"], one["tid"]) in mains) / 1000
