"""The shared pieces, without a server."""

import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hermes_ui import runner
from hermes_ui.chat.relay import BATCH_SECONDS, batch_after
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.errors import Stale, Upstream
from hermes_ui.events import KEPT, EventLog
from hermes_ui.hermes import state
from hermes_ui.hermes.compaction import sift
from hermes_ui.hermes.rows import Row
from hermes_ui.store import Database, write_atomic


def test_a_save_goes_through_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "real", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomic(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o640)

    def refuse():
        raise Stale("changed")

    with pytest.raises(Stale):
        write_atomic(link, b"newer", check=refuse)
    assert (target.read_bytes(), len(list(tmp_path.iterdir()))) == (b"new", 2)


def test_migrations_run_once_and_keep_rows(tmp_path):
    steps = ["CREATE TABLE notes (text TEXT)", "ALTER TABLE notes ADD COLUMN seen INTEGER DEFAULT 0"]
    Database(tmp_path / "ui.db", {"notes": steps[:1]}).run("INSERT INTO notes VALUES ('kept')")
    for _ in range(2):
        assert [tuple(row) for row in Database(tmp_path / "ui.db", {"notes": steps}).all("SELECT * FROM notes")] == [
            ("kept", 0)
        ]


def test_a_transaction_can_ask_for_a_service_while_another_is_being_made(tmp_path):
    core, making = Core(Options(tmp_path, {}), {}), threading.Event()

    def querying(core):
        making.set()
        return core.db.all("SELECT 1")

    def in_transaction():
        with core.db.transaction():
            core.spawn(core.use, querying)
            making.wait(0.2)  # with a lock of its own, the other thread would now hold it
            core.use(lambda core: "service")

    thread = core.spawn(in_transaction)
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.parametrize("patience", [60, 0])
def test_queries_share_their_connections_unless_they_wait_too_long(tmp_path, monkeypatch, patience):
    Database(tmp_path / "state.db", {}).close()
    db, connect, opened = state.StateDb(tmp_path / "state.db"), sqlite3.connect, []
    # Queries can only end in groups of this size.
    together = threading.Barrier(state.READERS if patience else 3 * state.READERS, timeout=30)

    def meeting(*args, **options):
        opened.append(connection := connect(*args, **options))
        connection.create_function("meet", 0, together.wait)
        return connection

    monkeypatch.setattr(state, "PATIENCE", patience)
    monkeypatch.setattr(sqlite3, "connect", meeting)
    with ThreadPoolExecutor(3 * state.READERS) as pool:
        assert all(pool.map(db.one, ["SELECT meet()"] * 3 * state.READERS))
    assert len(opened) == together.parties
    for connection in opened:
        connection.close()


def test_a_follower_that_fell_too_far_behind_is_reset():
    log = EventLog()
    follower = log.follow("")
    next(follower)
    for number in range(KEPT + 1):
        log.publish("tick", {"number": number})
    assert [event.type for event in next(follower)] == ["reset"]
    log.publish("tick", {})
    assert [event.type for event in next(follower)] == ["tick"]


def test_a_program_is_stopped_by_its_limit_or_by_cancel():
    sleeper = [sys.executable, "-c", "import time; print('up'); time.sleep(600)"]
    with pytest.raises(Upstream, match="did not finish"):
        runner.run(sleeper, {}, timeout=0.1)
    cancel = threading.Event()
    with pytest.raises(Upstream, match="cancelled"):
        runner.run(sleeper, {}, on_output=lambda text: cancel.set(), cancel=cancel)
    assert runner.run([sys.executable, "-c", "print(input())"], {}, stdin="$(é)").output == "$(é)\n"


def test_a_prompt_stored_only_in_a_compactions_batch_is_no_copy():
    said = [("user", "go"), ("assistant", "a"), ("user", "go"), ("assistant", "b")]
    rows = [Row(number, role, number, text) for number, (role, text) in enumerate(said, 1)]
    rows += [
        Row(5, "user", 10.000001, "go"),
        Row(6, "assistant", 10.000002, "", summary="[CONTEXT COMPACTION]"),
        Row(7, "assistant", 10.000003, "b"),
        Row(8, "user", 10.000004, "go"),
        Row(9, "assistant", 11, "b"),
    ]
    assert set(sift(rows, set(), set()).copies) == {5, 6, 7}


def test_an_undone_turn_is_hidden_and_a_copied_tail_is_not():
    said = [("user", "undone"), ("assistant", "x"), ("user", "kept"), ("assistant", "y")]
    rows = [Row(number, role, number, text) for number, (role, text) in enumerate(said, 1)]
    rows += [
        Row(5, "user", 10, "", "filler", summary="[CONTEXT COMPACTION]"),
        Row(6, "user", 3, "kept"),
        Row(7, "assistant", 4, "y"),
    ]
    assert sift(rows, {1, 2, 3, 4}, set()) == ({5: None, 6: 3, 7: 4}, {1, 2})


@pytest.mark.parametrize(("late", "after"), [(0, 1), (0.4, 1), (0.6, 1.6), (100, 101), (-0.5, 0.5)])
def test_batches_keep_their_beat_unless_one_is_early_or_far_too_late(late, after):
    assert batch_after(7, 7 + late * BATCH_SECONDS) == pytest.approx(7 + after * BATCH_SECONDS)
