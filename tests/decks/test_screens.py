"""Swiping, in Chromium."""

import io
import wave

import pytest
from playwright.sync_api import expect

from hermes_ui.demo.samples.swipe import sunset
from tests.support import Tool, screenshot, wait_for
from tests.support.browser import button

RECORD_A_FILM = """async () => {
  const canvas = document.createElement("canvas"), pen = canvas.getContext("2d");
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const paint = setInterval(() => {
    pen.fillStyle = `hsl(${Date.now() % 360} 60% 50%)`;
    pen.fillRect(0, 0, 300, 150);
  }, 20);
  const parts = [];
  recorder.ondataavailable = ({ data }) => data.size && parts.push(data) === 4 && recorder.stop();
  await new Promise((resolve) => { recorder.onstop = resolve; recorder.start(50); });
  clearInterval(paint);
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}"""


def top(page):
    return page.locator('.deck-card[data-depth="0"]')


def swipe(phone, x, y, seconds=1.0, held=lambda: None):
    """A real touch. Its events carry their own times, so its speed does not depend on the machine's."""
    box, touch = phone.locator(".deck-stack").bounding_box(), phone.context.new_cdp_session(phone)
    phone.evaluate(
        "Promise.allSettled(document.getAnimations().filter(a => a.transitionProperty).map(a => a.finished))"
    )
    start = phone.evaluate("Date.now() / 1000")

    def send(kind, share):
        point = {"x": box["x"] + box["width"] / 2 + x * share, "y": box["y"] + box["height"] * 0.45 + y * share}
        points = [] if kind == "touchEnd" else [point]
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + seconds * share}
        )

    send("touchStart", 0)
    for step in range(1, 7):
        send("touchMove", step / 6)
    held()
    send("touchEnd", 1)


def write_note(page, text):
    page.get_by_role("textbox", name="Note").fill(text)
    button(page, "Save").click()


@pytest.mark.generation("0.22")
def test_a_deck_is_swiped_in_its_chat_on_two_devices(hermes, server, page, phone):
    names = ["Daybreak", "Second Cup", "Ember & Oat", "<b>Kiln</b>", "North Light", "Crema", "Half Past"]
    hermes.model.script(
        "Names please",
        Tool("swipe_publish", title="Names for the café", cards=[{"text": name} for name in names]),
        "Swipe away.",
    )

    def remake(request):
        first = server.get("/api/decks")["decks"][0]["id"]
        return Tool("swipe_publish", title="Again", redo_of=first, cards=[{"text": "Ember", "replaces": 3}])

    hermes.model.script("data from a swipe deck", remake, "One more.")
    server.open(page, "decks")
    expect(page.get_by_text("No decks yet")).to_be_visible()
    server.open(phone).get_by_role("textbox", name="Message").fill("Names please")
    button(phone, "Send").click()
    expect(phone.get_by_role("log")).to_contain_text("Swipe away.")
    screenshot(phone, "decks-chat")
    for device in (phone, page):
        device.get_by_role("button", name="Names for the café 7 to swipe").click()
        expect(top(device)).to_contain_text("Daybreak")
    screenshot(page, "decks-cards")

    swipe(phone, 60, 0)  # too short and too slow
    swipe(phone, 0, 200)  # down means nothing
    swipe(phone, 125, -20, held=lambda: screenshot(phone, "decks-drag"))
    expect(top(page)).to_contain_text("Second Cup")
    swipe(phone, -60, 0, seconds=0.06)  # a flick
    expect(top(page)).to_contain_text("Ember & Oat")
    swipe(phone, 10, -170)
    expect(top(phone)).to_contain_text("<b>Kiln</b>")
    screenshot(phone, "decks-cards")
    button(phone, "Sent back. Say what to change").click()
    write_note(phone, "One word")

    expect(top(page)).to_contain_text("Kiln")
    page.keyboard.press("ArrowRight")
    expect(top(phone)).to_contain_text("North Light")
    button(phone, "Undo").click()
    expect(top(page)).to_contain_text("Kiln")
    top(page).hover()
    page.mouse.down()
    page.mouse.move(400, 420, steps=4)
    page.mouse.up()
    expect(top(page)).to_contain_text("North Light")
    page.keyboard.press("n")
    write_note(page, "Lovely")
    for key in ("ArrowUp", "z", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(top(phone)).to_contain_text("Half Past")
    button(phone, "Cut").click()

    button(page.get_by_role("listitem", name="Card 7"), "Keep").click()
    expect(button(phone.get_by_role("listitem", name="Card 7"), "Keep")).to_have_attribute("aria-pressed", "true")
    button(phone, "Add a note on the batch").click()
    write_note(phone, "Warm ones")
    for device in (phone, page):
        expect(button(device, "Warm ones")).to_be_visible()
        screenshot(device, "decks-summary")
    button(phone, "Send to Hermes").click()
    expect(phone.get_by_role("log")).to_contain_text("One more.")
    assert hermes.model.requests[-1].prompt.splitlines()[2:10] == [
        '1. Kept: "Daybreak"',
        '2. Cut: "Second Cup"',
        '3. Sent back: "Ember & Oat", note: "One word"',
        '4. Cut: "<b>Kiln</b>"',
        '5. Kept: "North Light", note: "Lovely"',
        '6. Cut: "Crema"',
        '7. Kept: "Half Past"',
        'Note on the batch: "Warm ones"',
    ]
    screenshot(phone, "decks-report")
    phone.get_by_role("button", name="Again 1 to swipe").click()
    expect(top(phone).locator(".deck-lineage")).to_have_text("Round 2Ember & OatOne word")
    screenshot(phone, "decks-remade")
    button(phone, "Close").click()
    phone.get_by_role("textbox", name="Message").fill("/swipe")
    button(phone, "Send").click()
    button(page, "Close").click()
    for device in (phone, page):
        expect(device.get_by_role("link", name="Open chat")).to_have_count(2)
        screenshot(device, "decks-screen")
    button(page, "Delete").first.click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(phone.locator(".deck-tile")).to_have_count(1)

    server.open(page, "settings/decks").get_by_label("More folders for media").fill(" ~/My Pictures\n\n/srv/art")
    page.get_by_role("switch", name="Let Hermes make swipe decks").focus()
    wait_for(lambda: server.get("/api/settings")["deck_folders"] == ["~/My Pictures", "/srv/art"])
    screenshot(page, "decks-settings")


@pytest.mark.motion
def test_a_link_shows_its_deck_alone_with_every_kind_of_card(bare, make_context):
    phone = make_context(phone=True, extra_http_headers={"X-Forwarded-For": "192.0.2.1"}).new_page()
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    files = {"a.png": sunset(0.7), "b.webm": bytes(phone.evaluate(RECORD_A_FILM)), "c.wav": sound.getvalue()}
    for name, content in files.items():
        (bare.workspace / name).write_bytes(content)
    cards = [{"text": name, "media": name} for name in [*files, "https://pics.test/d.png"]] + ["Long words. " * 300]
    made = bare.tool("swipe_publish", title="Everything", cards=cards)
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.route("https://pics.test/*", lambda route: route.fulfill(body=files["a.png"], content_type="image/png"))
    phone.goto(made["link"])

    expect(top(phone).locator("img")).to_have_js_property("naturalWidth", 180)
    screenshot(phone, "decks-link")
    bare.patch(f"/api/decks/{made['deck_id']}", {"card": 1, "verdict": "keep"})
    expect(top(phone).locator("video")).to_have_js_property("videoWidth", 300)
    screenshot(phone, "decks-video")
    swipe(phone, -150, 0)
    expect(top(phone).locator("audio")).to_have_js_property("duration", 1)
    screenshot(phone, "decks-audio")

    wait_for(lambda: bare.get(f"/api/decks/{made['deck_id']}")["left"] == 3)
    bare.kill()
    swipe(phone, 150, 0)
    expect(phone.get_by_text("No connection.")).to_be_visible()
    bare.start()
    expect(phone.get_by_text("No connection.")).to_be_hidden()
    assert not [url for url in asked if "pics.test" in url]
    button(phone, "Load from pics.test").click()
    expect(top(phone).locator("img")).to_have_js_property("naturalWidth", 180)
    button(phone, "Keep").click()
    swipe(phone, 0, -200)  # scrolls the text
    wait_for(lambda: top(phone).locator("p").evaluate("text => text.scrollTop"))
    screenshot(phone, "decks-long")
    swipe(phone, -150, 0)
    button(phone, "Send to Hermes").click()
    expect(phone.get_by_text("Hermes hears this with your next message.")).to_be_visible()
    screenshot(phone, "decks-link-summary")
    verdicts = [card["verdict"] for card in bare.get(f"/api/decks/{made['deck_id']}")["cards"]]
    assert verdicts == ["keep", "cut", "keep", "keep", "cut"]
    assert {url.split("/")[4] for url in asked if "/api/" in url} == {"swipe"}
    assert phone.context.cookies() == [] and phone.get_by_role("navigation").count() == 0

    bare.delete(f"/api/decks/{made['deck_id']}")
    expect(phone.get_by_role("alert")).to_contain_text("This link has expired, or its deck was deleted.")
