"""`serve_lite.py --demo`, as a newcomer runs it. On a fresh machine this really installs Hermes from PyPI."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hermes_ui.demo import DemoError, install
from tests.docs import readme
from tests.support import CACHE, screenshot
from tests.support.client import Client
from tests.support.machine import installed
from tests.support.server import Server


def test_the_demo_tours_a_real_hermes_and_leaves_nothing_behind(clone, tmp_path, page):
    user, temp = tmp_path / "user", tmp_path / "temp"
    (user / ".hermes").mkdir(parents=True)
    temp.mkdir()
    env = {**os.environ, "HOME": str(user), "TMPDIR": str(temp), "XDG_CACHE_HOME": str(CACHE / "demo")}
    env["HERMES_HOME"] = str(user / ".hermes")
    env["RUSTUP_HOME"] = str(tmp_path / "rustup")  # pip runs `rustc --version`, and rustup then makes its home
    for_hermes = installed("hermes-0.19", "python").resolve()
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), str(for_hermes.parent), env["PATH"]])
    server = Server(user / ".hermes", env, tmp_path / "output.log", program=readme.typed(readme.DEMO), cwd=clone)
    try:
        server.start(timeout=900)
        space = Path(server.get("/api/spaces")["default"])
        assert temp.resolve() in space.parents
        assert server.get("/api/plugin")["state"] == "active"
        (settings,) = temp.glob("*/*/.env")
        gateway = Client(int(settings.read_text().partition("API_SERVER_PORT=")[2].split()[0]))
        assert gateway.get("/health")["version"] == install.VERSION

        transcript = server.open(page).get_by_role("log")
        expect(page.get_by_text("the model is scripted")).to_be_visible()
        screenshot(page, "demo")
        page.get_by_role("button", name="Stream a reply").click()
        expect(transcript).to_contain_text("Approve or deny a risky one")

        prompts = {prompt["label"]: prompt["text"] for prompt in server.get("/api/gateway")["demo"]["prompts"]}
        assert os.uname().sysname in server.chat(prompts["Run a tool"]).text
        for choice, outcome in (("deny", "nothing was deleted"), ("once", "the folder is gone")):
            run = server.send(prompts["Ask for approval"])
            asked = {"stream_id": run.stream_id, "approval_id": run.until("approval")["approval_id"]}
            server.post("/api/chat/approve", {**asked, "choice": choice})
            assert outcome in run.finish().text
            assert (space / "old-builds").exists() == (choice == "deny")
        other = server.chat("What is the capital of Peru?").text
        assert "scripted" in other
        assert "hermes setup" in other
    finally:
        server.close()
    assert server.process.returncode == 0
    assert list(user.rglob("*")) == [user / ".hermes"]
    assert list(temp.glob("hermes-ui-demo-*")) == []
    with pytest.raises(ConnectionRefusedError):
        gateway.get("/health")


def test_without_a_python_for_hermes_the_demo_says_so_in_one_line(tmp_path):
    env = {"HOME": str(tmp_path), "PATH": str(tmp_path)}
    python = installed("python-3.8", "python")
    done = Server(tmp_path / ".hermes", env, tmp_path / "output.log", python=python).run("--demo")
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "Python 3.11" in line


def test_a_failed_installation_shows_progress_and_the_cause(capsys):
    pip = "print('Collecting aiohttp (from hermes-agent)'); raise SystemExit('No route to the index')"
    with pytest.raises(DemoError, match=r"No route to the index\n.*Check the connection"):
        install._run([sys.executable, "-u", "-c", pip], "Check the connection")
    assert "fetching aiohttp" in capsys.readouterr().out
