"""The wall clock jumps forwards and back while the server runs."""

import time
from types import SimpleNamespace

import pytest

from hermes_ui.app import FEATURES
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.files import trash
from hermes_ui.sessions import ChatLists
from hermes_ui.sessions.trash import Trash
from tests.chat.helpers import converse, sent, shown
from tests.drills.record import EXTENSION
from tests.drills.stored_home import blank_state
from tests.drills.world import DAY, HOUR, MINUTE, Clock
from tests.support import Gate, Tool, writing_state
from tests.support.access import code_of
from tests.support.client import Client

YEAR = 365 * DAY


def test_what_expires_does_not_outlast_a_jump_and_devices_stay_signed_in(lived_in):
    server = lived_in()
    stranger, [deck] = Client(server.port), (path for path in server.kept["answers"] if "/swipe/" in path)

    def issue():
        """Each function gives whether what was just issued works."""
        link = code_of(server.post("/api/access/links")["url"])
        code = stranger.post("/api/extension/pair", headers=EXTENSION)["code"]
        preview = server.post("/api/previews", {"kind": "html", "code": "Hi", "base": f"{server.url}/"})["url"]
        return lambda: [
            stranger.request("POST", "/api/login", json={"code": link}).status == 200,
            server.request("POST", "/api/browser/pair", json={"code": code}).status == 200,
            stranger.request("GET", preview).status == 200,
        ]

    for jump, works in ((-MINUTE, True), (YEAR, False), (-2 * YEAR, False)):
        issued = issue()
        server.clock.jump(jump)
        assert issued() == [works] * 3, jump
        assert (stranger.request("GET", deck).status == 200) == works
        assert issue()() == [True] * 3, jump
        made = server.post("/api/devices", {"name": f"after {jump}"})["id"]
        devices = server.get("/api/devices")["devices"]
        assert devices[0]["id"] == made
        assert abs(next(one for one in devices if one["current"])["last_seen"] - server.clock.now()) < HOUR
        stranger.get("/api/settings", headers={"Cookie": server.kept["secrets"]["cookie"]})


@pytest.mark.generation("0.19")
def test_a_turn_and_its_approval_go_on_through_jumps_and_turns_keep_their_order(hermes, server, make_server, tmp_path):
    server.stop()
    clock, doomed, gate = Clock(tmp_path), tmp_path / "doomed", Gate()
    server = make_server(hermes, **clock.options)
    doomed.mkdir()
    hermes.model.script("clean", Tool("terminal", command=f"rm -rf {doomed}"), "Gone", gate)
    chat = converse(server, "first")
    with hermes.state() as state:  # Hermes's clock has gone back since
        state.db.execute("UPDATE messages SET timestamp = timestamp + ? WHERE session_id = ?", (YEAR, chat))
    stream = server.send("clean", session_id=chat)
    card = {"approval_id": stream.until("approval")["approval_id"]}
    server.post("/api/chat/start", {"message": "second", "session_id": chat})

    clock.jump(YEAR)
    server.post("/api/chat/approve", {**card, "stream_id": stream.stream_id, "choice": "once"})
    gate.wait()
    clock.jump(-2 * YEAR)
    last = server.send("third", session_id=chat)
    gate.release()
    assert 0 < stream.finish().reply["stats"]["seconds"] < HOUR
    last.finish()
    assert not doomed.exists()
    said = ["first", "Echo: first", "clean", "terminal|Gone", "second", "Echo: second", "third", "Echo: third"]
    assert shown(server, chat) == said
    assert [text for text in sent(hermes, "third") if text in said[::2]] == said[::2]


@pytest.fixture
def jump(monkeypatch):
    """`jump(seconds)` sets this process's wall clock; with `really=True` the time has passed."""
    real, steady, ahead = time.time, time.monotonic, {"wall": 0, "steady": 0}
    monkeypatch.setattr(time, "time", lambda: real() + ahead["wall"])
    monkeypatch.setattr(time, "monotonic", lambda: steady() + ahead["steady"])

    def move(seconds, really=False):
        ahead["wall"] += seconds
        ahead["steady"] += seconds * really

    return move


@pytest.fixture
def core(tmp_path):
    """Nothing runs in its background, so the test says when to look at the trash."""
    core = Core(Options(tmp_path / "home", {"HOME": str(tmp_path)}), FEATURES)
    core.spawn = lambda work, *arguments: None
    return core


def test_files_stay_in_the_trash_until_the_server_has_run_for_thirty_days(core, jump, tmp_path):
    def delete(name):
        (file := tmp_path / "hermes-workspace" / name).parent.mkdir(exist_ok=True)
        file.touch()
        trash.delete(SimpleNamespace(arg=lambda name: str(file)), core)

    def left_after_running(days):
        started = trash.Ages(core)
        started.purge()
        jump(days * DAY, really=True)
        started.purge()
        return [item["name"] for item in trash.index(None, core)["items"]]

    delete("before")
    jump(YEAR, really=True)  # as it looks to a server that starts with its clock far ahead
    assert left_after_running(2) == ["before"]
    jump(-2 * YEAR)
    delete("while behind")
    jump(YEAR)
    assert left_after_running(27) == ["while behind", "before"]
    assert left_after_running(2) == ["while behind"]
    assert left_after_running(2) == []


@pytest.mark.parametrize(
    ("before", "after", "speaks"),
    [(0, YEAR, False), (-YEAR, 0, False), (0, -YEAR, False), (-YEAR, 0, True), (0, -YEAR, True)],
)
def test_a_deleted_chat_goes_after_a_real_minute_unless_somebody_speaks_in_it(
    core, jump, monkeypatch, before, after, speaks
):
    removed = []
    monkeypatch.setattr("hermes_ui.sessions.trash.delete_sessions", lambda profile, sessions: removed.extend(sessions))
    (core.options.home / "state.db").write_bytes(blank_state())
    with writing_state(core.options.home) as state:
        chat = state.session(["Hi", "Hello"])
    chats, bin = core.use(ChatLists).of(core.hermes.default), core.use(Trash)
    jump(before)
    bin.delete(chats, chats.find_all([chat]))
    jump(after + 1)
    if speaks:
        with writing_state(core.options.home) as state:
            state.append(chat, ["One more thing"])
    for look in range(6):
        bin._sweep_agent("default", [chat])
        assert look > 3 or not removed
        jump(15, really=True)
    assert (removed, chats.marks.deleted_at(chat)) == ([] if speaks else [chat], None)
