"""The service managers' commands are stand-ins that record their arguments; `systemd-analyze` is real."""

import codecs
import os
import plistlib
import re
import shutil
import socket
import subprocess
import sys

import pytest

from hermes_ui.app import FEATURES
from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.errors import Upstream
from hermes_ui.service.command import install
from hermes_ui.service.launchd import Launchd
from tests.support import free_port
from tests.support.access import PASSWORD, sign_in

linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd")

STAND_IN = """#!/bin/sh
here=$(dirname "$0")
echo "$(basename "$0") $*" >> "$here/calls"
[ -e "$here/broken" ] && [ "$1" = load ] && exit 0
[ -e "$here/broken" ] && { echo "Failed to connect to bus: No medium found" >&2; exit 1; }
case "$*" in
  *restart* | load*) touch "$here/active" ;;
  *stop* | unload*) rm -f "$here/active" ;;
  *is-active*) [ -e "$here/active" ] && echo active ;;
  list*) [ -e "$here/active" ] && echo '"PID" = 5;' ;;
  show-user*) [ -e "$here/linger" ] && echo Linger=yes ;;
esac
exit 0
"""


@pytest.fixture
def tools(tmp_path):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("systemctl", "loginctl", "launchctl"):
        (folder / name).write_text(STAND_IN)
        (folder / name).chmod(0o700)
    return folder


@pytest.fixture
def server(make_server, tmp_path, tools):
    home = tmp_path / 'my "own" 100% $HOME\\é' / "home"
    return make_server(home, env={"PATH": f"{tools}:{os.defpath}"})


def words(line):
    """A unit file's quoted words, by the rules of systemd.syntax."""
    quoted = re.findall(r'"([^"]*)"', line)
    return [codecs.escape_decode(word.replace("%%", "%").encode())[0].decode() for word in quoted]


@linux
def test_the_unit_verifies_keeps_secrets_and_starts_the_server(server, tools, tmp_path):
    assert server.run("service", "status").returncode == 3
    assert "Another Hermes UI is running" in server.run("service", "install").stdout
    server.stop()
    server.env.update(HERMES_UI_PASSWORD=PASSWORD, API_SERVER_KEY="gateway-key", UNRELATED_TOKEN="other")
    done = server.run("--port", str(server.port), "service", "install", "--allow-host", "box.test")
    assert done.returncode == 0 and "enable-linger" in done.stdout, done.stderr
    assert "systemctl --user enable hermes-ui.service" in (tools / "calls").read_text()

    unit = server.root / ".config/systemd/user/hermes-ui.service"
    text = unit.read_text()
    assert unit.stat().st_mode & 0o077 == 0
    assert "KillMode=process" in text and "UNRELATED" not in text
    assert not any(PASSWORD.encode() in path.read_bytes() for path in server.root.rglob("*") if path.is_file())
    verify = ["systemd-analyze", "verify", "--user", shutil.copy(unit, tmp_path)]
    checked = subprocess.run(
        verify, env={**os.environ, "XDG_RUNTIME_DIR": str(tmp_path)}, capture_output=True, text=True
    )
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")

    environment = dict(word.split("=", 1) for line in re.findall("Environment=.*", text) for word in words(line))
    assert environment["HERMES_HOME"] == str(server.home)
    command = words(re.search("ExecStart=.*", text)[0])
    server.process = subprocess.Popen(command, env={**environment, "HOME": str(server.root)}, stdout=subprocess.PIPE)
    with server.process.stdout as output:
        assert output.readline().startswith(b"Hermes UI: ")
        sign_in(server, password=PASSWORD).get("/api/settings", headers={"Host": "box.test"})

    (tools / "linger").touch()
    status = server.run("service", "status")
    assert status.returncode == 0 and "enable-linger" not in status.stdout
    assert server.run("service", "uninstall").returncode == 0
    assert not unit.exists() and not (tools / "active").exists()


@linux
def test_failures_are_named(server, tools):
    (tools / "broken").touch()
    for arguments, cause in (((), "Failed to connect to bus"), (("--demo",), "demo"), (("--host", "a b"), "--host")):
        done = server.run(*arguments, "service", "install")
        assert done.returncode == 1 and cause in done.stderr and "Started" not in done.stdout
    assert server.run("service", "status").returncode == 3

    (tools / "broken").unlink()
    assert server.run("service", "uninstall").returncode == 0
    assert "systemctl --user stop" in (tools / "calls").read_text()
    server.stop()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = server.run("service", "install", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 1 and "--port" in done.stderr and not any(server.root.rglob("*.service"))


def test_the_launchd_agent(tmp_path, tools):
    env = {"HOME": str(tmp_path), "PATH": f"{tools}:{os.defpath}"}
    options = Options(tmp_path / "a & <b>", env, port=free_port(), password=PASSWORD)
    manager = Launchd(options)
    (tools / "broken").touch()
    with pytest.raises(Upstream, match="did not start"):
        install(manager, Core(options, FEATURES))
    (tools / "broken").unlink()
    assert install(manager, Core(options, FEATURES)) == 0 and manager.running()
    agent = plistlib.loads(manager.file.read_bytes())
    assert agent["ProgramArguments"][2:] == ["--no-open", "--port", str(options.port)]
    assert agent["ProcessType"] == "Interactive"
    assert agent["EnvironmentVariables"] == {"PATH": env["PATH"], "HERMES_HOME": str(options.home)}
    assert agent["KeepAlive"] and agent["AbandonProcessGroup"] and manager.file.stat().st_mode & 0o077 == 0
    manager.remove()
    assert not manager.running() and not manager.file.exists()
