"""What is typed outlasts a slip, and stays with the chat or agent that it was meant for."""

import re

from playwright.sync_api import expect

from hermes_ui.demo.samples.starter_team import add_starters
from tests.support import wait_for
from tests.support.browser import button


def test_a_written_form_outlasts_one_escape_and_a_fault_of_the_server(server, page):
    server.open(page, "memory").get_by_role("button", name="Add an entry").click()
    entry = page.get_by_role("textbox", name="Entry")
    entry.fill("A long thought")
    page.route(re.compile("api/memory$"), lambda route: route.fulfill(status=502))
    server.patch("/api/memory/user", {"before": "", "after": "Changed elsewhere"})
    expect(page.get_by_text("The server answered with status 502.")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Not saved.")).to_be_visible()
    expect(entry).to_have_value("A long thought")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page.locator(".toast"), "Copy text").click()
    wait_for(lambda: page.evaluate("navigator.clipboard.readText()") == "A long thought")
    button(page, "Add an entry").click()
    page.keyboard.press("Control+v")
    page.keyboard.press("Control+Enter")
    wait_for(lambda: server.get("/api/memory")["files"][0]["entries"] == ["A long thought"])
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_text("Your changes were discarded")).to_have_count(0)

    server.open(page, "settings/chat").get_by_role("textbox", name="Base System Prompt").fill("Be brief.")
    page.get_by_role("link", name="Appearance").click()
    page.get_by_role("navigation", name="Settings sections").get_by_role("link", name="Chat").click()
    expect(page.get_by_role("textbox", name="Base System Prompt")).to_have_value("Be brief.")


def test_back_a_shortcut_and_a_reload_lose_nothing_that_was_typed(make_hermes, make_server, page):
    hermes = make_hermes(start=False)
    chat = hermes.add_session("Plan it", "Planned.", title="Planning")
    server = make_server(hermes)
    server.open(page, f"chat/{chat}").get_by_role("article").first.hover()
    composer, edit = (page.get_by_role("textbox", name=name, exact=True) for name in ("Message", "New text"))
    button(page, "Edit").click()
    edit.fill("Plan it twice")
    page.keyboard.press("Escape")
    button(page, "Undo").click()
    expect(composer).to_have_value("Plan it twice")
    composer.fill("")
    button(page, "Edit").press("Enter")
    edit.fill("Plan it better")

    page.evaluate("location.hash = '#/agents'")
    button(page, "New agent").click()
    name, warning = page.get_by_label("Name"), page.get_by_role("status").filter(has_text="Not saved.")
    for slip in (lambda: page.evaluate("history.back()"), lambda: page.keyboard.press("Control+Shift+O")):
        name.press("x")
        slip()
        button(warning, "Dismiss").click()
        assert page.evaluate("location.hash") == "#/agents"
    expect(name).to_have_value("xx")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.evaluate("history.back()")
    expect(composer).to_have_value("Plan it better")

    page.evaluate("location.hash = '#/settings/alerts'")
    page.get_by_label("Messaging channel").fill("telegram")
    page.reload()
    expect(page.get_by_label("Messaging channel")).to_have_value("telegram")
    page.get_by_role("link", name="About and updates").click()
    page.get_by_label("Repository").fill("https://example.test/owner/name")
    page.evaluate("history.back()")
    wait_for(lambda: server.get("/api/settings")["repository"] == "https://example.test/owner/name")


def test_undo_acts_on_the_agent_whose_change_it_takes_back(make_hermes, make_server, page):
    hermes = make_hermes(start=False)
    add_starters(hermes.home)
    server = make_server(hermes)
    server.patch("/api/memory/memory", {"before": "", "after": "Only for Hermes"})
    server.open(page, "memory").get_by_role("button", name="Remove entry").click()
    page.get_by_role("button", name="Undo", exact=True).focus()
    page.evaluate("location.hash = '#/memory?agent=luna'")
    expect(page.get_by_role("button", name="Agent: Luna")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Entries")).to_contain_text("Only for Hermes")
    assert server.get("/api/memory")["files"][0]["entries"] == ["Only for Hermes"]
    assert server.get("/api/memory", agent="luna")["files"][0]["entries"] == []


def test_a_side_question_and_an_artifact_stay_with_their_chat(make_hermes, make_server, page):
    hermes = make_hermes(start=False)
    first = hermes.add_session("A table", "```csv\na,b\n1,2\n```", title="First")
    hermes.add_session("Hi", "Hello", title="Second")
    make_server(hermes).open(page, f"chat/{first}")
    chats, question = page.get_by_role("navigation", name="Chats"), page.get_by_role("textbox", name="Ask on the side")

    def visit(title):
        chats.get_by_role("link", name=title).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)

    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("columnheader", name="a")).to_be_visible()
    visit("Second")
    expect(page.get_by_text("No artifacts yet")).to_be_visible()

    page.get_by_role("textbox", name="Message").fill("/aside ")
    page.keyboard.press("Enter")
    question.fill("About the second")
    visit("First")
    expect(question).to_have_value("")
    visit("Second")
    expect(question).to_have_value("About the second")


def test_the_trash_is_emptied_only_after_a_question(server, page):
    server.workspace.mkdir(exist_ok=True)
    (server.workspace / "old.txt").write_text("old")
    server.open(page, "files").get_by_role("button", name="Actions for old.txt").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("button", name="Folder actions").click()
    page.get_by_role("menuitem", name="Trash").click()
    page.get_by_role("button", name="Empty trash").click()
    assert [item["name"] for item in server.get("/api/files/trash")["items"]] == ["old.txt"]
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("The trash is empty")).to_be_visible()


def test_a_phone_shows_why_a_form_was_refused_and_warns_before_back_discards_it(make_hermes, make_server, phone):
    button(make_server(make_hermes(start=False)).open(phone, "skills"), "New skill").tap()
    form = phone.get_by_role("dialog")
    for label, text in {"Instructions": "A long thought", "Description": "Tidy up", "Name": "Not A Name"}.items():
        form.get_by_label(label).fill(text)
    button(form, "Create").tap()
    expect(form.get_by_role("alert")).to_contain_text("cannot be a name")
    expect(form.get_by_role("alert")).to_be_in_viewport(ratio=0.9)

    phone.evaluate("history.back()")
    expect(phone.get_by_text("Not saved.")).to_be_visible()
    expect(form.get_by_label("Instructions")).to_have_value("A long thought")
    phone.wait_for_function("() => history.state?.marker")
    phone.evaluate("history.back()")
    expect(form).to_have_count(0)
    expect(phone.get_by_text("No skills yet")).to_be_visible()

    phone.set_viewport_size({"width": 844, "height": 390})
    screens = phone.get_by_role("complementary", name="Sidebar").get_by_role("navigation", name="Screens")
    assert screens.evaluate("list => list.scrollHeight <= list.clientHeight")
    phone.get_by_role("link", name="Settings").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Settings")


def test_undo_returns_to_what_was_deleted(make_hermes, make_server, page):
    hermes = make_hermes(start=False)
    chat = hermes.add_session("Plan it", "See [the plan](notes/plan.txt).", title="Planning")
    server = make_server(hermes)
    (server.workspace / "notes").mkdir(parents=True)
    (server.workspace / "notes/plan.txt").write_text("Saved")
    server.patch("/api/chat/state", {"session_id": chat, "workspace": str(server.workspace)})
    title, editor = page.get_by_role("heading", level=1), page.get_by_role("textbox", name="plan.txt")

    def delete(name):
        page.get_by_role("link", name=name).hover()
        button(page, f"Actions for {name}").click()
        page.get_by_role("menuitem", name="Delete").click()

    expect(server.open(page, f"chat/{chat}").get_by_role("heading", level=1)).to_have_text("Planning")
    delete("Planning")
    expect(title).to_have_text("New chat")
    expect(button(page, "Undo")).to_be_visible()
    composer = page.get_by_role("textbox", name="Message")
    composer.press("x")
    composer.press("Control+z")  # A field's text goes first.
    expect(composer).to_have_value("")
    composer.press("Control+z")
    expect(title).to_have_text("Planning")

    button(page, "the plan").click()
    expect(editor).to_have_text("Saved")
    editor.fill("Unsaved")
    expect(page.locator(".files-row", has_text="plan.txt")).to_contain_text("Not saved")
    delete("plan.txt")
    expect(editor).to_have_count(0)
    button(page, "Undo").click()
    expect(editor).to_have_text("Unsaved")

    delete("Planning")
    expect(page.get_by_role("navigation", name="Screens").get_by_role("link", name="Chat")).to_have_attribute(
        "href", "#/"
    )
