"""A long channel is paged and searched with no more work than a short one. The work is counted in SQLite's steps."""

import pytest

from hermes_ui.app import FEATURES
from hermes_ui.chat import Chats, Turn
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.sessions import ChatLists, View, channel_index
from hermes_ui.sessions.search import search
from hermes_ui.teams import Channels


class Channel:
    def __init__(self, core):
        self.core, self.chats, self.turns = core, core.use(Chats), []
        self.id = core.use(Channels).create("long", ["luna", "pip"]).id

    def add(self, *answers, state="done"):
        with self.core.db.transaction():
            for answer in answers:
                name = f"{self.id}-{len(self.turns)}"
                options = {"attachments": [], "speaker": "luna"}
                turn = Turn(name, "default", self.id, "Go on", len(self.turns), options, None, state, self.id)
                turn.parts = [{"kind": "text", "text": answer}]
                self.chats.store.save(turn)
                self.turns.append(turn)

    def view(self):
        return self.chats.view(self.core.hermes.default, self.id)


@pytest.fixture
def core(tmp_path):
    return Core(Options(tmp_path, {"HOME": str(tmp_path), "PATH": ""}), FEATURES)


def found(core, query):
    results = search(core.use(ChatLists).of(core.hermes.default), core.db, View(), query, 20)
    return {one.entry.id: ["".join(match["snippet"]) for match in one.matches] for one in results}


def steps(core, work):
    work()
    counted = []
    core.db._connection.set_progress_handler(lambda: counted.append(1), 1)
    work()
    core.db._connection.set_progress_handler(None, 1)
    return len(counted)


def test_ten_times_the_turns_are_no_more_work(core):
    channel = Channel(core)

    def costs():
        chat = channel.chats.chat(core.hermes.default, channel.id)
        old = channel.view().page(2 * len(channel.turns) - 50)["next"]
        works = {
            "newest": lambda: channel.view().page(30),
            "old": lambda: channel.view().page(30, old),
            "state": lambda: (channel.view().todos(), channel.view().context(), channel.chats.store.paused(chat)),
            "queue": lambda: channel.chats.store.queue(chat),
            **{
                word: lambda word=word: found(core, word)
                for word in ("quokka", "absent", "zq", "ord", "word", "ordinary")
            },
        }
        return {name: steps(core, work) for name, work in works.items()}

    channel.add("A quokka.", *["Ordinary words."] * 99)
    short = costs()
    channel.add(*["Ordinary words."] * 900)
    assert {name: (short[name], cost) for name, cost in costs().items() if cost > 1.5 * short[name]} == {}


def test_pages_join_up_while_the_channel_grows(core):
    channel = Channel(core)
    channel.add(*map(str, range(10)))
    ids, cursor = [], ""
    while cursor is not None:
        page = channel.view().page(3, cursor)
        ids[:0], cursor = [message["id"] for message in page["messages"]], page["next"]
        channel.add("Later")
    assert ids == [f"{turn.id}-{side}" for turn in channel.turns[:10] for side in "ua"]


@pytest.mark.parametrize("module", ["fts5", "no_such_module"])
def test_search_finds_what_is_there_now(core, monkeypatch, module):
    monkeypatch.setattr(channel_index, "_TABLE", channel_index._TABLE.replace("fts5", module))
    busy, quiet = Channel(core), Channel(core)
    quiet.add("Crème brûlée, internationally: 请看一下 a->b")
    busy.add(*(f"Creme {number}" for number in range(50)))
    assert found(core, "CREME")[busy.id] == ["Creme 49", "Creme 48", "Creme 47"]
    for query in ("creme", "rulee", "nationally", "看一", "下", "->", "a->b", "ly: creme"):
        assert quiet.id in found(core, query), query
    assert found(core, "internationals") == found(core, '" OR *') == {}

    quiet.add("An okapi.", state="running")
    assert found(core, "okapi") == {quiet.id: ["An okapi."]}
    quiet.turns[-1].state, quiet.turns[-1].parts = "done", [{"kind": "text", "text": "An okapi, and a wombat."}]
    quiet.chats.store.settle(quiet.turns[-1])
    assert found(core, "wombat") == {quiet.id: ["An okapi, and a wombat."]}

    channel_index.forget(core.db, quiet.chats.chat(core.hermes.default, quiet.id))
    assert module != "fts5" or not core.db.all("SELECT 1 FROM channel_index WHERE tokens LIKE '%okapi%'")
