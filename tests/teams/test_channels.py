"""Channels, on real profiles behind one gateway."""

import base64
import shutil
import socket
import sqlite3

import pytest

from tests.support import Fail, Gate, Tool, wait_for
from tests.teams.helpers import ask, make_channel, outline, page_of, say, seats, settled, turn_of, words

ONE = pytest.mark.generation("0.22")
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def upload(server, name, data):
    path = server.request("POST", "/api/upload", data, query={"name": name}).json["path"]
    return server.post("/api/attachments", {"path": path, "uploaded": True})["path"]


def own_sessions(server, agent):
    """What an agent's chat list, monitor and dashboard have."""
    listed = [
        [one["id"] for one in server.get(path, agent=agent)["sessions"]] for path in ("/api/sessions", "/api/monitor")
    ]
    return (
        listed,
        server.get("/api/status", agent=agent),
        server.get("/api/dashboard/usage", agent=agent)["totals"]["sessions"],
    )


def board(server, channel):
    """Each agent's own board, as `(agent, kind)`."""
    agents = ("default", "sage", "byte", "luna")
    return {
        (one, task["kind"]) for one in agents for task in server.get("/api/tasks", agent=one, chat=channel)["tasks"]
    }


def test_members_answer_in_order_in_their_own_homes_and_leave_nothing_behind(team, team_server):
    server, model = team_server, team.model
    before = {name: own_sessions(server, name) for name in ("default", "luna", "pip")}
    channel, notes = make_channel(server, "luna", "pip"), upload(server, "notes.txt", b"The code word is okapi.")
    model.script(turn_of("Pip"), "Tested the quokka.")
    model.script("Find facts", Tool("terminal", command="echo wombat"), "Found a quokka.")
    replies = ask(server, channel, "Find facts", attachments=[notes])
    assert outline(replies) == [("luna", "done", "Found a quokka."), ("pip", "done", "Tested the quokka.")]
    assert "wombat" in replies[0]["parts"][0]["result"]

    luna, pip = model.requests[0], model.requests[-1]
    assert "# Luna" in luna.system and "# Pip" not in luna.system
    assert "# Pip" in pip.system and "# Luna" not in pip.system
    assert "Team brief" not in pip.system
    assert "[From the agent Luna, not from the user]\nFound a quokka." in pip.text
    assert "okapi" in luna.text and "okapi" in pip.text and "wombat" in pip.text

    model.script("once more", "Again.")
    assert outline(ask(server, channel, "@Luna, once more")) == [("luna", "done", "Again.")]
    again = model.requests[-1]
    assert again.texts("assistant")[-1].endswith("Found a quokka.")
    assert "[From the agent Pip, not from the user]\nTested the quokka." in "\n".join(again.texts("user"))
    assert again.text.count("Find facts") == 1

    assert [file for file in team.home.glob("**/run.json") if replies[1]["id"][:-2] in file.read_text()] == []
    assert {name: len(seats(team, name, channel)) for name in before} == {"default": 0, "luna": 1, "pip": 1}
    assert {name: own_sessions(server, name) for name in before} == before
    assert [chat["title"] for chat in server.get("/api/sessions", source="channel")["sessions"]] == ["#launch-plan"]
    for name in ("default", "luna"):
        [found] = server.get("/api/sessions", q="quokka", agent=name)["sessions"]
        assert (found["id"], len(found["matches"])) == (channel, 2)

    newest = server.get(f"/api/sessions/{channel}/messages", limit=3)
    older = server.get(f"/api/sessions/{channel}/messages", cursor=newest["next"])
    assert outline(older["messages"] + newest["messages"]) == outline(settled(server, channel))

    def export(kind):
        return server.request("GET", f"/api/sessions/{channel}/export", query={"format": kind})

    assert export("md").text.index("## Luna · ") < export("md").text.index("## Pip · ")
    assert ">P</span>Pip · " in export("html").text
    assert [message.get("speaker") for message in export("json").json["messages"]] == [
        None,
        "luna",
        "pip",
        None,
        "luna",
    ]

    server.delete(f"/api/sessions/{channel}")
    assert server.get("/api/channels") == {"channels": []}
    assert [one["id"] for one in server.get("/api/channels?deleted=1")["channels"]] == [channel]
    server.stop()
    with sqlite3.connect(team.home / "hermes-ui" / "ui.db") as db:
        db.execute("UPDATE chat_marks SET deleted_at = deleted_at - 61")
    db.close()
    server.start()
    wait_for(lambda: server.request("GET", f"/api/sessions/{channel}/messages").status == 404)
    assert seats(team, "luna", channel) + seats(team, "pip", channel) == []
    assert not list(server.root.rglob("notes.txt"))
    server.post("/api/chat/start", {"message": "Anyone?", "session_id": channel}, status=404)


def test_a_round_outlasts_a_failure_an_approval_and_a_restart(team, team_server):
    server, model = team_server, team.model
    channel, folder = make_channel(server, "sage", "byte", "default"), server.root / "doomed"
    folder.mkdir(exist_ok=True)
    model.script(turn_of("Hermes"), "All read.")
    model.script(turn_of("Byte"), "Cleaning. ", Tool("terminal", command=f"rm -rf {folder}"), "Cleaned.")
    model.script("Tidy up", Fail(400, "No such model today."))
    with server.stream() as events:
        say(server, channel, "Tidy up")
        asked = events.until("approval")
    assert asked["asker"] == "byte"
    assert board(server, channel) == {("sage", "failure"), ("byte", "approval"), ("byte", "turn"), ("byte", "tool")}
    assert server.get("/api/chat/state", session_id=channel)["queue"] == []

    server.restart()
    assert page_of(server, channel)["run"]["approvals"][0]["approval_id"] == asked["approval_id"]
    assert folder.exists()
    with server.stream() as events:
        server.post("/api/chat/approve", {**asked, "choice": "once"})
        alert = events.until("alert", kind="done")
    _, sage, byte, hermes = settled(server, channel)
    assert alert["id"] == hermes["id"].replace("-a", "-end")
    assert not folder.exists()
    assert (sage["speaker"], sage["status"]) == ("sage", "failed") and "No such model today" in sage["error"]
    assert [part["kind"] for part in byte["parts"]] == ["text", "tool", "text"]
    assert outline([hermes]) == [("default", "done", "All read.")]
    assert "Tidy up" in model.requests[-1].text and "Cleaned." in model.requests[-1].text
    assert board(server, channel) == {("sage", "failure"), ("byte", "turn"), ("default", "turn")}


@ONE
def test_a_member_whose_own_gateway_is_down_or_who_is_gone_holds_nobody_up(team, team_server):
    home = team.home / "profiles" / "solo"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        home.mkdir()
        try:
            (home / "config.yaml").write_text("gateway:\n  standalone: true\n")
            (home / ".env").write_text(f"API_SERVER_KEY={'k' * 32}\nAPI_SERVER_PORT={closed.getsockname()[1]}\n")
            channel = make_channel(team_server, "luna", "solo", "pip")
            assert [reply["status"] for reply in ask(team_server, channel, "Hello")] == ["done", "failed", "done"]
        finally:
            shutil.rmtree(home)
    assert [reply["speaker"] for reply in ask(team_server, channel, "Again")] == ["luna", "pip"]


def test_stop_ends_the_round_and_the_next_message_starts_another(team, team_server):
    server, gate = team_server, Gate()
    channel = make_channel(server, "luna", "pip", "nova")
    team.model.script(turn_of("Pip"), "Half", gate, " and the rest")
    team.model.script("Begin", "Begun.")
    team.model.script("queued", "Heard.")
    with server.stream() as events:
        first = say(server, channel, "Begin")
        events.until("token", text="Half")
        waiting = say(server, channel, "A queued message")
        server.patch(f"/api/chat/queue/{waiting['stream_id']}", {"text": "A queued message for @nova"})
        # The first speaker's id: on a slow link, that is the one the page still has.
        assert server.post("/api/chat/cancel", {"stream_id": first["stream_id"]}) == {"stopping": True}
    assert outline(settled(server, channel))[1:] == [
        ("luna", "done", "Begun."),
        ("pip", "stopped", "Half"),
        (None, None, "A queued message for @nova"),
        ("nova", "done", "Heard."),
    ]


@ONE
def test_a_paused_round_resumes_with_those_who_have_not_finished(team, team_server):
    server, gate = team_server, Gate()
    channel = make_channel(server, "luna", "pip", "nova")
    team.model.script("Begin", "Begun.")
    team.model.script("Continue", "Going on.")
    team.model.script(turn_of("Nova"), "Last.")
    team.model.script(turn_of("Pip"), "Half", gate)
    first = say(server, channel, "Begin")
    gate.wait()
    server.post("/api/chat/pause", {"stream_id": first["stream_id"]})
    assert settled(server, channel)[-1]["status"] == "paused"
    server.post("/api/chat/resume", {"session_id": channel})
    assert outline(settled(server, channel)[4:]) == [("pip", "done", "Going on."), ("nova", "done", "Last.")]


@ONE
def test_an_edit_branches_and_search_finds_the_old_branch(team, team_server):
    server, channel = team_server, make_channel(team_server, "luna", "pip")
    team.model.script("first try", "An axolotl.")
    team.model.script("Second try", "Seen.")
    ask(server, channel, "@pip first try")
    old = settled(server, channel)[0]["id"]
    replies = ask(server, channel, "Second try", replace=old, attachments=[upload(server, "dot.png", PNG)])
    assert [reply["speaker"] for reply in replies] == ["luna", "pip"]
    assert "axolotl" not in team.model.requests[-1].text
    assert "dot.png" in team.model.requests[-1].prompt.partition(turn_of("Pip"))[2]
    hit = server.get("/api/sessions", q="axolotl")["sessions"][0]["matches"][0]["at"]["message"]
    page = page_of(server, channel, around=hit)
    assert (page["found"], words(page["messages"][-1])) == (hit, "An axolotl.")


def test_a_subtask_reports_to_the_channel(team, team_server):
    server, channel = team_server, make_channel(team_server, "luna", "pip")
    team.model.script("what came of it", "Read.")
    team.model.script("hand off", Tool("delegate_task", goal="count sheep"), "Asked.")
    ask(server, channel, "@luna hand off")

    def outcome():
        return [part["summary"] for part in settled(server, channel)[1]["parts"] if part.get("summary")]

    assert wait_for(outcome) == ["Echo: count sheep"]
    ask(server, channel, "@pip what came of it?")
    assert "Echo: count sheep" in team.model.sent("what came of it?")[-1].text


@ONE
def test_bad_input_is_refused_and_makes_nothing(team, team_server):
    server = team_server
    for members, status in ((["luna"], 400), (["luna", "luna"], 400), (["luna", "nobody"], 404), ("luna", 400)):
        server.post("/api/channels", {"name": "x", "members": members}, status=status)
    for name in ("", " # ", "x" * 61):
        server.post("/api/channels", {"name": name, "members": ["luna", "pip"]}, status=400)
    assert server.get("/api/channels") == {"channels": []}

    channel = make_channel(server, "luna", "pip")
    for fields, cause in (
        ({"message": "@nova hello"}, "Nova is not in this channel"),
        ({"message": "Hello", "agent": "luna"}, "belongs to no one agent"),
        ({"message": "Hello", "model": "scripted-b"}, "its own model"),
    ):
        assert (
            cause in server.post("/api/chat/start", {"session_id": channel, **fields}, status=400)["error"]["message"]
        )
    assert settled(server, channel) == []

    assert server.patch(f"/api/channels/{channel}", {"members": ["nova", "luna"]})["members"] == ["nova", "luna"]
    assert [reply["speaker"] for reply in ask(server, channel, "@nova hello")] == ["nova"]
