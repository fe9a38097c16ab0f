"""Firefox as a distribution ships it, driven over its own Marionette protocol. Playwright needs a patched build."""

import base64
import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess

from .browser import screenshot_path
from .waiting import TIMEOUT, wait_for

ENTER = "\ue007"

_FIND = """(selector, text) => [...document.querySelectorAll(selector)].findLast(
  (each) => each.checkVisibility() && (each.ariaLabel ?? "").concat(each.textContent).includes(text))"""
_ERRORS = """(origin) => {
  const all = Services.console.getMessageArray();
  Services.console.reset();
  return all.filter((each) => each instanceof Ci.nsIScriptError && each.flags === Ci.nsIScriptError.errorFlag)
    .filter((each) => each.sourceName.startsWith(origin)).map((each) => each.message);
}"""
_CPU = """async (url) => (await ChromeUtils.requestProcInfo()).children
  .find((child) => child.windows.some(({ documentURI }) => documentURI.spec.startsWith(url))).cpuTime / 1e6"""
_PASSING = ("stale element reference", "element click intercepted", "element not interactable")


class _Moved(AssertionError):
    """The page changed between finding an element and using it."""


def _in_the_end(work):
    def tried():
        with contextlib.suppress(_Moved):
            return work()

    return wait_for(tried)


def _preferences(closed_port):
    """Whatever is not loopback goes to a proxy that refuses it, and no name is looked up."""
    return {
        "marionette.port": 0,
        # A mouse, which is fine (2) and hovers (4). Headless Firefox has no pointer, and would get a tablet's styles.
        **{f"ui.{which}PointerCapabilities": 2 | 4 for which in ("primary", "all")},
        "devtools.console.stdout.content": True,
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": closed_port for scheme in ("http", "ssl")},
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }


class Firefox(contextlib.ExitStack):
    """One headless window, with its profile in `folder`. Scripts are JavaScript functions, as in Playwright."""

    def __init__(self, folder):
        super().__init__()
        self._log = folder / "firefox.log"
        try:
            self._connect(self._launch(folder))
            self._unread = self.enter_context(self._log.open())
        except BaseException:
            self.close()
            raise

    def _launch(self, folder):
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "Firefox is not on PATH: run `tests/run --setup` first."
        closed = self.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        preferences = _preferences(closed.getsockname()[1]).items()
        (folder / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences))
        switches = ("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "MOZ_CRASHREPORTER_DISABLE")
        process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", folder],
            env={"HOME": str(folder), "PATH": os.defpath, "LANG": "C.UTF-8", **dict.fromkeys(switches, "1")},
            stdout=self.enter_context(self._log.open("wb")),
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGKILL)
        record = folder / "MarionetteActivePort"
        return int(wait_for(lambda: record.exists() and record.read_text(), 3 * TIMEOUT))

    def _connect(self, port):
        connection = self.enter_context(socket.create_connection(("127.0.0.1", port), 3 * TIMEOUT))
        self._wire = self.enter_context(connection.makefile("rwb"))
        self._read()
        session = self._call("WebDriver:NewSession", timeouts={"script": TIMEOUT * 1000})
        self.version = session["capabilities"]["browserVersion"]
        self.resize(1440, 900)

    def _read(self):
        length = b"".join(iter(lambda: self._wire.read(1) or b":", b":"))
        assert length, f"Firefox has gone:\n{self._log.read_text()}"
        return json.loads(self._wire.read(int(length)))

    def _call(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self._wire.write(b"%d:%b" % (len(message), message))
        self._wire.flush()
        _, _, error, result = self._read()
        if error and error["error"] in _PASSING:
            raise _Moved(error["message"])
        assert not error, f"{command}: {error['error']}: {error['message']}"
        return result

    def evaluate(self, script, *arguments):
        return self._call("WebDriver:ExecuteScript", script=f"return ({script})(...arguments)", args=arguments)["value"]

    def _in_browser(self, script, *arguments):
        self._call("Marionette:SetContext", value="chrome")
        try:
            return self.evaluate(script, *arguments)
        finally:
            self._call("Marionette:SetContext", value="content")

    def resize(self, width, height):
        self.width = width
        self._call("WebDriver:SetWindowRect", width=width, height=height)
        inner_height = self.evaluate("() => innerHeight")
        self._call("WebDriver:SetWindowRect", width=width, height=2 * height - inner_height)

    def goto(self, url):
        self._call("WebDriver:Navigate", url=url)

    def open(self, server, route=""):
        self.origin = f"http://127.0.0.1:{server.port}"
        self.goto(f"{self.origin}/#/{route}")

    def reload(self):
        self._call("WebDriver:Refresh")

    def find(self, selector, text=""):
        """Wait for the last visible element that matches and has `text` in its label or content. Gives its id."""
        try:
            [element] = _in_the_end(lambda: self.evaluate(_FIND, selector, text)).values()
        except AssertionError as error:
            shown = self.evaluate("() => document.body.innerText")
            raise AssertionError(f"No {selector} with {text!r}. The page says:\n{shown}") from error
        return element

    def wait_until_gone(self, selector):
        _in_the_end(lambda: not self.evaluate(_FIND, selector, ""))

    def click(self, selector, text=""):
        enabled = f"{selector}:not(:disabled, [aria-disabled=true])"
        _in_the_end(lambda: self._call("WebDriver:ElementClick", id=self.find(enabled, text)))

    def type(self, keys):
        """Press keys, wherever the focus is."""
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._call("WebDriver:PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": presses}])

    def choose_file(self, selector, path):
        [element] = self.evaluate("(selector) => document.querySelector(selector)", selector).values()
        self._call("WebDriver:ElementSendKeys", id=element, text=str(path))

    @contextlib.contextmanager
    def inside(self, selector):
        """Act within a frame."""
        self._call("WebDriver:SwitchToFrame", element=self.find(selector))
        try:
            yield
        finally:
            self._call("WebDriver:SwitchToParentFrame")

    def errors(self):
        """The app's uncaught errors and refusals by its CSP, and each `console.error`, since the last call."""
        logged = [line for line in self._unread if line.startswith("console.error")]
        return self._in_browser(_ERRORS, self.origin) + logged

    def cpu(self):
        """Milliseconds of CPU that the page's content process has used, on all of its threads."""
        return self._in_browser(_CPU, self._call("WebDriver:GetCurrentURL")["value"].partition("#")[0])

    def screenshot(self, name):
        if path := screenshot_path(f"firefox-{name}", self.width):
            self.evaluate("async () => { await document.fonts.ready }")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(self._call("WebDriver:TakeScreenshot", full=False)["value"]))
