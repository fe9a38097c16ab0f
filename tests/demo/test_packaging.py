"""Each way to install gives a working `hermes-ui` outside the checkout, with no dependency."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.docs import readme
from tests.support import REPO
from tests.support.machine import installed
from tests.support.server import Server


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel_of(clone, folder):
    """Built by way of the source distribution, as a release is."""
    run(installed("tools", "uv"), "build", "--python", sys.executable, "--out-dir", folder, clone)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert [name for name in names if name.startswith(("hermes_ui/web/", "tests/"))] == []
    assert [name for name in names if name.endswith("dist-info/licenses/LICENSE")]
    shipped = run("git", "ls-files", "hermes_ui", ":!hermes_ui/web", cwd=clone).splitlines()
    assert {*shipped, "hermes_ui/hermes-ui.html"} - {*names} == set()
    return wheel


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_an_install_serves_the_page(way, clone, tmp_path):
    command = readme.typed(readme.INSTALL)
    if way != "folder":
        command[-1] = wheel_of(clone, tmp_path / "dist") if way == "wheel" else f"git+{clone.as_uri()}"
    venv = tmp_path / "venv"
    python = installed("python-3.8", "python") if way == "folder" else sys.executable
    run(installed("tools", "uv"), "venv", "--seed", "--python", python, venv)
    before = {*venv.glob("lib/*/site-packages/*.dist-info")}
    run(venv / "bin" / command[0], *command[1:], "--no-compile", cwd=clone)
    added = {*venv.glob("lib/*/site-packages/*.dist-info")} - before
    assert [path.name.split("-")[0] for path in added] == ["hermes_ui"]

    server = Server(
        tmp_path / ".hermes", {"HOME": str(tmp_path)}, tmp_path / "output.log", program=[venv / "bin/hermes-ui"]
    )
    try:
        server.start()
        script = server.request("GET", "/hermes-ui.js").body
        assert b'<script type="module">' + script + b"</script>" in (REPO / "hermes-ui.html").read_bytes()
        assert server.request("GET", "/vendor/fonts.js").body == (REPO / "hermes_ui/vendor/fonts.js").read_bytes()
        assert server.get("/api/login")["program"] == server.get("/api/access")["program"] == "hermes-ui"
        upgrade = server.get("/api/about")["ui"]["upgrade"]
        assert re.search(rf"`{re.escape(str(venv))}/bin/python[\d.]* -m pip install ", upgrade), upgrade
    finally:
        server.close()
