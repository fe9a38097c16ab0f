"""Titles, pins, folders, the archive and deleting."""

import uuid

import pytest

from tests.sessions.helpers import listed
from tests.support import Gate, wait_for
from tests.support.restoring import restoring

ONE = pytest.mark.generation("0.22")


def stored_title(hermes, session_id):
    with hermes.state() as state:
        return state.db.execute("SELECT title FROM sessions WHERE id = ?", (session_id,)).fetchone()[0]


def let_undo_expire(server):
    server.stop()
    server.sql("UPDATE chat_marks SET deleted_at = deleted_at - 61")
    server.start()


@ONE
def test_pins_folders_and_the_archive_need_no_gateway_and_survive_a_restart(offline, make_server):
    a, b, c = (offline.add_session(name, started_at=100 + n) for n, name in enumerate("abc"))
    server = make_server(offline)
    server.patch(f"/api/sessions/{a}", {"pinned": True, "title": "  <b>Mine</b>\n"})
    server.patch("/api/sessions", {"ids": [a, b], "folder": "Work"})
    server.patch("/api/sessions", {"ids": [b], "archived": True})
    server.restart()
    assert (listed(server), listed(server, pinned_first=1)) == ([c, a], [a, c])
    assert (listed(server, folder="Work"), listed(server, archived=1)) == ([a], [b])
    assert server.get(f"/api/sessions/{a}")["title"] == "<b>Mine</b>"
    assert server.patch(f"/api/sessions/{a}", {"title": ""})["title"] == "a"

    assert server.patch("/api/folders", {"folder": "Work", "name": "Job"}) == {"changed": 2}
    assert server.get("/api/sessions")["folders"] == ["Job"]
    server.patch("/api/folders", {"folder": "Job", "name": ""})
    assert (server.get("/api/sessions")["folders"], listed(server)) == ([], [c, a])

    server.patch("/api/sessions", {"ids": [c, "nope"], "pinned": True}, status=404)
    server.patch("/api/sessions", {"pinned": True}, status=400)
    server.patch(f"/api/sessions/{c}", {"pinned": True, "title": "x" * 101}, status=400)
    server.patch(f"/api/sessions/{c}", {"pinned": "yes"}, status=400)
    assert not server.get(f"/api/sessions/{c}")["pinned"]


@pytest.fixture
def titling(hermes):
    with restoring(hermes):
        hermes.configure({"auxiliary": {"title_generation": {"enabled": True}}})
        yield


def test_the_model_names_a_chat_and_a_rename_reaches_hermes(hermes, server, titling):
    written, mine = f"Otter care {uuid.uuid4().hex[:6]}", f"Mine {uuid.uuid4().hex[:6]}"
    hermes.model.script("feeding otters", written, side=True)
    chat = server.chat("Tell me about feeding otters").session_id
    wait_for(lambda: server.get(f"/api/sessions/{chat}")["title"] == written == stored_title(hermes, chat))

    assert server.patch(f"/api/sessions/{chat}", {"title": mine})["title"] == mine
    wait_for(
        lambda: stored_title(hermes, chat) == mine and not server.sql("SELECT 1 FROM chat_marks WHERE title != ''")
    )
    twin = hermes.add_session("Another chat")
    server.patch(f"/api/sessions/{twin}", {"title": mine})  # which Hermes refuses, since its titles are unique
    assert set(listed(server, q=mine)) == {chat, twin}

    hermes.api.patch(f"/api/sessions/{chat}", {"title": f"{mine} by the CLI"})
    wait_for(lambda: server.get(f"/api/sessions/{chat}")["title"] == f"{mine} by the CLI")


def test_delete_hides_at_once_can_be_undone_and_then_removes_everything(hermes, server):
    upload = server.request("POST", "/api/upload", b"notes", query={"name": "notes.txt"}).json["path"]
    server.post("/api/attachments", {"path": upload, "uploaded": True})
    chat = server.chat("pangolin one", attachments=[upload]).session_id
    prompt = server.get(f"/api/sessions/{chat}/messages")["messages"][0]["id"]
    server.chat("pangolin two", session_id=chat, replace=prompt)
    aside = server.post("/api/chat/aside", {"session_id": chat, "message": "pangolin three"})
    server.stream("/api/chat/stream", stream_id=aside["stream_id"]).finish()
    undone, continued = hermes.add_session("Keep me", started_at=100), hermes.add_session("Go on", started_at=100)

    server.delete(f"/api/sessions/{chat}")
    server.patch("/api/sessions", {"ids": [undone, continued], "deleted": True})
    assert not {chat, undone, continued} & set(listed(server, limit=1000))
    assert listed(server, q="pangolin") == []
    assert hermes.rows(chat)
    server.patch("/api/sessions", {"ids": [undone], "deleted": False})
    with hermes.state() as state:
        state.append(continued, [{"role": "user", "content": "Typed in the CLI after the delete"}])

    let_undo_expire(server)
    wait_for(lambda: not server.sql("SELECT 1 FROM chat_marks WHERE deleted_at"))
    with hermes.state() as state:
        assert not state.db.execute("SELECT 1 FROM messages WHERE content LIKE '%pangolin%'").fetchall()
    assert server.sql("SELECT 1 FROM chats UNION SELECT 1 FROM turns UNION SELECT 1 FROM branches") == []
    assert not list(server.root.rglob("notes.txt"))
    assert {chat, undone, continued} & set(listed(server, limit=1000)) == {undone, continued}


@ONE
def test_deleting_stops_a_reply_and_a_new_message_brings_the_chat_back(hermes, server):
    gate = Gate()
    hermes.model.script("go on for ever", "Start", gate)
    run = server.send("go on for ever")
    gate.wait()
    server.delete(f"/api/sessions/{run.session_id}")
    assert run.finish().types[-1] == "cancel"
    server.get(f"/api/sessions/{run.session_id}", status=404)
    server.chat("from another device", session_id=run.session_id)
    assert listed(server, limit=1) == [run.session_id]


@ONE
def test_a_delete_waits_for_the_gateway(offline, make_server):
    chat = offline.add_session("Bye", started_at=100)
    server = make_server(offline)
    server.delete(f"/api/sessions/{chat}")
    let_undo_expire(server)
    assert listed(server) == []
    server.patch(f"/api/sessions/{chat}", {"deleted": False})
    assert listed(server) == [chat]
