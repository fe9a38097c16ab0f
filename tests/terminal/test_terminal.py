"""Terminals over HTTP, with real programs."""

import base64
import os
import re
import signal
from pathlib import Path

import pytest

from tests.support import wait_for
from tests.terminal.helpers import Tty

PLAIN = {"SHELL": "/bin/sh"}


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_shell_is_a_real_terminal_in_the_space(make_server):
    server = make_server(env=PLAIN)
    (server.workspace / "季度 a").mkdir(parents=True)
    tty = Tty(server, workspace=str(server.workspace / "季度 a"))
    tty.type('echo "<$(pwd)|$TERM|$(stty size </dev/tty)>"\n', cols=101, rows=33)
    tty.expect(re.escape(f"<{server.workspace}/季度 a|xterm-256color|33 101>"))
    assert Tty(server, workspace=str(server.workspace / "季度 a")).id == tty.id
    assert [(one["tab"], one["folder_name"]) for one in server.get("/api/terminals")["terminals"]] == [
        (tty.id, "季度 a")
    ]
    tty.type("exit 7\n")
    with server.stream(tty.path + "/output") as stream:
        assert stream.until("exit")["status"] == 7
    assert tty.send("x", tty.seq + 1).json["error"]["code"] == "ended"


def test_ctrl_c_works_though_the_server_ignores_it(make_server):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # as after `serve_lite.py &` in a script
    try:
        tty = Tty(make_server(env=PLAIN))
    finally:
        signal.signal(signal.SIGINT, usual)
    tty.type("sh -c 'echo pid=$$; exec sleep 600'\n")
    pid = tty.expect(r"pid=(\d+)\s")[1]
    tty.type("\x03")
    wait_for(lambda: not alive(pid))


def test_the_password_is_not_in_the_environment(make_server):
    server = make_server(env={**PLAIN, "HERMES_UI_PASSWORD": "correct horse battery", "KEPT": "yes"})
    signed_in = server.request("POST", "/api/login", json={"password": "correct horse battery"})
    server.headers["Cookie"] = signed_in.headers["Set-Cookie"].partition(";")[0]
    tty = Tty(server)
    tty.type("env; echo end=$KEPT\n")
    tty.expect("end=yes")
    assert "horse" not in tty.text


def test_input_is_taken_once_and_in_order(make_server):
    server = make_server(env=PLAIN)
    tty = Tty(server)
    statuses = [tty.send(data, seq).status for data, seq in [("echo a", 1), ("echo a", 1), ("c", 3), ("b", 2)]]
    assert statuses == [200, 200, 409, 200]
    tty.seq = 2
    tty.type("c > out; stty raw -echo; echo ready$?; head -c 180000 > paste; echo done$?\n")
    tty.expect("ready0")
    paste = os.urandom(90_000).hex()
    for start in range(0, len(paste), 60_000):
        tty.type(paste[start : start + 60_000])
    tty.expect("done0")
    assert (server.workspace / "out").read_text() == "abc\n"
    assert (server.workspace / "paste").read_text() == paste


@pytest.mark.parametrize("how", ["close", "stop"])
def test_closing_ends_every_process(make_server, how):
    server = make_server(env=PLAIN)
    tty = Tty(server)
    stubborn = "sh -c 'trap \"\" HUP TERM; echo {}=$$; exec sleep 600'"
    tty.type(f"{stubborn.format('back')} & {stubborn.format('front')}\n")
    pids = [tty.expect(rf"{name}=(\d+)\s")[1] for name in ("back", "front")]
    assert all(map(alive, pids))
    if how == "close":
        server.delete(tty.path)
        server.get(tty.path + "/output", status=404)
    else:
        server.stop()
    wait_for(lambda: not any(map(alive, pids)))


def test_a_viewer_misses_nothing_and_a_new_one_gets_the_end(make_server):
    server = make_server(env=PLAIN)
    tty = Tty(server)
    tty.type("printf '\\033[?1h'; seq 200000; echo end$?\n")
    tty.expect("end0")
    everything = b"".join(base64.b64decode(event["data"]) for event in tty.events)
    assert "".join(f"{n}\r\n" for n in range(1, 200_001)).encode() in everything
    assert not any(event["seen"] or event["reset"] for event in tty.events)

    with server.stream(tty.path + "/output") as stream:
        window = list(stream)
    assert window[0]["reset"] and all(event["seen"] for event in window)
    assert re.match(rb"\x1b\[\?1h1\d{5}\r\n", base64.b64decode(window[0]["data"]))
    assert 0 < tty.offset - window[-1]["offset"] <= (512 - 127) * 1024


def test_a_flood_that_nobody_reads_runs_on_in_bounded_memory(make_server):
    server = make_server(env=PLAIN)
    tty = Tty(server)

    def memory():
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024

    before = memory()
    tty.type("yes 0123456789012345678901234567890123456789 | head -c 5000000; touch finished\n")
    wait_for((server.workspace / "finished").exists)
    assert memory() - before < 3_000_000


def test_the_hermes_and_claude_tabs(make_hermes, make_server, generation, tmp_path):
    hermes = make_hermes(generation, start=False)
    (tmp_path / "hermes").symlink_to(hermes.cli)
    server = make_server(hermes, env={"PATH": tmp_path})
    assert "npm install" in server.post("/api/terminals", {"kind": "claude"}, status=503)["error"]["message"]
    claude = hermes.root / ".local/bin/claude"
    claude.parent.mkdir(parents=True, exist_ok=True)
    claude.write_text('#!/bin/sh\necho "stand-in at $PWD"; read line\n')
    claude.chmod(0o755)
    Tty(server, kind="claude").expect(f"stand-in at {server.workspace}")
    tty = Tty(server, kind="hermes")
    if tty.expect("No thanks|scripted-a")[0] == "No thanks":  # 0.22 first asks whether it may collect metrics
        tty.type("\r")
    tty.expect("scripted-a")


def test_bad_requests_name_the_cause(make_server):
    server = make_server(env=PLAIN)
    assert "kind" in server.post("/api/terminals", {"kind": "zsh"}, status=400)["error"]["message"]
    server.post("/api/terminals", {"kind": "shell", "workspace": str(server.root)}, status=403)
    tty = Tty(server)
    assert [tty.send("", 0).status, tty.send("", 1, cols=9999, rows=1).status] == [400, 400]
    assert tty.send("x" * 70_000, 1).status == 413
    for _ in range(11):
        Tty(server, another=True)
    assert (
        "Close one" in server.post("/api/terminals", {"kind": "shell", "another": True}, status=429)["error"]["message"]
    )


def test_the_rest_runs_without_a_pty_module(make_server, tmp_path):
    for name in ("pty", "termios"):
        (tmp_path / f"{name}.py").write_text(f"raise ImportError('No module named {name}')")
    server = make_server(env={"PYTHONPATH": tmp_path})
    assert server.post("/api/terminals", {"kind": "shell"}, status=503)["error"]["code"] == "no_pty"
    assert server.get("/api/terminals") == {"terminals": []}
    assert server.get("/api/logs", name="ui")["lines"]
