"""A ui.db that is damaged, from a newer version, or wanted by two servers."""

import os
import random
import sqlite3
import subprocess
from contextlib import closing

from playwright.sync_api import expect

from hermes_ui.app import FEATURES
from hermes_ui.core import migrations_of
from hermes_ui.sessions import channel_index
from hermes_ui.store import Database, set_aside
from hermes_ui.store.repair import repair
from tests.drills.stored_home import STORED, check_answers
from tests.support import screenshot, wait_for
from tests.support.access import PASSWORD, sign_in
from tests.support.client import Client

PAGE = 4096


def overwrite(path, page, data=b"\xff" * PAGE):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(data)


def ruin(path, table):
    """Overwrite the first page of a table, through which all of its rows are found."""
    with closing(sqlite3.connect(path)) as db:
        [(root,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    overwrite(path, root - 1)


def test_damage_inside_the_file_costs_only_the_rows_in_it_and_the_page_says_so(lived_in, page, phone):
    damaged = []

    def damage(home):
        with closing(Database(home / "hermes-ui/ui.db", migrations_of(FEATURES))) as db:
            assert channel_index.catch_up(db, "default", [db.one("SELECT id FROM channels")[0]])
        for table in ("browser_log", "turns_by_chat", "channel_index_data"):
            ruin(home / "hermes-ui/ui.db", table)
        damaged.append((home / "hermes-ui/ui.db").read_bytes())

    server = lived_in(before=damage)
    check_answers(server, leaving_out="/api/browser")
    assert server.get("/api/browser")["log"] == []
    assert server.get("/api/sessions", q="привет", source="channel")["sessions"][0]["matches"]
    [aside] = set_aside(server.home / "hermes-ui/ui.db")
    assert [aside.read_bytes()] == damaged
    assert f"set aside as {aside}. Rows were lost from: browser_log." in server.log

    server.headers["Cookie"] = server.kept["secrets"]["cookie"]
    for device in (phone, page):
        notice = server.open(device).get_by_role("status").filter(has_text="database was damaged")
        expect(notice).to_contain_text(aside.name)
        screenshot(device, "damaged")
    notice.get_by_role("button", name="Dismiss").click()
    expect(notice).to_have_count(0)


def test_losing_the_password_lets_nobody_in(make_server):
    server = make_server()
    server.put("/api/access/password", {"password": PASSWORD})
    path, ruins = server.home / "hermes-ui/ui.db", [b"not a database" * 100, b"nor is this" * 100]
    for count, content in enumerate(ruins, 1):
        server.kill()
        for part in path.parent.glob("ui.db-*"):
            part.unlink()
        path.write_bytes(content)
        assert "ui.db is damaged" in server.run("pair").stderr
        server.start().get("/api/settings", status=401)
        assert [aside.read_bytes() for aside in set_aside(path)] == ruins[:count]
    assert sign_in(server).get("/api/status")["set_aside"] == list(map(str, set_aside(path)))

    for aside in set_aside(path):
        aside.unlink()
    server.restart()
    assert server.get("/api/status")["set_aside"] == []


def test_whichever_page_is_damaged_the_new_file_is_sound_and_has_no_invented_row(tmp_path):
    migrations, chance, path = migrations_of(FEATURES), random.Random(1), tmp_path / "ui.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((STORED / "1/ui.sql").read_text("utf-8"))
    with closing(Database(path, migrations)) as db, db.transaction():
        for number in range(300):
            db.run("INSERT INTO allowed_files VALUES (?)", f"{number:0200}")
        files = {row[0] for row in db.all("SELECT path FROM allowed_files")}
    whole, sizes = path.read_bytes(), []
    for page in chance.sample(range(len(whole) // PAGE), 12):
        path.write_bytes(whole[: page * PAGE + 100] if chance.random() < 0.2 else whole)
        overwrite(path, page, bytes(chance.choices(range(256), k=PAGE)))
        damaged, lost = path.read_bytes(), set()
        repair(path, migrations, lambda db, tables, lost=lost: lost.update(tables))
        assert set_aside(path)[-1].read_bytes() == damaged
        with closing(Database(path, migrations)) as db:
            assert db.one("PRAGMA integrity_check")[0] == "ok" and not db.all("PRAGMA foreign_key_check")
            kept = {row[0] for row in db.all("SELECT path FROM allowed_files")}
        assert kept <= files and (kept < files) == ("allowed_files" in lost), page
        sizes.append(len(kept))
    assert any(270 < size < 300 for size in sizes), "No damage in mid-table left the rows on both sides of it"


def test_a_newer_database_is_refused_with_even_its_unsaved_pages_untouched(make_server):
    server = make_server()
    folder = server.home / "hermes-ui"
    with closing(sqlite3.connect(folder / "ui.db")) as db, db:
        db.execute("INSERT INTO versions VALUES ('a later feature', 1)")
    server.kill()
    before = [(folder / name).read_bytes() for name in ("ui.db", "ui.db-wal")]
    for arguments in (("--no-open", "--port", "0"), ("pair",)):
        done = server.run(*arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "newer Hermes UI" in done.stderr
        assert [(folder / name).read_bytes() for name in ("ui.db", "ui.db-wal")] == before


def test_of_servers_that_start_together_on_one_home_one_serves(make_server, tmp_path):
    server = make_server()
    server.patch("/api/settings", {"base_system_prompt": "kept"})
    server.kill()
    os.symlink(server.home, tmp_path / "link")
    command, pipes = server.command("--no-open", "--port", "0"), {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    homes = (server.home, server.home, tmp_path / "link")
    rivals = [subprocess.Popen(command, env={**server.env, "HERMES_HOME": home}, text=True, **pipes) for home in homes]
    try:
        [address] = filter(None, [rival.stdout.readline() for rival in rivals])
        assert Client(int(address.rpartition(":")[2])).get("/api/settings")["base_system_prompt"] == "kept"
        wait_for(lambda: [rival.poll() for rival in rivals].count(1) == 2)
    finally:
        for rival in rivals:
            rival.kill()
    assert sum("Another Hermes UI already serves" in rival.communicate()[1] for rival in rivals) == 2
