import contextlib
import json
import os
import sqlite3
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from hermes_ui.chat import tool_part
from hermes_ui.hermes.background import GLANCE, may_have_lasting_work
from hermes_ui.hermes.state import StateDb
from hermes_ui.tasks.follow_ups import follow_up
from tests.support import Fail, Gate, Tool, screenshot, tool_rows, wait_for

HOUR = 3600
TODOS = [
    {"id": "1", "content": "Read the notes", "status": "completed"},
    {"id": "2", "content": "Write the draft", "status": "in_progress"},
    {"id": "3", "content": "Send it off", "status": "pending"},
]


def board(server, **filters):
    tasks = server.request("GET", "/api/tasks", query=filters).json["tasks"]
    return {(task["status"], task["kind"], task["title"]) for task in tasks}


def until(path):
    return f"until [ -e {path} ]; do sleep 0.1; done"


def test_a_turn_moves_across_the_board(server, hermes, tmp_path):
    tool, process, child = until(tmp_path / "tool"), until(tmp_path / "process"), Gate()
    hermes.model.script("Look it up", child, "Found it.")
    hermes.model.script(
        "do the work",
        Tool("todo", todos=TODOS),
        Tool("terminal", command=process, background=True),
        Tool("terminal", command=tool),
        Tool("delegate_task", goal="Look it up"),
        "Started. I'll check back when it ends.",
    )
    stream = server.send("do the work")
    chat = {"chat": stream.session_id}
    try:
        running = {
            ("active", "turn", "do the work"),
            ("active", "tool", "terminal"),
            ("active", "process", process),
            ("done", "todo", "Read the notes"),
            ("active", "todo", "Write the draft"),
            ("backlog", "todo", "Send it off"),
        }
        wait_for(lambda: board(server, **chat) == running)
        (tmp_path / "tool").touch()
        wait_for(lambda: ("active", "subagent", "Look it up") in board(server, **chat))
        child.release()
        stream.finish()
        wait_for(lambda: ("done", "subagent", "Look it up") in board(server, **chat))
        assert ("active", "follow_up", "I'll check back when it ends.") in board(server, **chat)
    finally:
        (tmp_path / "tool").touch()
        (tmp_path / "process").touch()
    wait_for(lambda: ("done", "process", process) in board(server, **chat))
    assert board(server, status="backlog", q="WRITE draft", **chat) == {("backlog", "todo", "Write the draft")}
    assert board(server, status="needs_you", **chat) == {("needs_you", "follow_up", "I'll check back when it ends.")}


def test_a_failure_needs_you_until_the_next_message(server, hermes):
    chat = server.chat(hermes.model.script("break", Fail(400, "No such model"))).session_id
    [task] = server.get("/api/tasks", chat=chat)["tasks"]
    assert (task["status"], task["kind"]) == ("needs_you", "failure")
    assert "No such model" in task["detail"]
    assert not next(one for one in server.get("/api/monitor")["sessions"] if one["id"] == chat)["active"]
    server.chat(hermes.model.script("try again", "Fine."), session_id=chat)
    assert board(server, chat=chat) == {("done", "turn", "try again")}


def test_cards_leave_in_time(make_hermes, make_server):
    own, now = make_hermes(start=False), time.time()
    todo = tool_rows("todo", {}, {"todos": TODOS})
    with own.state() as state:
        for hours in (1.9, 2.1):
            state.session([f"done {hours}", "Yes."], started_at=now - hours * HOUR)
        for hours in (11.9, 12.1):
            state.session(["Go", f"Check back later for {hours}"], started_at=now - hours * HOUR)
        # The list is repeated later, which must not bring a long-finished item back.
        chat = state.session(["plan", *todo, "Planned."], started_at=now - 30 * HOUR)
        state.append(chat, ["again", *todo, "The same."], at=now - HOUR)
        state.session(["from the CLI", tool_rows("terminal", {"command": "make"}, "")[0]], started_at=now - 60)
    server = make_server(own)
    assert board(server) == {
        ("done", "turn", "done 1.9"),
        ("needs_you", "follow_up", "Check back later for 11.9"),
        ("done", "turn", "again"),
        ("backlog", "todo", "Write the draft"),
        ("backlog", "todo", "Send it off"),
        ("active", "turn", "from the CLI"),
        ("active", "tool", "terminal"),
    }
    assert board(server, kind="tool") == {("active", "tool", "terminal")}
    server.get("/api/tasks", kind="chore", status=400)


def test_an_old_chat_shows_the_work_that_lasts(make_hermes, make_server):
    own, then = make_hermes(start=False), time.time() - 30 * HOUR

    def listing(content):
        return {"todos": [{"id": "1", "content": content, "status": "pending"}]}

    work = {
        "todo": tool_rows("todo", {}, listing("Listed")),
        "long": [*["More?", "Yes."] * (GLANCE // 2), "List it", *tool_rows("todo", {}, listing("Listed late"))],
        "process": tool_rows("terminal", {"command": "serve"}, {"session_id": "proc_1"}),
        "subagent": tool_rows("delegate_task", {"goal": "Dig"}, {"status": "dispatched", "delegation_id": "d"}),
        "branch": [],
        "plain": tool_rows("terminal", {"command": "ls"}, {"output": ""}),
    }
    with own.state() as state:
        for name, rows in work.items():
            state.session(["Go", *rows, "Done."], id=name, started_at=then)
    with contextlib.closing(sqlite3.connect(own.home / "state.db")) as db, db:
        db.execute(
            """INSERT INTO async_delegations (delegation_id, origin_session, state, dispatched_at, updated_at)
               VALUES ('d', 'subagent', 'running', 0, 0)"""
        )
    (own.home / "processes.json").write_text(json.dumps([{"session_id": "proc_1", "pid": os.getpid()}]))
    server = make_server(own)
    tool = {**tool_part("todo"), "state": "done", "result": json.dumps(listing("Inherited"))}
    prefix = [{"id": "old", "role": "assistant", "parts": [tool], "time": then, "status": "done"}]
    server.sql("INSERT INTO chats VALUES ('default', 'branch', 'branch', '{}', NULL, ?, '')", then)
    server.sql("INSERT INTO branches VALUES ('default', 'branch', 'branch', NULL, NULL, ?, '[]')", json.dumps(prefix))
    assert board(server) == {
        ("backlog", "todo", "Listed"),
        ("backlog", "todo", "Listed late"),
        ("backlog", "todo", "Inherited"),
        ("active", "process", "serve"),
        ("active", "subagent", "Dig"),
    }
    profile = SimpleNamespace(state=StateDb(own.home / "state.db"))
    assert [name for name in work if not may_have_lasting_work(profile, [name])] == ["branch", "plain"]


@pytest.mark.parametrize(
    ("text", "promised"),
    [
        ("It is building. **Check back later.**", True),
        ("Please check back in a few minutes.", True),
        ("I’ll let you know once the upload ends.", True),
        ("We will keep you posted.", True),
        ("Should I check back later?", False),
        ('The page says "check back later".', False),
        ("```\n# check back later\n```", False),
        ("Let me know when you are ready.", False),
        ("I will check the backup.", False),
    ],
)
def test_follow_ups(text, promised):
    assert bool(follow_up(text)) == promised


@pytest.mark.generation("0.22")
def test_the_screen(server, hermes, page, phone, tmp_path):
    (tmp_path / "old").mkdir()
    server.open(page)
    page.get_by_role("textbox", name="Message").fill("/tasks")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Tasks")).to_be_visible()
    prompt = "Clear the <b>old</b> folder"
    hermes.model.script(prompt, Tool("todo", todos=TODOS), Tool("terminal", command=f"rm -rf {tmp_path}/old"), "Gone.")
    server.open(phone, "tasks")
    stream = server.send(prompt)
    for one in (phone, page):
        expect(one.get_by_role("region", name="Needs You")).to_contain_text(f"rm -rf {tmp_path}/old")
        screenshot(one, "tasks")

    page.get_by_role("button", name="Allow once").click()
    stream.finish()
    assert not (tmp_path / "old").exists()
    expect(page.get_by_role("region", name="Done")).to_contain_text(prompt)
    page.get_by_role("combobox", name="Chat", exact=True).select_option(stream.session_id)
    page.get_by_label("Search tasks").fill("send it")
    expect(page.locator(".tasks-card")).to_have_count(1)
    page.locator(".tasks-card a").click()
    expect(page.locator(".chat-found")).to_contain_text("Gone.")
