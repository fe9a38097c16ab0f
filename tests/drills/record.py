"""`python -m tests.drills.record N` uses every feature that stores something, and keeps the home as format N.

Run it once for each release that adds a migration, at that release's commit. A kept home is never recorded again.
"""

import json
import os
import re
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlencode

from hermes_ui.demo.samples.plugin import preinstall
from hermes_ui.demo.samples.swipe import add_tools
from tests.chat.helpers import converse, idle, messages, read_until
from tests.drills.stored_home import ROOT, STORED, tables, unpack
from tests.support import Fail, Gate, Think, Tool, wait_for
from tests.support.client import Client
from tests.support.hermes import Hermes
from tests.support.jobs import finished
from tests.support.server import Server
from tests.support.shared_browser import tool_of

WORDS = "季度 résumé 🙂"
PASSWORD = "correct horse stäple"
EXTENSION = {"Origin": "chrome-extension://" + "a" * 32, "Sec-Fetch-Site": "none"}
FILES = (
    "hermes-workspace/**/*",
    "Проект/**/*",
    "outside é.txt",
    ".openclaw/*",
    "hermes-home/memories/*.md",
    "hermes-home/profiles/*/SOUL.md",
    *(f"hermes-home/hermes-ui/{name}/**/*" for name in ("trash", "skill-trash", "media", "attachments")),
)
STATE = {
    "sessions": "id source model parent_session_id started_at ended_at end_reason message_count title",
    "messages": "id session_id role content tool_call_id tool_calls tool_name timestamp reasoning active display_kind",
}


class User:
    """Each method uses some features, and notes in `views` the routes that show what was stored."""

    def __init__(self, hermes, server):
        self.hermes, self.server, self.script = hermes, server, hermes.model.script
        self.views, self.secrets = [], {}

    def view(self, path, /, **query):
        self.views.append(f"{path}?{urlencode(query, safe='/')}" if query else path)

    def view_chat(self, chat):
        self.view(f"/api/sessions/{chat}/messages")
        self.view("/api/chat/state", session_id=chat)

    def files(self):
        server, project = self.server, self.server.root / "Проект"
        server.post("/api/spaces", {"path": str(project), "name": WORDS})
        (project / "старый.txt").write_text(WORDS)
        server.delete("/api/files", path=project / "старый.txt")
        (outside := server.root / "outside é.txt").write_text(WORDS)
        server.post("/api/files/allow", {"path": str(outside)})
        self.view("/api/spaces")
        self.view("/api/files/trash")
        self.view("/api/files/window", path=outside)

    def library(self):
        server = self.server
        for before, after in (("", WORDS), (WORDS, "Пьёт чай")):
            server.patch("/api/memory/memory", {"before": before, "after": after})
        skill = server.post("/api/skills", {"name": "notes", "description": WORDS, "instructions": WORDS})
        server.delete(f"/api/skills/{skill['id']}")
        server.post("/api/mcp", {"name": "notes", "command": "false"})
        server.delete("/api/mcp/notes")
        server.request("GET", "/api/config/text")
        server.post("/api/setup/migrate", {"action": "skip"})
        server.patch("/api/settings", {"base_system_prompt": WORDS, "decks": True, "browser": True})
        for path in ("memory/memory/history", "skill-trash", "settings"):
            self.view(f"/api/{path}")

    def chats(self):
        server = self.server
        upload = server.request("POST", "/api/upload", WORDS, query={"name": f"{WORDS}.txt"}).json["path"]
        server.post("/api/attachments", {"path": upload, "uploaded": True, "text": WORDS})
        self.script("Читай", Think("Думаю"), Tool("terminal", command="echo é"), f"Прочитал {WORDS}")
        choices = {"workspace": str(server.root / "Проект"), "reasoning_effort": "low", "request_id": "r1"}
        chat = server.chat("Читай", attachments=[upload], **choices).session_id
        converse(server, "Zwei ä", session_id=chat)
        server.chat("Zwei ö", session_id=chat, replace=messages(server, chat)[2]["id"])
        aside = server.post("/api/chat/aside", {"session_id": chat, "message": "À part"})
        server.stream("/api/chat/stream", stream_id=aside["stream_id"]).finish()
        server.patch(f"/api/sessions/{chat}", {"title": WORDS, "pinned": True, "folder": "Папка"})
        self.secrets["branched"] = chat

        self.script("Échoue", Fail(400, "Refusé"))
        troubled = server.chat("Échoue").session_id
        self.script("Pausé", "Début", Gate())
        paused = server.send("Pausé", session_id=troubled)
        read_until(paused, "Début")
        server.post("/api/chat/start", {"message": "В очереди", "session_id": troubled})
        server.post("/api/chat/pause", {"stream_id": paused.stream_id})
        paused.finish()
        server.patch(f"/api/sessions/{troubled}", {"archived": True})
        for each in (chat, aside["session_id"], troubled, "old"):
            self.view_chat(each)
        for query in ({}, {"archived": 1}, {"q": "нарвал"}):
            self.view("/api/sessions", **query)

    def teams(self):
        server = self.server
        server.post("/api/agents", {"name": "luna", "role": "Forscherin é", "clone": "default"})
        members = ["default", "luna"]
        team = server.post("/api/teams", {"name": "Équipe 二", "goal": WORDS, "members": members, "manager": "default"})
        server.post("/api/chat/start", {"message": "Привет", "session_id": team["channel"]})
        idle(server, team["channel"])
        self.view("/api/teams")
        self.view("/api/channels")
        self.view_chat(team["channel"])

    def decks(self):
        server = self.server
        (picture := server.workspace / "é.gif").write_text("GIF89a, and no more of a picture")
        token = json.loads((server.home / "hermes-ui/bridge/link.json").read_text())["token"]
        session = self.hermes.add_session("Привет", "Здравствуй", source="telegram")
        arguments = {"title": WORDS, "cards": [{"text": "Zoë"}, {"text": "李", "media": str(picture)}]}
        plugin = Client(server.port, {"Authorization": f"Bearer {token}"})
        body = {"session_id": session, "arguments": arguments}
        made = plugin.post("/api/plugin/tools/swipe_publish", body, agent="default")["result"]
        server.patch(f"/api/decks/{made['deck_id']}", {"card": 1, "verdict": "keep", "note": "Très bien"})
        self.view("/api/decks")
        self.view("/api/swipe/" + made["link"].rpartition("/")[2])
        self.secrets["media"] = f"/api/decks/{made['deck_id']}/media/2"

    def browser(self):
        first, waiting = (Client(self.server.port, EXTENSION).post("/api/extension/pair") for _ in range(2))
        self.server.post("/api/browser/pair", {"code": first["code"]})
        extension = Client(self.server.port, {**EXTENSION, "Authorization": f"Bearer {first['token']}"})

        def poll():
            return extension.post("/api/extension/poll", {"session": "one", "age": 0, "left": 900})

        poll()
        with ThreadPoolExecutor() as pool:
            pool.submit(tool_of(self.server), "type", ref="e1", text=WORDS)
            command = "/api/extension/commands/" + wait_for(lambda: poll().get("command"))
            extension.post(command)
            extension.post(f"{command}/answer", {"error": "Champ fermé"})
        self.secrets.update(extension=first["token"], pairing_code=waiting["code"])
        self.view("/api/browser")

    def containers(self):
        """A stand-in takes Docker's commands, and the gateway is then started as the container would start it."""
        self.hermes.kill()
        slack = {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1", "SLACK_ALLOWED_USERS": "U1"}
        self.server.put("/api/messaging/slack", slack, agent="luna")
        self.server.delete("/api/messaging/slack", agent="luna")
        assert finished(self.server, self.server.post("/api/containers/up"))["state"] == "done"
        self.hermes.start()

    def access(self):
        server = self.server
        self.secrets["token"] = server.post("/api/devices", {"name": WORDS})["token"]
        server.headers["Authorization"] = f"Bearer {self.secrets['token']}"
        server.put("/api/access/password", {"password": PASSWORD})
        cookie = server.request("POST", "/api/login", json={"password": PASSWORD}).headers["Set-Cookie"]
        link = server.post("/api/access/links")["url"]
        self.secrets.update(password=PASSWORD, cookie=cookie.partition(";")[0], link=link.rpartition("/")[2])
        self.view("/api/devices")

    def crash(self):
        self.script("Raconte", "Il était", Gate())
        stream = self.server.send("Raconte")
        read_until(stream, "Il était")
        self.server.kill()
        self.secrets["running"] = stream.session_id


def dump_ui(home):
    with closing(sqlite3.connect(home / "hermes-ui/ui.db")) as db:
        # A dump cannot be read back with a virtual table's own tables in it. Its rows fill them again.
        virtual = [sql + ";" for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql GLOB 'CREATE VIRTUAL*'")]
        inner = re.compile(
            r"""PRAGMA writable|INSERT INTO sqlite_master|(CREATE TABLE|INSERT INTO) ['"]channel_index_"""
        )
        text = "\n".join(virtual + [line for line in db.iterdump() if not inner.match(line)]) + "\n"
    return re.sub(r"X'(2F746D70\w+)'", lambda path: f"CAST('{bytes.fromhex(path[1]).decode()}' AS BLOB)", text)


def dump_state(home):
    lines = []
    with closing(sqlite3.connect(home / "state.db")) as db:
        for table, names in STATE.items():
            for row in db.execute(f"SELECT {', '.join(f'quote({name})' for name in names.split())} FROM {table}"):
                filled = {name: value for name, value in zip(names.split(), row) if value != "NULL"}
                lines.append(f"INSERT INTO {table} ({', '.join(filled)}) VALUES ({', '.join(filled.values())});\n")
    return "".join(lines)


def begin(stack):
    root = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
    return stack.enter_context(closing(Hermes(root, "0.22")))


def serve(stack, hermes, env, **options):
    env = {**hermes.env, "API_SERVER_PORT": str(hermes.port), **env}
    return stack.enter_context(closing(Server(hermes.home, env, hermes.root / "server.log", **options))).start()


def record(folder, stack):
    hermes = begin(stack)
    root = hermes.root
    for name in ("bin", "Проект", ".openclaw"):
        (root / name).mkdir()
    (root / ".openclaw/openclaw.json").write_text("{}")
    (root / "bin/docker-compose").write_text("#!/bin/sh\n")
    (root / "bin/docker-compose").chmod(0o755)
    old = [{"role": "user", "content": "Нарвал?"}, {"role": "assistant", "content": WORDS}]
    chats = [{"id": "old", "title": "Старый", "last_active_at": 1_700_000_000, "messages": old}]
    (hermes.home / "ui-conversations.json").write_text(json.dumps(chats))
    preinstall(hermes.home)
    add_tools(hermes.home)
    hermes.start()
    user = User(hermes, serve(stack, hermes, {"PATH": f"{root / 'bin'}{os.pathsep}{hermes.env['PATH']}"}))
    for step in ["files", "library", "chats", "teams", "decks", "containers", "browser", "access", "crash"]:
        print(step, flush=True)
        getattr(user, step)()
    empty = [name for name, rows in tables(hermes.home).items() if not rows]
    assert not empty, f"Use the features that fill these tables too: {empty}"

    found = sorted(path for pattern in FILES for path in root.glob(pattern) if path.is_file())
    files = {str(path.relative_to(root)): path.read_text("utf-8") for path in found}
    kept = {"time": time.time(), "secrets": user.secrets, "files": files, "answers": dict.fromkeys(user.views)}
    save(folder / "ui.sql", dump_ui(hermes.home), root)
    save(folder / "state.sql", dump_state(hermes.home), root)
    save(folder / "home.json", json.dumps(kept), root)


def note_answers(folder, stack):
    hermes = begin(stack)
    kept, clock = unpack(folder, hermes)
    server = serve(stack, hermes, **clock.options)
    server.headers["Authorization"] = f"Bearer {kept['secrets']['token']}"
    kept["answers"] = {path: server.get(path) for path in kept["answers"]}
    lines = {
        name: ",\n".join(f"  {json.dumps({key: value}, ensure_ascii=False)[1:-1]}" for key, value in kept[name].items())
        for name in ("secrets", "files", "answers")
    }
    parts = "".join(f',\n "{name}": {{\n{text}\n }}' for name, text in lines.items())
    save(folder / "home.json", f'{{\n "time": {kept["time"]}{parts}\n}}\n', hermes.root)


def save(path, text, root):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace(str(root), ROOT), "utf-8")


if __name__ == "__main__":
    target = STORED / str(int(sys.argv[1]))
    assert not target.exists(), f"{target} is kept already."
    for work in (record, note_answers):
        with ExitStack() as exits:
            work(target, exits)
