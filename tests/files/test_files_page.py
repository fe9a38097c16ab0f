"""The Files and Spaces screens."""

import os
import re
import wave
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for
from tests.support.browser import button
from tests.support.documents import pdf
from tests.support.git import commit

from .helpers import act, link, open_file, write


def name_it(page, name):
    page.get_by_role("textbox", name="Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_walk_through_a_project(ui, page):
    space = ui.workspace
    for name in ("src/app.py", "src/lib/util.py", "gone.txt", ".env"):
        write(space / name, "old = 1\n")
    commit(space)
    write(space / "src/app.py", "new = 2\n")
    (space / "gone.txt").unlink()
    ui.open(page, "files")

    button(page, "Contents of src").click()
    link(page, "app.py").click()
    button(page, "Changes").click()
    expect(page.get_by_role("region", name="Changes")).to_contain_text("-old = 1+new = 2")
    expect(page.get_by_role("img", name="Modified")).to_have_count(2)
    expect(page.get_by_title("Closed: it may hold credentials")).to_have_text(".env")
    screenshot(page, "files-changes")
    button(page, "main 2").click()
    link(page, "gone.txt").click()
    expect(page.get_by_role("region", name="Changes")).not_to_contain_text("+new")
    expect(page.get_by_role("region", name="Changes")).to_contain_text("-old = 1")
    button(page, "main 2").click()

    page.get_by_role("searchbox", name="Find by name").fill("UTI")
    expect(link(page, "util.py src/lib")).to_be_visible()
    page.get_by_role("searchbox", name="Find by name").fill("")
    link(page, "src").click()
    expect(page.get_by_role("navigation", name="Path")).to_have_text("Workspacesrc")
    for item, name in (("New folder", "docs"), ("New file", "notes.md")):
        button(page, "New").click()
        page.get_by_role("menuitem", name=item).click()
        name_it(page, name)
    expect(page.get_by_role("textbox", name="notes.md")).to_be_visible()

    act(page, "notes.md", "Move")
    button(page.get_by_role("dialog"), "docs").click()
    button(page, "Move here").click()
    # A drag goes by position, so the rows must have come to rest.
    expect(page.locator('[data-folder$="/docs"]')).to_have_text([re.compile("^docs"), re.compile("^notes.md")])
    expect(link(page, "notes.md")).to_have_count(1)
    assert (space / "src/docs/notes.md").exists()
    link(page, "app.py").drag_to(link(page, "lib"))
    wait_for((space / "src/lib/app.py").exists)
    with page.expect_file_chooser() as chooser:
        button(page, "Upload").click()
    chooser.value.set_files([{"name": f"季度 {n}.txt", "mimeType": "text/plain", "buffer": b"up"} for n in (1, 2)])
    expect(link(page, "季度 2.txt")).to_be_visible()

    dropped = write(ui.root / "Desktop/album/2026/a.txt", "dropped").parents[1]
    box, browser = link(page, "docs").bounding_box(), page.context.new_cdp_session(page)
    drag = {
        "x": box["x"] + 9,
        "y": box["y"] + 9,
        "data": {"items": [], "files": [str(dropped)], "dragOperationsMask": 1},
    }
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, **drag})
    wait_for((space / "src/docs/album/2026/a.txt").exists)

    act(page, "季度 1.txt", "Delete")
    expect(link(page, "季度 1.txt")).to_have_count(0)
    button(page.get_by_role("status").filter(has_text="to the trash"), "Undo").click()
    expect(link(page, "季度 1.txt")).to_be_visible()
    with page.expect_download() as download:
        act(page, "lib", "Download as zip")
    assert zipfile.ZipFile(download.value.path()).namelist() == ["lib/app.py", "lib/util.py"]
    write(space / "src/by-the-agent.txt")
    expect(link(page, "by-the-agent.txt")).to_be_visible()

    elsewhere = write(ui.root / "Other/deep/down.txt")
    ui.post("/api/spaces", {"path": "~/Other"})
    open_file(ui, page, elsewhere)
    expect(link(page, "down.txt")).to_have_attribute("aria-current", "true")


def test_previews_and_large_things(ui, page):
    space = ui.workspace
    write(space / "dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>')
    open_file(ui, page, write(space / "notes.md", "# Title\n\n![](dot.svg)\n\n<img src=x onerror=alert(1)>"))
    expect(page.get_by_role("heading", name="Title")).to_be_visible()
    expect(page.get_by_role("img", name="dot.svg")).to_have_js_property("naturalWidth", 9)
    screenshot(page, "files-markdown")

    open_file(ui, page, write(space / "t.csv", '\ufeffSales;\r\n\r\nItem;Price\r\n"a\r\n<b>";1,5\r\nTea;12,25\r\n'))
    expect(page.get_by_role("columnheader")).to_have_text(["Item", "Price"])
    expect(page.get_by_role("cell")).to_have_text(["a\n<b>", "1,5", "Tea", "12,25"])
    screenshot(page, "files-csv")

    open_file(ui, page, write(space / "doc.pdf", pdf(*(f"Page number {n}" for n in range(1, 41)))))
    expect(page.get_by_text("Page number 1", exact=True)).to_be_visible()
    assert page.locator("canvas").count() < 6
    screenshot(page, "files-pdf")
    write(space / "doc.pdf", pdf("Second edition", "第二版"))
    expect(page.get_by_text("Second edition")).to_be_visible()
    expect(page.get_by_text("第二版")).to_be_attached()

    with wave.open(str(space / "talk.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000 * 600))
    open_file(ui, page, space / "talk.wav")
    expect(page.locator("audio")).to_have_js_property("duration", 600)
    seek = "a => new Promise((done) => { a.onseeked = () => done(a.currentTime); a.currentTime = 500; })"
    assert page.locator("audio").evaluate(seek) == 500

    with open(write(space / "huge.log", "a line\n" * 30_000), "r+b") as huge:
        huge.seek(2**30 - 1)
        huge.write(b"\nthe last line\n")
    open_file(ui, page, space / "huge.log")
    expect(page.get_by_role("textbox", name="huge.log")).to_contain_text("a line")
    page.get_by_role("slider", name="Part").press("End")
    expect(page.get_by_role("textbox", name="huge.log")).to_have_text("the last line")

    os.mkdir(space / "many")
    for number in range(1200):
        (space / "many" / f"{number}.txt").touch()
    link(page, "many").click()
    expect(link(page, "0.txt")).to_be_visible()
    scroll = "rows => rows.scrollTo(0, rows.scrollHeight)"
    wait_for(lambda: page.locator(".files .virtual").evaluate(scroll) or link(page, "1199.txt").count())
    assert page.locator(".files-row").count() < 60


@pytest.mark.generation("0.22")
def test_on_a_phone_a_space_is_added_and_its_file_edited(server, phone):
    note = write(server.root / "Documents/Trip/packing list.txt", "Tent\n")
    write(note.parent / "Tickets/train.pdf")
    server.open(phone, "spaces")
    button(phone, "Add a space").tap()
    button(phone.get_by_role("dialog"), "Documents").first.tap()
    button(phone, "Trip").tap()
    expect(button(phone, "Tickets")).to_be_visible()
    screenshot(phone, "spaces-add")
    button(phone, "Add space").tap()
    expect(phone.get_by_role("listitem").filter(has_text="Trip")).to_contain_text("Active")
    expect(phone.get_by_role("button", name="Install")).to_be_visible()
    screenshot(phone, "spaces")

    act(phone, "Trip", "Browse files")
    expect(link(phone, "Tickets")).to_be_visible()
    screenshot(phone, "files-list")
    link(phone, "packing list.txt").tap()
    phone.get_by_role("textbox", name="packing list.txt").fill("Tent\nBoots\n")
    screenshot(phone, "files-editor")
    button(phone, "Save").tap()
    wait_for(lambda: note.read_text() == "Tent\nBoots\n")
    button(phone, "Back").tap()

    server.open(phone, "spaces")
    act(phone, "Trip", "Remove")
    expect(phone.get_by_role("listitem").filter(has_text="Workspace")).to_contain_text("Active")
    assert note.exists()


def test_a_long_table_is_drawn_as_the_reader_scrolls(ui, phone):
    write(ui.workspace / "long.csv", "name,count\n" + "".join(f"row {number},{number}\n" for number in range(700)))
    ui.open(phone, "files")
    link(phone, "long.csv").tap()
    rows = phone.locator(".viewer-table tbody tr")
    expect(rows).to_have_count(50)
    screenshot(phone, "files-long-table")
    button(phone, "Show more").tap()
    for drawn in (100, 200, 400):
        expect(rows).to_have_count(drawn)
        rows.last.scroll_into_view_if_needed()
    expect(rows.last).to_contain_text("row 699")
    expect(button(phone, "Show more")).to_have_count(0)
