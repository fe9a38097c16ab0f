"""A full disk, a read-only home, and a state.db that is locked or absent: the cause is named and nothing is lost."""

import os
import resource
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hermes_ui.app import ROUTER
from tests.chat.helpers import shown
from tests.drills.stored_home import check_answers
from tests.drills.world import launcher

linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can so limit another process.")

NOT_INSTALLED = ("hermes_missing", "gateway_down")
DIE_IN_MID_WRITE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=60)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE sessions SET system_prompt = hex(randomblob(100000))")
os._exit(0)
"""
READS = [
    route.path
    for route in ROUTER.routes
    if route.method == "GET" and "{" not in route.path and not route.path.endswith(("/events", "/stream"))
]


def failed_reads(server):
    """The error of each route that needs no input and fails with a 5xx."""
    with ThreadPoolExecutor(8) as pool:
        replies = dict(zip(READS, pool.map(lambda path: server.request("GET", path), READS)))
    errors = {path: reply.json["error"] for path, reply in replies.items() if reply.status >= 500}
    return {path: error for path, error in errors.items() if error["code"] not in NOT_INSTALLED}


def saves(server):
    """Each writes a file of the user's or of Hermes's: `(method, path, options of the request)`."""
    file = str(server.workspace / "é.gif")
    version = server.request("GET", "/api/files/content", query={"path": file}).headers["ETag"]
    soul = {**server.get("/api/agents/luna/soul"), "text": "Another"}
    return [
        ("PUT", "/api/files/content", {"body": "new", "query": {"path": file}, "headers": {"If-Match": version}}),
        ("POST", "/api/upload", {"body": "new", "query": {"name": "new.txt"}}),
        ("DELETE", "/api/files", {"query": {"path": file}}),
        ("PATCH", "/api/memory/memory", {"json": {"before": "", "after": "New"}}),
        ("PUT", "/api/agents/luna/soul", {"json": soul}),
        ("POST", "/api/attachments", {"json": {"path": file, "text": "Its text"}}),
        ("POST", "/api/containers", {"json": {}}),
    ]


def records(server):
    """Each writes ui.db."""
    chat, deck = server.kept["secrets"]["branched"], server.kept["secrets"]["media"].partition("/media")[0]
    return [
        ("POST", "/api/chat/start", {"json": {"message": "Hi"}}),
        ("POST", "/api/chat/branch", {"json": {"session_id": chat, "branch": chat}}),
        ("PATCH", f"/api/sessions/{chat}", {"json": {"pinned": False}}),
        ("DELETE", f"/api/sessions/{chat}", {}),
        ("PATCH", "/api/settings", {"json": {"base_system_prompt": "New"}}),
        ("POST", "/api/devices", {"json": {"name": "New"}}),
        ("PATCH", deck, {"json": {"card": 2, "verdict": "cut"}}),
        ("DELETE", deck, {}),
        ("PATCH", "/api/spaces/1", {"json": {"name": "New"}}),
    ]


def check_refused(server, requests, status, causes):
    for method, path, options in requests:
        reply = server.request(method, path, **options)
        assert reply.status == status and any(cause in reply.text for cause in causes), (method, path, reply)
        assert ".tmp" not in reply.text, reply.text


def check_files(server):
    assert {name: (server.root / name).read_text() for name in server.kept["files"]} == server.kept["files"]
    assert not list(server.root.rglob(".hermes-ui-*"))


def check_accepted(server, requests):
    for method, path, options in requests:
        assert (reply := server.request(method, path, **options)).status < 300, (method, path, reply)


@linux
def test_on_a_full_disk_all_can_be_read_and_each_save_is_refused_whole(lived_in):
    server = lived_in()
    writes, before = saves(server), resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    server.allow_tracebacks = True  # its log cannot be written either
    assert failed_reads(server) == {}
    check_refused(server, writes + records(server), 503, ("File too large", "disk"))
    check_files(server)
    check_answers(server, leaving_out="/api/devices")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    check_accepted(server, writes[:2] + records(server)[1:])


def set_writable(root, writable):
    for path in (root, *root.rglob("*")):
        if path.exists():
            mode = path.stat().st_mode
            path.chmod(mode | 0o200 if writable else mode & ~0o222)


@pytest.mark.skipif(sys.platform != "linux" and os.geteuid() == 0, reason="Only on Linux can root be bound.")
def test_a_home_that_turns_read_only_can_be_read_and_stops_the_next_start(lived_in):
    server = lived_in(DRILL_NO_OVERRIDE=1)
    writes = saves(server)
    try:
        set_writable(server.root, False)
        assert failed_reads(server) == {}
        check_refused(server, writes, 403, ("Permission denied", "read-only"))
        server.kill()
        done = server.run("--no-open", "--port", "0")
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert f"{server.home / 'hermes-ui'} is read-only" in done.stderr
    finally:
        set_writable(server.root, True)
    check_files(server)
    check_answers(server.start())


@pytest.mark.skipif(sys.platform != "linux" and os.geteuid() == 0, reason="Only on Linux can root be bound.")
def test_what_is_out_of_reach_is_not_said_to_be_gone(make_server, tmp_path):
    server = make_server(python=launcher(tmp_path), env={"DRILL_NO_OVERRIDE": "1"})
    shut = server.workspace / "shut"
    (shut / "inner").mkdir(parents=True)
    (shut / "notes.md").write_text("Here")
    shut.chmod(0)
    try:
        for route, name in (("files", "inner"), ("files/content", "notes.md")):
            error = server.get(f"/api/{route}?path={shut / name}", status=403)["error"]
            assert "Permission denied" in error["message"]
    finally:
        shut.chmod(0o700)


def test_a_locked_half_written_or_absent_state_db_is_named_and_loses_nothing(lived_in):
    def without_a_log(home):
        """As Hermes keeps it where WAL does not work. A writer then shuts readers out."""
        with closing(sqlite3.connect(home / "state.db")) as db:
            db.execute("PRAGMA journal_mode = DELETE")

    server = lived_in(before=without_a_log, DRILL_IMPATIENT=1)
    chat, path = server.kept["secrets"]["branched"], server.home / "state.db"
    with closing(sqlite3.connect(path, timeout=60)) as hermes:
        hermes.execute("BEGIN EXCLUSIVE")
        failed = failed_reads(server)
        assert "/api/sessions" in failed and not {"/api/settings", "/api/files", "/api/health"} & {*failed}
        assert {error["code"] for error in failed.values()} == {"state_db"}
        assert "locked" in server.get(f"/api/sessions/{chat}/messages", status=503)["error"]["message"]
    check_answers(server)

    subprocess.run([sys.executable, "-c", DIE_IN_MID_WRITE, path], check=True)
    assert "Start the gateway" in server.get(f"/api/sessions/{chat}/messages", status=503)["error"]["message"]
    with closing(sqlite3.connect(path, timeout=60)) as hermes:
        hermes.execute("SELECT 1 FROM sessions")
    check_answers(server)

    path.rename(path.with_name("away"))
    assert failed_reads(server) == {}
    assert shown(server, "old") == ["Нарвал?", "季度 résumé 🙂"]
    server.get(f"/api/sessions/{chat}/messages")
    assert not path.exists(), "The UI made a state.db"
    path.with_name("away").rename(path)
    check_answers(server)
