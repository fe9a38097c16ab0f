"""The main flows, in Firefox."""

from urllib.parse import quote

import pytest

from tests.files.helpers import write
from tests.support import Gate, Tool, wait_for
from tests.support.documents import pdf
from tests.support.firefox import ENTER
from tests.support.samples import sample_home

pytestmark = pytest.mark.xdist_group("firefox")

COMPOSER, LOG, REPLY = "[aria-label=Message]", "[role=log]", "[role=log] article"
RICH = r"""Here is $x^2$ and a drawing.

```mermaid
flowchart LR
  Ask --> Answer
```

```python
print("hello")
```

```html
<h1>waiting</h1><script>document.querySelector("h1").textContent = "It runs"</script>
```
"""


def say(firefox, text):
    firefox.click(COMPOSER)
    firefox.type(text + ENTER)


def go(firefox, address):
    firefox.evaluate("(hash) => { location.hash = hash; return new Promise((done) => setTimeout(done)) }", address)


def links(firefox, scope):
    firefox.find(f"{scope} a")
    return firefox.evaluate("(selector) => [...document.querySelectorAll(selector)].map((a) => a.hash)", f"{scope} a")


@pytest.mark.generation("0.22")
def test_a_chat_with_a_tool_an_approval_and_a_reload(hermes, server, firefox):
    doomed, gate = hermes.root / "doomed-in-firefox", Gate()
    doomed.mkdir()
    long_text = "\n\n".join(f"Paragraph {number}." for number in range(40))
    hermes.model.script("Clean up", Tool("terminal", command=f"rm -rf {doomed}"), long_text, gate, " All gone.")
    firefox.open(server)
    say(firefox, "Clean up")
    firefox.find("[aria-label='Approval needed']", f"rm -rf {doomed}")
    firefox.screenshot("approval")
    firefox.click("button", "Allow once")
    firefox.find(REPLY, "Paragraph 39.")
    assert not doomed.exists()
    firefox.reload()
    firefox.find(REPLY, "Paragraph 39.")
    gate.release()
    firefox.find(f"{LOG}[aria-busy=false]", "Paragraph 39. All gone.")
    assert firefox.evaluate("(log) => document.querySelector(log).textContent", LOG).count("Paragraph 7.") == 1
    below = "() => { const box = document.querySelector('.chat-scroller'); return box.scrollTopMax - box.scrollTop }"
    wait_for(lambda: firefox.evaluate(below) < 2)

    hermes.model.script("Go on", "So far", Gate(), " never")
    say(firefox, "Go on")
    firefox.find(REPLY, "So far")
    firefox.click("button", "Stop")
    firefox.find(f"{LOG}[aria-busy=false]", "So far")

    hermes.model.script("Show off", RICH)
    say(firefox, "Show off")
    for part in ("math", "img[alt=Diagram]", ".md-piece span"):
        firefox.find(f"{LOG}[aria-busy=false] {part}")
    firefox.click(f"{LOG} button", "Preview")
    with firefox.inside("iframe"):
        firefox.find("h1", "It runs")
    firefox.screenshot("chat")


def test_files_the_terminal_and_every_screen(make_hermes, make_server, firefox, tmp_path):
    server = make_server(sample_home(make_hermes), env={"SHELL": "/bin/bash"})
    firefox.open(server, "files")
    firefox.find("main a")
    firefox.choose_file("input[type=file]", write(tmp_path / "list.txt", "Tent"))
    firefox.click("main a", "list.txt")
    firefox.click(".cm-content", "Tent")
    firefox.type(" and boots")
    firefox.click("button", "Save")
    wait_for(lambda: (server.workspace / "list.txt").read_text() == "Tent and boots")
    firefox.screenshot("editor")
    go(firefox, f"#/files?file={quote(str(write(server.workspace / 'doc.pdf', pdf('First page'))))}")
    firefox.find("main span", "First page")
    firefox.screenshot("pdf")

    go(firefox, "#/terminal")
    firefox.click(".xterm-screen")
    firefox.type("echo forty-$((1 + 1))" + ENTER)
    firefox.find(".xterm-rows", "forty-2")

    firefox.click(".rail-screens button", "More")
    screens = links(firefox, ".rail-screens")
    go(firefox, "#/settings")
    screens += links(firefox, "[aria-label='Settings sections']")
    assert {"#/skills", "#/cron", "#/settings/remote"} <= set(screens)
    for screen in screens:
        go(firefox, screen)
        firefox.wait_until_gone("[role=status][aria-label=Loading]")
        assert not firefox.evaluate("() => document.querySelector('main .failure')?.textContent"), screen
        firefox.screenshot(screen.strip("#/").replace("/", "-") or "welcome")


def test_the_check_of_the_console_sees_each_kind_of_error(make_server, running_firefox):
    running_firefox.open(make_server())
    running_firefox.evaluate("""() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "'inline'" }));
      document.body.append(Object.assign(document.createElement("script"), { src: "vendor/xterm.js" })); // A module.
      console.error("Logged on purpose");
    }""")
    seen = []
    wait_for(lambda: seen.extend(running_firefox.errors()) or len(seen) == 3)
