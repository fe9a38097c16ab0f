import base64
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for
from tests.support.documents import pdf, png

# Both photos have 12 megapixels, red on the left and blue on the right, and are marked as turned a quarter clockwise.
HEIC = Path(__file__).with_name("portrait.heic").read_bytes()
DRAW = """() => {
  const canvas = Object.assign(document.createElement("canvas"), {width: 4032, height: 3024});
  const pen = canvas.getContext("2d");
  for (const [color, x] of [["red", 0], ["blue", 2016]]) { pen.fillStyle = color; pen.fillRect(x, 0, 2016, 3024); }
  return canvas.toDataURL("image/jpeg").split(",")[1];
}"""
MEASURE = """async (src) => {
  const image = Object.assign(new Image(), {src});
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const red = (y) => pen.getImageData(image.width - 9, y, 1, 1).data[0] > 128;
  return [image.width, image.height, red(9), red(image.height - 9)];
}"""
HAND_OVER = """(target, [type, name, text]) => {
  const data = new DataTransfer();
  data.items.add(new File([text], name));
  const init = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  target.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
}"""


def jpeg(page):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 274, 3, 1, 6, 0, 0)
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + base64.b64decode(page.evaluate(DRAW))[2:]


def pick(page, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach files").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


@pytest.mark.generation("0.22")
def test_phone_photos_reach_the_model_upright_and_small(server, seeing, phone):
    server.open(phone)
    pick(phone, {"IMG_1.JPG": jpeg(phone), "IMG_2.HEIC": HEIC, "torn.heic": HEIC[:200]})
    tray = phone.get_by_role("list", name="Attachments")
    expect(tray.get_by_role("alert")).to_contain_text("cannot be read")
    screenshot(phone, "attachments")
    phone.get_by_role("button", name="Remove torn.heic").click()
    phone.get_by_role("textbox", name="Message").fill(seeing.model.script("Which way up", "Red is up."))
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_role("article")).to_have_count(2)
    content = wait_for(lambda: seeing.model.sent("Which way up"))[-1].messages[-1]["content"]
    sent = [part["image_url"]["url"] for part in content if "image_url" in part]
    assert [url[:23] for url in sent] == ["data:image/jpeg;base64,"] * 2
    assert [phone.evaluate(MEASURE, url) for url in sent] == [[1536, 2048, True, False]] * 2
    phone.reload()
    expect(phone.get_by_role("log").get_by_role("img", name="IMG_2.jpg")).to_have_js_property("naturalWidth", 1536)
    screenshot(phone, "attachments-sent")


@pytest.mark.generation("0.22")
def test_picked_pasted_and_dropped_files_wait_in_their_own_chat(server, hermes, page):
    other = hermes.add_session("Hi", "Hello")
    field = server.open(page).get_by_role("textbox", name="Message")
    chips = page.get_by_role("list", name="Attachments").get_by_role("listitem")
    pick(page, {"paper.pdf": pdf("Words inside the PDF"), "scan.pdf": pdf(""), "shot.png": png(), "slip.txt": b"x"})
    field.evaluate(HAND_OVER, ["paste", "pasted.json", '{"pasted": 1}'])
    field.evaluate(HAND_OVER, ["drop", "dropped.py", "print('dropped')"])
    expect(chips).to_have_count(6)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(chips.nth(1)).to_contain_text("No text found")
    assert (server.workspace / "uploads/shot.png").read_bytes() == png()
    page.get_by_role("button", name="Remove slip.txt").click()
    wait_for(lambda: not (server.workspace / "uploads/slip.txt").exists())
    screenshot(page, "attachments")

    server.open(page, f"chat/{other}")
    expect(page.get_by_role("article")).to_have_count(2)
    expect(chips).to_have_count(0)
    server.open(page).reload()
    expect(chips).to_have_count(5)
    field.fill(hermes.model.script("All of these", "Read."))
    field.press("Enter")
    prompt = wait_for(lambda: hermes.model.sent("All of these"))[-1].prompt
    assert all(text in prompt for text in ("Words inside the PDF", '{"pasted": 1}', "print('dropped')"))
    expect(chips).to_have_count(0)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download dropped.py").click()
    assert Path(saved.value.path()).read_text() == "print('dropped')"
    page.reload()
    expect(page.get_by_role("img", name="shot.png")).to_be_visible()
    screenshot(page, "attachments-sent")


def test_files_of_the_space_are_converted_too_and_stay_as_they_are(make_server, page):
    server = make_server()
    server.workspace.mkdir(exist_ok=True)
    files = {"own.txt": b"mine", "photo.heic": HEIC}
    for name, data in files.items():
        (server.workspace / name).write_bytes(data)
        server.open(page, "files").get_by_role("button", name=f"Actions for {name}").click()
        page.get_by_role("menuitem", name="Attach to chat").click()
    tray = page.get_by_role("list", name="Attachments")
    expect(tray.locator("img")).to_have_js_property("naturalWidth", 1536)
    for name in ("own.txt", "photo.jpg"):
        with page.expect_response(lambda response: response.request.method == "DELETE"):
            tray.get_by_role("button", name=f"Remove {name}").click()
    assert {path.name: path.read_bytes() for path in server.workspace.rglob("*.*")} == files


@pytest.mark.generation("0.22")
def test_the_vision_helper_is_chosen_in_settings(make_hermes, make_server, generation, page):
    hermes = make_hermes(generation, start=False)
    make_server(hermes).open(page, "settings/attachments")
    page.get_by_role("button", name="Change: Describing images").click()
    page.get_by_label("Provider", exact=True).select_option("custom")
    page.get_by_label("Model", exact=True).fill("scripted-b")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="Vision helper")).to_contain_text("scripted-b")
    assert "scripted-b" in (hermes.home / "config.yaml").read_text().partition("vision")[2]
    screenshot(page, "attachments-settings")
