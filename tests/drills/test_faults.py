"""One fault at the worst moment: a full disk, an unreadable state.db, a lost answer, a cut reply."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.chat.helpers import converse, idle, read_until, sent, shown, words
from tests.support import Fail, Gate, Tool, wait_for


def apart(hermes, make_server, tmp_path):
    """A server with a home of its own, so that its view of Hermes can break while Hermes goes on."""
    home = tmp_path / ".hermes"
    home.mkdir()
    (home / ".env").write_text((hermes.home / ".env").read_text())
    (home / "state.db").symlink_to(hermes.home / "state.db")
    return make_server(home)


def point(link, target):
    link.with_name("link").symlink_to(target)
    link.with_name("link").replace(link)


def phase(stream, name):
    while (stream.until("status")["status"] or {}).get("phase") != name:
        pass
    return stream.seen[-1]["status"]["detail"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It limits another process's files, as only Linux can.")
@pytest.mark.generation("0.19")
def test_a_full_disk_delays_the_chat_and_loses_nothing(hermes, server):
    gate = Gate()
    hermes.model.script("story", "Once upon", gate, " a time.")
    stream = server.send("story")
    read_until(stream, "Once upon")
    server.post("/api/chat/start", {"message": "queued", "session_id": stream.session_id})
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    server.allow_tracebacks = True  # its log cannot be written either

    refused = server.post("/api/chat/start", {"message": "refused", "session_id": stream.session_id}, status=503)
    assert "disk" in refused["error"]["message"]
    server.post("/api/chat/steer", {"stream_id": stream.stream_id, "text": "refused"}, status=503)
    gate.release()
    assert "cannot be saved" in phase(stream, "retrying")
    assert shown(server, stream.session_id) == ["story", "Once upon a time."]

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    assert stream.finish().types[-1] == "done"
    idle(server, stream.session_id)
    server.restart()
    assert shown(server, stream.session_id) == ["story", "Once upon a time.", "queued", "Echo: queued"]


@pytest.mark.generation("0.19")
def test_a_turn_that_ends_while_state_db_is_unreadable_is_not_doubled(hermes, make_server, tmp_path):
    server = apart(hermes, make_server, tmp_path)
    gate = Gate()
    hermes.model.script("story", "Once upon", gate, " a time.")
    stream = server.send("story")
    read_until(stream, "Once upon")
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    point(server.home / "state.db", tmp_path / "damaged")
    gate.release()
    assert "state.db" in phase(stream, "retrying")
    point(server.home / "state.db", hermes.home / "state.db")
    assert stream.finish().types[-1] == "done"
    assert shown(server, stream.session_id) == ["story", "Once upon a time."]


@pytest.mark.generation("0.19")
def test_a_message_that_waits_for_the_gateway_does_not_take_the_place_of_another(hermes, make_server, tmp_path):
    server = apart(hermes, make_server, tmp_path)
    gate, env = Gate(), server.home / ".env"
    hermes.model.script("first", "One", gate)
    stream = server.send("first")
    read_until(stream, "One")
    waiting = server.send("waiting", session_id=stream.session_id)
    working = env.read_text()
    env.write_text(working.replace(f"PORT={hermes.port}", f"PORT={server.env['API_SERVER_PORT']}"))
    gate.release()
    phase(waiting, "reconnecting")
    with hermes.state() as state:
        for role, text in (("user", "in the CLI"), ("assistant", "Two")):
            insert = "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, ?, ?, strftime('%s'))"
            state.db.execute(insert, (stream.session_id, role, text))
    env.write_text(working)
    waiting.finish()
    assert shown(server, stream.session_id) == ["first", "One", "in the CLI", "Two", "waiting", "Echo: waiting"]
    assert sent(hermes, "waiting") == ["first", "One", "in the CLI", "Two", "waiting"]


def test_a_run_whose_id_was_never_saved_is_not_repeated_or_overtaken(hermes, server):
    gate = Gate()
    hermes.model.script("story", gate, Tool("terminal", command="echo hi"), "The end.")
    stream = server.send("story")
    gate.wait()
    server.post("/api/chat/start", {"message": "queued", "session_id": stream.session_id})
    server.kill()
    with closing(sqlite3.connect(server.home / "hermes-ui" / "ui.db")) as db, db:
        db.execute("UPDATE turns SET run_id = NULL")
    server.start()
    assert shown(server, stream.session_id) == ["story", ""]
    if hermes.generation == "0.19":  # which cannot be reached without the id
        server.post("/api/chat/cancel", {"stream_id": stream.stream_id})
    gate.release()
    ended = idle(server, stream.session_id)
    assert [words(message) for message in ended] == ["story", "terminal|The end.", "queued", "Echo: queued"]
    assert ended[1]["status"] == "done"
    assert len(hermes.model.sent("story")) == 2


@pytest.mark.generation("0.19")
def test_a_paused_queue_stays_paused_on_another_branch(hermes, server):
    hermes.model.script("story", "Once upon", Gate())
    session_id = converse(server, "first")
    stream = server.send("story", session_id=session_id)
    read_until(stream, "Once upon")
    server.post("/api/chat/start", {"message": "queued", "session_id": session_id})
    server.post("/api/chat/pause", {"stream_id": stream.stream_id})
    reply = stream.finish().reply
    wait_for(lambda: server.get("/api/chat/state", session_id=session_id)["paused"])
    server.post("/api/chat/fork", {"session_id": session_id, "message_id": reply["id"]})
    server.restart()
    state = server.get("/api/chat/state", session_id=session_id)
    assert (state["paused"], [turn["text"] for turn in state["queue"]]) == (True, ["queued"])


def test_a_reply_that_the_provider_cuts_and_hermes_continues_is_one_reply(hermes, server):
    hermes.model.script("story", "Once upon", Fail(500, times=1), "Anew.")
    hermes.model.script("cut off by a network error", " a time.")
    events = server.chat("story")
    assert events.text == "Once upon a time."
    assert shown(server, events.session_id) == ["story", "Once upon a time."]
    assert server.post("/api/session/health", {"session_id": events.session_id})["repaired"] == []


@pytest.mark.generation("0.22")
def test_a_steer_sent_before_the_first_model_call_does_not_land_in_an_earlier_turn(hermes, server):
    hermes.model.script("earlier", Tool("terminal", command="true"), "Done.")
    hermes.model.script("drive", Tool("terminal", command="sleep 1"), "Turned.")
    session_id = converse(server, "earlier")
    started = server.post("/api/chat/start", {"message": "drive", "session_id": session_id})
    server.post("/api/chat/steer", {"stream_id": started["stream_id"], "text": "go left"})
    idle(server, session_id)
    texts = ["\n".join(request.texts("user", "assistant", "tool")) for request in hermes.model.requests]
    steered = [text for text in texts if "go left" in text]
    assert steered and all(text.index("go left") > text.rindex("drive") for text in steered)
