"""The list is kept up change by change, and must always be what a fresh one would be."""

import random

import pytest

from hermes_ui.app import FEATURES
from hermes_ui.chat import Chats
from hermes_ui.chat.types import Branch, Chat
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.hermes import session_index
from hermes_ui.sessions import ChatList, ChatLists, View
from tests.support import wait_for

pytestmark = pytest.mark.generation("0.22")
VIEWS = [View(), View(None, pinned_first=True), View(True), View(folder="a"), View(source="web")]


def told(chats):
    snapshot = chats.snapshot()

    def plain(entry):
        return entry._replace(sessions=set(entry.sessions))

    return (
        {session: plain(entry) for session, entry in snapshot.by_session.items()},
        [list(map(plain, snapshot.view(view))) for view in VIEWS],
        (snapshot.folders, snapshot.sources, snapshot.titles()),
        chats.index.newest(lambda key, source: True, 1000),
    )


def test_after_any_change_the_list_equals_a_fresh_one(offline, monkeypatch):
    monkeypatch.setattr(session_index, "RESCAN_SHARE", 1e-9)  # It reads every session only when told to.
    core, chance = Core(Options(offline.home, {}), FEATURES), random.Random(5)
    profile, store = core.hermes.default, core.use(Chats).store
    kept, stored, own, unborn = core.use(ChatLists).of(profile), [offline.add_session("Hi", id="s")], [], []
    for step in range(1, 250):
        key, some, mine = f"s{step}", chance.choice(stored), chance.choice(own or [None])
        with offline.state() as state:
            action = chance.randrange(9)
            if action == 0:
                key = unborn.pop() if unborn else key
                stored.append(state.session(["Hi"], id=key, started_at=step, title=chance.choice([None, key])))
            elif action == 1:
                state.append(some, ["More"], at=step)
            elif action == 2:
                state.db.execute("UPDATE sessions SET end_reason = 'compression' WHERE id = ?", (some,))
                stored.append(state.session(["On"], id=key, started_at=step, parent_session_id=some))
                kept.index.rescan_soon()
            elif action == 3:
                state.db.execute("DELETE FROM messages WHERE session_id = ?", (some,))
                kept.index.rescan_soon()
        if action == 4:
            own.append(Chat("default", key, key, last_active=step))
            store.save(own[-1])
            unborn.append(key)
        elif action == 5 and mine:
            if chance.random() < 0.5:
                store.save(Chat("default", key, key, aside_of=mine.id))
            else:
                store.add_branch(mine, Branch(key), [], [])
            unborn.append(key)
        elif action == 6 and mine:
            own.remove(mine)
            store.remove(mine)
        elif action > 6:
            name, value = chance.choice(
                [("folder", "a"), ("pinned", 1), ("archived", 1), ("title", key), ("deleted_at", 1)]
            )
            kept.marks.set(
                [chance.choice([some, mine.id if mine else some])],
                **{name: chance.choice([value, 0 if name == "pinned" else None])},
            )
        assert told(kept) == told(ChatList(core, profile)), (step, action)


def test_a_large_list_learns_of_a_new_title_without_waiting_for_it(offline, monkeypatch):
    monkeypatch.setattr(session_index, "LARGE", 0)
    core = Core(Options(offline.home, {}), FEATURES)
    offline.add_session("Hi", id="one", title="Old")
    chats = core.use(ChatLists).of(core.hermes.default)
    for title in ("Old", "New", "Newer"):
        with offline.state() as state:
            state.db.execute("UPDATE sessions SET title = ?", (title,))
        wait_for(lambda title=title: chats.find("one").title == title)
