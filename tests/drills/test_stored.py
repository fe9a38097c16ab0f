"""What each release stored opens whole."""

import sqlite3
from contextlib import closing

import pytest

from tests.chat.helpers import shown
from tests.drills.record import EXTENSION, WORDS
from tests.drills.stored_home import STORED, check_answers, tables
from tests.support import REPO
from tests.support.client import Client

FORMATS = sorted(folder.name for folder in STORED.iterdir())


def schema(home):
    with closing(sqlite3.connect(home / "hermes-ui/ui.db")) as db:
        made = db.execute("SELECT name, sql FROM sqlite_master WHERE name NOT GLOB 'channel_index*'")  # made on use
        return {name: sql and sql.split() for name, sql in made}


@pytest.mark.parametrize("name", FORMATS)
def test_a_released_home_opens_whole(lived_in, make_server, name):
    before = {}
    server = lived_in(name, lambda home: before.update(tables(home)))
    secrets = server.kept["secrets"]
    assert all(before.values())
    check_answers(server)
    after = tables(server.home)
    assert {table for table, rows in before.items() if len(after[table]) < len(rows)} <= {"journal"}
    assert schema(server.home) == schema(make_server().home), "A released migration was edited"
    assert f"| {name} | `" in (REPO / "docs/architecture.md").read_text()

    assert shown(server, secrets["running"]) == ["Raconte", "Il était"]
    chat = secrets["branched"]
    assert shown(server, chat)[2:] == ["Zwei ö", "Echo: Zwei ö"]
    assert server.post("/api/chat/start", {"message": "Читай", "request_id": "r1"})["session_id"] == chat
    server.post("/api/chat/branch", {"session_id": chat, "branch": chat})
    assert shown(server, chat)[2:] == ["Zwei ä", "Echo: Zwei ä"]

    stranger = Client(server.port)
    stranger.get("/api/settings", status=401)
    stranger.get("/api/settings", headers={"Cookie": secrets["cookie"]})
    stranger.post("/api/login", {"password": secrets["password"]})
    stranger.post("/api/login", {"code": secrets["link"]})
    stranger.post("/api/extension/hello", headers={**EXTENSION, "Authorization": f"Bearer {secrets['extension']}"})
    server.post("/api/browser/pair", {"code": secrets["pairing_code"]})

    assert server.request("GET", secrets["media"]).body.startswith(b"GIF89a")
    assert [one["agent"] for one in server.get("/api/containers")["containers"]] == ["default", "luna"]
    assert {step["id"]: step["done"] for step in server.get("/api/setup")["steps"]}["migrate"]
    (server.root / "Проект").mkdir()
    server.post(f"/api/files/trash/{server.get('/api/files/trash')['items'][0]['id']}/restore")
    assert (server.root / "Проект/старый.txt").read_text() == WORDS
    server.post(f"/api/skill-trash/{server.get('/api/skill-trash')['entries'][0]['id']}/restore")
    assert WORDS in (server.home / "skills/notes/SKILL.md").read_text()
