import re
import wave
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import screenshot
from tests.support.documents import png

RECORD = """async () => {
  const canvas = document.createElement("canvas");
  const recorder = new MediaRecorder(canvas.captureStream(), {mimeType: "video/webm"});
  const painter = setInterval(() => canvas.getContext("2d").fillRect(0, 0, 99, 99), 20);
  const pieces = [];
  recorder.ondataavailable = ({data}) => pieces.push(data) && new Blob(pieces).size > 200 && recorder.stop();
  await new Promise((onstop) => Object.assign(recorder, {onstop}).start(50));
  clearInterval(painter);
  return [...new Uint8Array(await new Blob(pieces).arrayBuffer())];
}"""
REPLY = r"""It costs $3-$8, and $x^2$ is maths, but $\nonsense{x}$ is not.

$$\int_0^1 \frac{\sqrt{x}}{1+x}\,dx = 2 - \frac{\pi}{2}$$

```mermaid
flowchart LR
  A["<img src=https://example.invalid/x onerror=alert(1)> Ask"] --> B{Known?} -->|yes| C[Answer]
  B -->|no| D[Search] --> C
```

```mermaid
flowchart LR
  A[--
```

"""


@pytest.mark.generation("0.22")
def test_maths_diagrams_and_media(make_hermes, make_server, generation, page, phone):
    hermes = make_hermes(generation, start=False)
    server = make_server(hermes)
    cache = hermes.home / "cache/images"
    cache.mkdir(parents=True, exist_ok=True)
    (cache / "chart.png").write_bytes(png(420, 160, (90, 70, 200)))
    (cache / "clip.webm").write_bytes(bytes(page.evaluate(RECORD)))
    (cache / "data.zip").write_bytes(b"z" * 2000)
    (cache / "empty.txt").touch()
    with wave.open(str(cache / "voice.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 16_000)
    (hermes.root / "elsewhere.png").write_bytes(png())
    paths = [cache / name for name in ("chart.png", "clip.webm", "voice.wav", "data.zip", "empty.txt", "gone.png")]
    paths += [hermes.root / "elsewhere.png", hermes.home / ".env"]
    chat = hermes.add_session("Show me", REPLY + "\n".join(f"MEDIA:{path}" for path in paths))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    log = server.open(page, f"chat/{chat}").get_by_role("log")

    expect(log.locator("math")).to_have_count(2)
    expect(log).to_contain_text("It costs $3-$8")
    expect(log).to_contain_text(r"\nonsense{x}")
    expect(log.get_by_role("img", name="Diagram")).not_to_have_js_property("naturalWidth", 0)
    expect(log).to_contain_text("This diagram cannot be drawn. Error at line 2")
    expect(log.get_by_role("img", name="chart.png")).to_have_js_property("naturalWidth", 420)
    expect(log.locator("audio")).to_have_js_property("duration", 2)
    expect(log.locator("video")).to_have_js_property("videoWidth", 300)
    expect(log).to_contain_text("There is no file")
    expect(log).to_contain_text("may hold credentials")
    with page.expect_download() as saved:
        log.get_by_role("link", name="Download data.zip").click()
    assert Path(saved.value.path()).read_bytes() == b"z" * 2000
    screenshot(page, "rich-media")
    log.get_by_role("button", name="Allow").click()
    expect(log.get_by_role("img", name="elsewhere.png")).to_have_js_property("naturalWidth", 64)
    log.get_by_role("img", name="Diagram").scroll_into_view_if_needed()
    screenshot(page, "rich-diagram")
    page.get_by_role("button", name="Theme").click()
    page.get_by_role("menuitemradio", name="Twilight").click()
    expect(log.get_by_role("img", name="Diagram")).to_have_attribute("src", re.compile("f7b955"))  # its accent
    assert "b3a2ff" not in log.get_by_role("img", name="Diagram").get_attribute("src")
    log.get_by_role("img", name="chart.png").click()
    expect(page.get_by_role("dialog", name="chart.png")).to_be_visible()
    empty = log.locator(".media", has_text="empty.txt")
    expect(empty).to_have_text("empty.txt0 B")
    page.evaluate("path => fetch(`api/files/content?path=${encodeURIComponent(path)}`)", str(cache / "empty.txt"))
    page.reload()  # The browser's cache would now answer for a range of it, with an error.
    expect(empty).to_have_text("empty.txt0 B")
    assert not [url for url in asked if not url.startswith((server.url, "data:", "blob:"))]

    phone.add_init_script("""localStorage.setItem("hermes-ui.appearance", '{"theme": "dawn"}')""")
    diagram = server.open(phone, f"chat/{chat}").get_by_role("img", name="Diagram")
    expect(diagram).to_be_visible()
    screenshot(phone, "rich-media")
    diagram.scroll_into_view_if_needed()
    screenshot(phone, "rich-diagram")
    assert phone.get_by_role("log").evaluate("log => log.scrollWidth <= log.clientWidth")
