"""Editing in the browser damages nothing and loses nothing."""

from playwright.sync_api import expect

from tests.support import screenshot, wait_for
from tests.support.browser import button

from .helpers import act, link, open_file, write


def type_at(page, name, key, text):
    page.get_by_role("textbox", name=name).click()
    page.keyboard.press(key)
    page.keyboard.type(text)


def test_a_save_changes_only_what_was_typed(ui, page):
    files = {
        "crlf.txt": (b"\xef\xbb\xbfone\r\ntwo\r\nend", b"\xef\xbb\xbfA\r\nBone\r\ntwo\r\nendZ"),
        "mixed.txt": (b"one\r\ntwo\nthree\r\nfour\rend\n", b"A\r\nBone\r\ntwo\nthree\r\nfour\rend\nZ"),
    }
    for name, (before, after) in files.items():
        file = write(ui.workspace / name, before)
        open_file(ui, page, file)
        expect(page.get_by_role("textbox", name=name)).to_contain_text("two")
        expect(button(page, "Save")).to_be_disabled()
        type_at(page, name, "Control+Home", "A\nB")
        type_at(page, name, "Control+End", "Z")
        page.keyboard.press("Control+s")
        wait_for(lambda file=file, before=before: file.read_bytes() != before)
        assert file.read_bytes() == after

    open_file(ui, page, write(ui.workspace / "latin.txt", b"caf\xe9"))
    expect(page.get_by_text("This file is not UTF-8")).to_be_visible()
    expect(page.get_by_role("textbox", name="latin.txt")).to_have_attribute("contenteditable", "false")
    expect(button(page, "Save")).to_have_count(0)


def test_the_agent_and_the_user_edit_one_file(ui, page):
    file = write(ui.workspace / "plan.py", "first = 1\n")
    write(ui.workspace / "other.txt", "other")
    open_file(ui, page, file)
    editor = page.get_by_role("textbox", name="plan.py")
    expect(editor).to_have_text("first = 1")
    base = "first = 1\nsecond = 2\nthird = 3\n"
    write(file, base)
    expect(editor).to_contain_text("third = 3")

    type_at(page, "plan.py", "Control+Home", "# mine\n")
    link(page, "other.txt").click()
    write(file, base + "agent = 4\n")
    link(page, "plan.py").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    with page.expect_response(lambda response: response.status == 412):
        button(page, "Save").click()
    changes = page.get_by_role("region", name="Changes")
    expect(changes).to_contain_text("+# mine")
    expect(changes).to_contain_text("-agent = 4")
    assert file.read_text() == base + "agent = 4\n"
    screenshot(page, "files-conflict")

    button(page, "Keep both").click()
    act(page, "plan.py", "Rename")
    page.get_by_role("textbox", name="Name", exact=True).fill("final.py")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="final.py")).to_contain_text("# mine")
    final = file.with_name("final.py")
    final.unlink()
    expect(page.get_by_role("alert").filter(has_text="There is no file")).to_be_visible()
    button(page, "Save").click()
    wait_for(final.exists)
    assert final.read_text() == f"# mine\n{base}agent = 4\n"

    for choice, theirs, kept in (("Use theirs", "first", "first"), ("Overwrite with mine", "second", "mine")):
        page.get_by_role("textbox", name="final.py").fill("mine")
        write(final, theirs)
        button(page, choice).click()
        expect(page.get_by_text("Not saved")).to_have_count(0)
        expect(page.get_by_role("textbox", name="final.py")).to_have_text(kept)
        assert final.read_text() == kept


def test_a_new_file_takes_the_keys_and_a_save_leaves_the_caret_where_it_is(ui, page):
    button(ui.open(page, "files"), "New").click()
    page.get_by_role("menuitem", name="New file").click()
    page.get_by_label("Name", exact=True).fill("diary.txt")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="diary.txt")).to_be_focused()

    def save(words):
        page.keyboard.type(words)
        expect(page.locator(".viewer")).to_contain_text("Not saved")
        page.keyboard.press("Control+s")

    save("one ")
    expect(page.locator(".viewer")).not_to_contain_text("Not saved")
    held = []
    page.route(
        "**/api/files/content*",
        lambda route: held.append(route) if route.request.method == "PUT" and not held else route.continue_(),
    )
    save("two ")
    wait_for(lambda: page.evaluate("true") and held)
    save("three")  # While the save before it is under way.
    held[0].continue_()
    expect(page.locator(".viewer")).not_to_contain_text("Not saved")
    assert (ui.workspace / "diary.txt").read_text() == "one two three"


def test_each_kind_of_language_is_coloured(ui, page):
    for name, text, word in [
        ("a.ts", "type A = 1", "type"),
        ("b.yaml", "key: 1", "key"),
        ("c.kt", "fun main() {}", "fun"),
        ("Dockerfile", "FROM scratch", "FROM"),
    ]:
        open_file(ui, page, write(ui.workspace / name, text))
        expect(page.get_by_role("textbox", name=name).locator("span[class]").get_by_text(word)).to_be_visible()
    open_file(ui, page, write(ui.workspace / "d.md", "---\nkey: 1\n---\n# Title"))
    button(page, "Source").click()
    expect(page.get_by_role("textbox", name="d.md").locator("span[class]").get_by_text("key")).to_be_visible()
