"""Chromium, driven by Playwright."""

import os
import shutil
from pathlib import Path

from .waiting import TIMEOUT

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
# Any name under .test reaches loopback but is not a secure context, like a LAN address. Nothing else resolves.
_HOSTS = "MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
CHROMIUM_FLAGS = [f"--host-resolver-rules={_HOSTS}", "--no-proxy-server", "--disable-gpu", "--disable-quic"]
SCREENSHOTS = os.environ.get("HERMES_UI_SCREENSHOTS")


def chromium_path():
    found = [path for path in map(shutil.which, ("chromium", "chromium-browser", "google-chrome")) if path]
    assert found, "Chromium is not on PATH: run `tests/run --setup` first."
    return found[0]


def launch(playwright, whole=False):
    """The headless shell if there is one: it has none of the whole browser's own pages, which cost more than ours.

    Only the `whole` browser shows notifications.
    """
    path = (not whole and shutil.which("chromium-headless-shell")) or chromium_path()
    return playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


class Contexts:
    """Opens browser contexts, each like a device of its own, and collects the uncaught errors of their pages."""

    def __init__(self, browser, **defaults):
        self.errors = []
        self._defaults = defaults
        self._browser = browser
        self._open = []

    def __call__(self, phone=False, **options):
        context = self._browser.new_context(**{**(PHONE if phone else DESKTOP), **self._defaults, **options})
        context.set_default_timeout(TIMEOUT * 500)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        self._open.append(context)
        return context

    def close(self):
        for context in self._open:
            context.close()
        assert not self.errors, "Uncaught in the page:\n" + "\n".join(self.errors)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def screenshot_path(name, width):
    """Where a screenshot goes, or None if none is wanted."""
    return Path(SCREENSHOTS, f"{name}-{width}.png") if SCREENSHOTS else None


def screenshot(page, name):
    """Save `<name>-<width>.png` in $HERMES_UI_SCREENSHOTS, if that is set."""
    if path := screenshot_path(name, page.viewport_size["width"]):
        page.evaluate("document.fonts.ready")
        page.screenshot(path=path, animations="disabled")
