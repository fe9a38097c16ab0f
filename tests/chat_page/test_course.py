"""Steering a run and changing a chat's course. Each test checks what the model was really sent."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.chat_page.screen import Chat
from tests.support import Gate, Tool, Usage, screenshot


def history(hermes, prompt):
    return hermes.model.sent(prompt)[-1].texts("user", "assistant")


def test_queue_steer_aside_and_todos_during_one_run(hermes, server, page, phone):
    new, gate = hermes.generation == "0.22", Gate()
    todos = [
        {"id": "1", "content": "Read the brief", "status": "completed"},
        {"id": "2", "content": "Write the plan", "status": "in_progress"},
    ]
    plan = Tool("todo", todos=todos)
    hermes.model.script("Plan it", plan, "Under way.", gate, Tool("terminal", command="true"), "Planned.")
    chat = Chat(server, page)
    chat.send("Plan it")
    expect(chat.last).to_contain_text("Under way.")
    chat.button("1/2 todos").click()
    expect(chat.work.get_by_role("listitem")).to_have_text(["Read the brief", "Write the plan"])
    expect(chat.work.get_by_role("link", name="Tasks")).to_have_attribute("href", "#/tasks")

    queue = page.get_by_role("list", name="Queue").get_by_role("listitem")
    for text in ("First draft", "Unwanted", "Second"):
        chat.enter(text)
    expect(queue).to_have_text(["First draft", "Unwanted", "Second"])
    chat.button("Remove", queue.nth(1)).click()
    chat.button("Edit", queue.first).click()
    page.get_by_role("textbox", name="New text").fill("First")
    page.keyboard.press("Enter")
    expect(queue).to_have_text(["First", "Second"])

    chat.enter("/aside By the way")
    expect(page.get_by_role("log", name="Side question")).to_contain_text("Echo: By the way")
    assert "Plan it" in hermes.model.sent("By the way")[-1].text

    other = Chat(server, phone, f"chat/{chat.id}")
    other.composer.fill("Go left")
    expect(other.work).to_contain_text("Write the plan")
    screenshot(page, "chat-working")
    screenshot(phone, "chat-working")
    other.button("Steer").tap()
    if new:
        expect(chat.last.locator(".chat-steer")).to_contain_text("Go left")
    else:
        expect(other.alert).to_contain_text("needs Hermes 0.22")
        expect(other.composer).to_have_value("Go left")
    gate.release()
    chat.answered("Echo: Second")
    expect(queue).to_have_count(0)
    assert ("Go left" in hermes.model.sent("Plan it")[-1].text) == new
    sent = hermes.model.sent("Second")[-1]
    assert sent.texts("user")[-2:] == ["First", "Second"]
    assert not re.search("Unwanted|First draft|By the way", sent.text)


@pytest.mark.generation("0.19")
def test_pause_then_resume_with_a_note(hermes, server, page):
    hermes.model.script("Count", "One two", Gate(), " three")
    chat = Chat(server, page)
    chat.send("Count")
    expect(chat.last).to_contain_text("One two")
    chat.button("Pause").click()
    chat.answered("Paused")
    page.reload()
    expect(chat.button("Resume")).to_be_visible()
    hermes.model.script("In French", "Trois.")
    chat.turn("In French", "Trois.")
    expect(chat.work).to_have_count(0)
    assert "One two" in hermes.model.sent("In French")[-1].text


@pytest.mark.generation("0.22")
def test_edit_retry_fork_and_switch(hermes, server, page):
    chat = Chat(server, page)
    chat.turn("Alpha")
    chat.turn("Beta")
    chat.button("Edit", chat.messages.nth(2)).click()
    page.get_by_role("textbox", name="New text").fill("Gamma")
    chat.button("Resend").click()
    chat.answered("Echo: Gamma")
    chat.shows("Alpha", "Echo: Alpha", "Gamma", "Echo: Gamma")
    assert history(hermes, "Gamma") == ["Alpha", "Echo: Alpha", "Gamma"]
    expect(chat.log.locator(".chat-branches")).to_have_text("2/2")
    screenshot(page, "chat-branches")

    hermes.model.script("Gamma", "Afresh.")
    chat.button("Answer again", chat.last).click()
    chat.answered("Afresh.")
    expect(chat.log.locator(".chat-branches")).to_have_text("3/3")
    chat.button("Previous branch").click()
    chat.answered("Echo: Gamma")
    chat.button("Previous branch").click()
    chat.shows("Alpha", "Echo: Alpha", "Beta", "Echo: Beta")
    chat.turn("Delta")
    assert history(hermes, "Delta") == ["Alpha", "Echo: Alpha", "Beta", "Echo: Beta", "Delta"]

    chat.button("Fork from here", chat.messages.nth(1)).click()
    chat.shows("Alpha", "Echo: Alpha")
    expect(chat.button("Previous branch")).to_be_enabled()
    chat.turn("Omega")
    assert history(hermes, "Omega") == ["Alpha", "Echo: Alpha", "Omega"]


def test_model_effort_personality_base_prompt_and_context(hermes, server, page):
    server.open(page, "settings/chat")
    page.get_by_role("textbox", name="Base System Prompt").fill("Always mention otters.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()

    chat = Chat(server, page)
    chooser = page.get_by_role("button", name="Model and personality")
    chooser.click()
    picker = page.get_by_role("dialog", name="Model and personality")
    picker.get_by_label("Personality").select_option("pirate")
    screenshot(page, f"chat-picker-{hermes.generation}")
    if hermes.generation == "0.22":
        picker.get_by_label("Reasoning effort").select_option("high")
        picker.get_by_role("searchbox").fill("scriptde-a")
        expect(picker).to_contain_text("Did you mean scripted-a?")
        picker.get_by_role("searchbox").fill("scripted-b")
        picker.get_by_role("button", name="scripted-b").click()
    else:
        expect(picker).to_contain_text("Other models need Hermes 0.22")
        expect(picker.get_by_label("Reasoning effort")).to_be_disabled()
        page.keyboard.press("Escape")
    calls = [step for _ in range(2) for step in (Usage(60_000), Tool("terminal", command="true"))]
    hermes.model.script("Ahoy", *calls, Usage(60_000), "Arr.")
    chat.turn("Ahoy", "Arr.")
    sent = hermes.model.sent("Ahoy")[-1]
    assert "Always mention otters." in sent.system
    assert "pirate" in sent.system.lower()
    assert sent.body["model"] == ("scripted-b" if hermes.generation == "0.22" else "scripted-a")
    expect(chat.last).to_contain_text(sent.body["model"])

    chat.enter("/personality default")
    expect(chooser).not_to_contain_text("pirate")
    chat.turn("Plainly")
    assert "pirate" not in hermes.model.sent("Plainly")[-1].system.lower()

    chat.go("")
    chat.shows()
    chat.turn("Ahoy again", "Arr.")
    assert hermes.model.sent("Ahoy again")[-1].body["model"] == "scripted-a"
    expect(chat.button("Context: 30%")).to_be_visible()


@pytest.mark.generation("0.22")
def test_an_unbacked_claim_is_flagged_and_one_click_asks_for_proof(hermes, server, page):
    hermes.model.script("Save it", "I created the file report.txt in your workspace.")
    chat = Chat(server, page)
    chat.turn("Save it", "No tool ran in this reply.")
    screenshot(page, "chat-unverified")
    chat.button("Ask Hermes to verify").click()
    chat.answered("Echo: You said")
    assert "report.txt" in hermes.model.sent("Use your tools to check")[-1].prompt


def test_subagents_get_cards(hermes, server, page):
    hermes.model.script("Count the otters", "Seven otters.")
    hermes.model.script("Split it", Tool("delegate_task", goal="Count the otters"), "Handed over.")
    chat = Chat(server, page)
    chat.send("Split it")
    chat.log.get_by_role("button", name=re.compile("Subagent.*Count the otters")).click()
    expect(chat.log).to_contain_text("Seven otters.")
    screenshot(page, f"chat-subagent-{hermes.generation}")


@pytest.mark.generation("0.22")
def test_compression_is_marked_and_older_messages_stay(hermes, server, page):
    old = [{"content": text, "active": 0, "compacted": 1} for text in ("Old", "Older")]
    summary = {"role": "assistant", "content": "[CONTEXT COMPACTION] The gist.", "_compressed_summary": 1}
    with hermes.state() as state:
        chat_id = state.session(old, started_at=time.time() - 600)
        state.append(chat_id, [summary], at=time.time() - 300)
        state.append(chat_id, ["New", "Newer"])
    chat = Chat(server, page, f"chat/{chat_id}")
    chat.shows("Old", "Older", "New", "Newer")
    expect(chat.log).to_contain_text(re.compile("Older.*Context compressed.*New"))
