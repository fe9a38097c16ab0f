"""The README's commands, typed in a fresh clone. test_demo.py has `--demo`, and test_packaging.py `pip install .`."""

import os
import shlex
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.docs import readme
from tests.support import REPO, screenshot, wait_for
from tests.support.git import git
from tests.support.machine import installed
from tests.support.server import Server


@pytest.mark.parametrize("page", ["README.md", "docs/README.zh-CN.md"])
def test_a_readme_has_no_command_but_those_that_are_tested(page):
    tested = {readme.SERVE, readme.DEMO, readme.SERVICE, readme.INSTALL, readme.TEST}
    assert {shlex.join(words) for words in readme.commands(page)} == tested


@pytest.fixture
def newcomer(make_hermes, clone, tmp_path):
    """`newcomer(line)` is that command in the clone, on Python 3.8, for someone whose Hermes is in the usual place."""
    hermes = make_hermes("0.19", start=False)
    (hermes.root / ".hermes").symlink_to(hermes.home)
    for name in ("browser", "systemctl", "loginctl", "launchctl"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$*" >> "{tmp_path}/{name}.calls"\n')
        (tmp_path / name).chmod(0o755)
    env = {name: value for name, value in hermes.env.items() if name != "HERMES_HOME"}
    path = os.pathsep.join([str(tmp_path), str(installed("python-3.8", "python3").parent), env["PATH"]])
    env.update(PATH=path, BROWSER="browser", API_SERVER_PORT=str(hermes.port))
    return lambda line: Server(hermes.home, env, tmp_path / "output.log", program=readme.typed(line), cwd=clone)


def test_the_server_opens_a_browser_and_one_button_leads_to_a_chat(newcomer, clone, tmp_path, page):
    server = newcomer(readme.SERVE)
    assert "(default: 3333)" in server.run("--help").stdout
    assert "http://localhost:3333" in (REPO / "README.md").read_text("utf-8")
    server.opens_browser = True
    with closing(server.start()):
        calls = tmp_path / "browser.calls"
        page.goto(wait_for(lambda: calls.exists() and calls.read_text().strip()))
        expect(page.get_by_text("The Hermes gateway is not running.")).to_be_visible()
        screenshot(page, "gateway-down")
        page.get_by_role("button", name="Start Hermes").click()
        expect(page.get_by_text("The Hermes gateway is starting.")).to_be_visible()
        expect(page.get_by_text("The Hermes gateway is")).to_have_count(0, timeout=120_000)
        page.get_by_role("textbox", name="Message").fill("Hello")
        page.keyboard.press("Enter")
        expect(page.get_by_role("log")).to_contain_text("Echo: Hello")
    assert git(clone, "status", "--porcelain") == ""


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_the_service_starts_this_clone(newcomer, clone, tmp_path):
    server = newcomer(readme.SERVICE)
    done = server.run("--port", str(server.port))
    assert done.returncode == 0, done.stderr
    assert str(clone / "serve_lite.py") in (server.root / ".config/systemd/user/hermes-ui.service").read_text()
    assert "restart hermes-ui" in (tmp_path / "systemctl.calls").read_text()


def test_the_test_command_starts(clone):
    done = subprocess.run([*readme.typed(readme.TEST), "--help"], cwd=clone, capture_output=True, text=True)
    assert (done.returncode, "tests/run --setup" in done.stdout) == (0, True), done.stderr
