"""The chat list: what is in it, in which order, and how it follows Hermes."""

import os
import time

import pytest

from tests.sessions.helpers import listed
from tests.support import Gate, Tool, wait_for

ONE = pytest.mark.generation("0.22")


def test_one_row_for_each_chat_newest_activity_first(offline, make_server):
    with offline.state() as state:
        state.session(["Old question", "Yes"], id="old", started_at=100, source="telegram")
        state.session(["Long chat", "Ok"], id="root", started_at=50, end_reason="compression", title="Rotated")
        state.session(["More", "Ok"], id="tip", started_at=400, parent_session_id="root", title="Rotated #2")
        fork = {"_branched_from": "root"}
        state.session(["Fork", "Ok"], id="fork", started_at=300, parent_session_id="root", model_config=fork)
        state.session(["Sub"], id="sub", started_at=500, source="subagent", parent_session_id="old")
        state.session(["Sub"], id="delegate", started_at=500, model_config={"_delegate_from": "old"})
        state.session([], id="empty", started_at=600)
        state.session(["Shelved"], id="shelved", started_at=700, archived=1)
        state.session(["Damaged"], id="damaged", started_at=10, model_config="{not json")
        state.append("damaged", ["From the future"], at=5e246)
        hint = '[IMPORTANT: You are running as a scheduled cron job. Say "[SILENT]" or nothing.]\n\n'
        state.session([hint + "Check   the\nbackups " + "word " * 30], id="job", started_at=200, source="cron")
    server = make_server(offline)

    page = server.get("/api/sessions")
    assert [(chat["id"], chat["title"]) for chat in page["sessions"]] == [
        ("root", "Rotated"),
        ("fork", "Fork"),
        ("job", "Check the backups word word word word word word word word…"),
        ("old", "Old question"),
        ("damaged", "Damaged"),
    ]
    assert (page["total"], page["next"], page["sources"]) == (5, None, ["cli", "cron", "telegram"])
    assert server.get("/api/sessions/tip")["id"] == "root"
    assert listed(server, archived=1) == ["shelved"]
    assert listed(server, source="cron") == ["job"]
    assert server.get("/api/sessions/job/messages")["messages"][0]["parts"][0]["text"].startswith("Check   the")
    assert server.get("/api/sessions/sub", status=404)["error"]["code"] == "unknown_chat"


@ONE
def test_a_title_that_is_only_hermes_stand_in_gives_way_to_what_was_typed(offline, make_server):
    server = make_server(offline)
    chat = server.post("/api/chat/start", {"message": "Which way up"})["session_id"]
    offline.add_session("Which way up [Attached file: /a]", id=chat, title="Which way up [Att…", title_source="derived")
    assert server.get(f"/api/sessions/{chat}")["title"] == "Which way up"


@ONE
def test_paging_gives_each_chat_once_while_the_list_moves(offline, make_server):
    with offline.state() as state:
        ids = [state.session(["Hi"], id=f"c{n:03}", started_at=1000 + n // 10) for n in range(230)]
        state.session(["Hidden by Hermes"], hidden=1)
    server = make_server(offline)
    seen, cursor = [], ""
    while cursor is not None:
        page = server.get("/api/sessions", limit=25, cursor=cursor)
        seen += [chat["id"] for chat in page["sessions"]]
        cursor = page["next"]
        newest = offline.add_session("Arrived meanwhile")
        assert listed(server, limit=1) == [newest]
    assert seen == ids[::-1]
    assert listed(server, offset=238, limit=5) == ["c001", "c000"]
    for bad in ({"cursor": "x"}, {"cursor": "7"}, {"cursor": '["a"]'}, {"limit": 0}, {"limit": 1001}, {"q": "x" * 201}):
        assert "error" in server.get("/api/sessions", status=400, **bad)


@ONE
def test_changes_in_hermes_are_announced(offline, make_server):
    first, second = offline.add_session("First"), offline.add_session("Second")
    server = make_server(offline)

    def after(sql, *values):
        with server.stream() as events:
            listed(server)
            with offline.state() as state:
                state.db.execute(sql, values)
            events.until("changed", topic="sessions")
        return [chat["title"] for chat in server.get("/api/sessions")["sessions"]]

    insert = "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, 'assistant', 'Hi', ?)"
    assert after(insert, first, time.time() + 5) == ["First", "Second"]
    assert after("UPDATE sessions SET title = 'Named' WHERE id = ?", second) == ["First", "Named"]
    assert after("DELETE FROM sessions WHERE id = ?", first) == ["Named"]


@ONE
@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="counts descriptors in /proc")
def test_a_thousand_fetches_leak_no_descriptor(offline, make_server):
    offline.add_session("Hi", "Hello")
    server = make_server(offline)
    connection = server.connect()

    def descriptors_after(fetches):
        for _ in range(fetches):
            connection.request("GET", "/api/sessions")
            assert b'"Hi"' in connection.getresponse().read()
        return len(os.listdir(f"/proc/{server.process.pid}/fd"))

    before = descriptors_after(20)
    assert descriptors_after(1000) <= before + 2
    connection.close()


def test_a_chat_that_hermes_never_got_is_listed_and_found(make_hermes, make_server):
    server = make_server(make_hermes(start=False))
    assert server.get("/api/sessions")["sessions"] == []
    chat = server.post("/api/chat/start", {"message": "Remember the zebra"})["session_id"]
    assert [(one["id"], one["title"], one["source"]) for one in server.get("/api/sessions")["sessions"]] == [
        (chat, "Remember the zebra", "web")
    ]
    assert listed(server, q="zebra") == [chat]


def test_marks_follow_a_run_and_its_branches_fold(hermes, server):
    gate = Gate()
    hermes.model.script("tidy up", Tool("terminal", command=f"rm -rf {hermes.root}/nothing"), "Nearly", gate, " done")
    others = {*listed(server, limit=1000)}
    run = server.send("tidy up")

    def marks():
        chat = server.get(f"/api/sessions/{run.session_id}")
        return {mark for mark in ("streaming", "needs_you", "unread") if chat[mark]}

    approval = run.until("approval")
    assert marks() == {"streaming", "needs_you"}
    server.post(
        "/api/chat/approve", {"stream_id": run.stream_id, "approval_id": approval["approval_id"], "choice": "deny"}
    )
    gate.wait()
    wait_for(lambda: marks() == {"streaming"})
    gate.release()
    run.finish()
    assert marks() == {"unread"}
    server.patch(f"/api/sessions/{run.session_id}", {"unread": False})
    assert marks() == set()

    prompt = server.get(f"/api/sessions/{run.session_id}/messages")["messages"][0]["id"]
    server.chat("okapi instead", session_id=run.session_id, replace=prompt)
    aside = server.post("/api/chat/aside", {"session_id": run.session_id, "message": "what is a quokka"})
    server.stream("/api/chat/stream", stream_id=aside["stream_id"]).finish()
    assert [chat for chat in listed(server, limit=1000) if chat not in others] == [run.session_id]
    for word, opens in (("okapi", run.session_id), ("quokka", aside["session_id"])):
        (found,) = server.get("/api/sessions", q=word)["sessions"]
        assert (found["id"], found["matches"][0]["session_id"]) == (run.session_id, opens)


@ONE
def test_agents_do_not_share_chats_or_marks(offline, make_server):
    chat = offline.add_session("Mine")
    (offline.home / "profiles/luna").mkdir(parents=True)
    (offline.home / "profiles/luna/SOUL.md").touch()
    server = make_server(offline)
    server.patch(f"/api/sessions/{chat}", {"folder": "Work"})
    page = server.get("/api/sessions", agent="luna")
    assert (page["sessions"], page["folders"], listed(server, q="Mine", agent="luna")) == ([], [], [])
    server.delete(f"/api/sessions/{chat}", agent="luna", status=404)
    assert listed(server) == [chat]
