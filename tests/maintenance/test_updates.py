import contextlib
import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from hermes_ui.config import Options
from hermes_ui.hermes import Hermes
from hermes_ui.maintenance import upgrading
from tests.support import REPO, Gate, screenshot
from tests.support.git import commit, git
from tests.support.jobs import finished
from tests.support.server import Server


def cloned(origin):
    commit(origin)
    git(origin.parent, "clone", origin.name, "checkout")
    return origin.parent / "checkout"


def test_the_ui_updates_and_restarts_itself(tmp_path, page, phone):
    origin, home = tmp_path / "origin", tmp_path / "home" / ".hermes"
    shutil.copytree(REPO / "hermes_ui", origin / "hermes_ui", ignore=shutil.ignore_patterns("web", "vendor", "*.pyc"))
    for name in ("serve_lite.py", "hermes-ui.html"):
        shutil.copy(REPO / name, origin)
    home.mkdir(parents=True)
    env = {"HOME": str(home.parent), "HERMES_HOME": str(home), "PATH": shutil.which("git").rpartition("/")[0]}
    checkout = cloned(origin)
    server = Server(home, env, tmp_path / "server.log", program=[sys.executable, "-u", checkout / "serve_lite.py"])
    version = origin / "hermes_ui/__init__.py"
    with contextlib.closing(server.start()):
        assert server.post("/api/update/check")["ui"]["available"] is False
        version.write_text("this does not start\n")
        commit(origin)

        mine = (checkout / "serve_lite.py").read_text() + "# mine\n"
        (checkout / "serve_lite.py").write_text(mine)
        assert "serve_lite.py" in server.post("/api/update/ui", status=409)["error"]["message"]
        assert "`force`" in server.post("/api/update/ui", {"force": "yes"}, status=400)["error"]["message"]
        assert (checkout / "serve_lite.py").read_text() == mine
        git(checkout, "checkout", ".")

        head = git(checkout, "rev-parse", "HEAD")
        assert "put back" in finished(server, server.post("/api/update/ui"))["error"]
        assert git(checkout, "rev-parse", "HEAD") == head

        version.write_text('__version__ = "99.0.0"\n')
        commit(origin)
        server.open(page, "settings/about")
        page.get_by_role("button", name="Check for updates").click()
        expect(page.locator(".status-bar")).to_contain_text("Update available")
        screenshot(page, "about")
        page.get_by_role("region", name="Hermes UI").get_by_role("button", name="Update").click()
        expect(page.locator(".status-bar")).to_contain_text("UI 99.0.0")

        started = server.get("/api/about")["started"]
        server.open(phone, "settings/about")
        with phone.expect_event("load"):
            phone.get_by_role("button", name="Restart", exact=True).click()
        expect(phone.get_by_role("region", name="Hermes UI")).to_contain_text("99.0.0")
        screenshot(phone, "about")
        assert server.get("/api/about")["started"] > started
        assert server.process.poll() is None

    # Without git's folder it cannot update itself, and says what to do instead.
    shutil.rmtree(checkout / ".git")
    with contextlib.closing(server.start()):
        card = server.open(page, "settings/about").get_by_role("region", name="Hermes UI")
        page.reload()
        expect(card).to_contain_text("not a git checkout. Replace it")
        expect(card.get_by_role("button")).to_have_text(["Restart"])


@pytest.mark.parametrize(
    ("installer", "mark", "command"),
    [
        ("pip", "pyvenv.cfg", "-m pip install --force-reinstall`"),
        ("uv", "pyvenv.cfg", "`uv pip install --python "),
        ("pip", "pipx_metadata.json", "`pipx install --force`"),
        ("uv", "uv-receipt.toml", "`uv tool install --reinstall`"),
    ],
)
def test_a_package_is_upgraded_by_the_tool_that_installed_it(installer, mark, command, tmp_path, monkeypatch):
    (tmp_path / "hermes_ui-0.1.0.dist-info").mkdir()
    (tmp_path / "hermes_ui-0.1.0.dist-info/INSTALLER").write_text(installer + "\n")
    (tmp_path / mark).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert command in upgrading.advice(tmp_path)


@pytest.mark.generation("0.22")
def test_a_restart_asks_first_while_a_chat_runs(server, hermes, page):
    gate = Gate()
    stream = server.send(hermes.model.script("long", "Half", gate, " done"))
    gate.wait()
    server.open(page, "settings/about")
    page.get_by_role("button", name="Restart gateway").click()
    expect(page.get_by_role("dialog")).to_contain_text("running")
    gate.release()
    assert stream.finish().text == "Half done"
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_role("region", name="Restart the gateway")).to_contain_text("is up", timeout=180_000)
    screenshot(page, "restart")


# The real updater downloads and installs packages, so this launcher stands in for that one subcommand.
LAUNCHER = """\
#!{python}
import os, subprocess, sys
if "update" in sys.argv:
    sys.exit(subprocess.call(["git", "-C", {checkout!r}, "pull"]))
os.execv({hermes!r}, [{hermes!r}, *sys.argv[1:]])
"""


@pytest.fixture
def source_install(hermes, tmp_path):
    """A `hermes` whose own package is in a git checkout."""
    packages, origin = next(hermes.cli.parents[1].glob("lib/*/site-packages")), tmp_path / "origin"
    skipped = shutil.ignore_patterns("*.pyc", "*_dist")
    shutil.copytree(packages / "hermes_cli", origin / "hermes_cli", ignore=skipped)
    checkout, venv = cloned(origin), tmp_path / "venv"
    subprocess.run([hermes.cli.with_name("python"), "-m", "venv", "--without-pip", venv], check=True)
    (next(venv.glob("lib/*/site-packages")) / "hermes.pth").write_text(f"{checkout}\n{packages}\n")
    launcher = venv / "bin/hermes"
    launcher.write_text(LAUNCHER.format(python=venv / "bin/python", checkout=str(checkout), hermes=str(hermes.cli)))
    launcher.chmod(0o755)
    return origin, checkout, f"{launcher.parent}:{hermes.env['PATH']}"


def test_hermes_is_updated_unless_its_checkout_is_dirty(hermes, make_server, source_install):
    origin, checkout, path = source_install
    server = make_server(hermes, env={"PATH": path})
    (origin / "NEWS").write_text("New.\n")
    commit(origin)

    own = Hermes(Options(home=hermes.home, env={**hermes.env, "PATH": path})).default
    assert own.script("install_state", {"check": True})["behind"] in (1, -1)

    with (checkout / "hermes_cli/banner.py").open("a") as file:
        file.write("# mine\n")
    assert "hermes_cli/banner.py" in finished(server, server.post("/api/update/hermes", {"force": True}))["error"]
    assert not (checkout / "NEWS").exists()
    git(checkout, "checkout", ".")

    def pid():
        return json.loads((hermes.home / "gateway.pid").read_text())["pid"]

    before = pid()
    job = finished(server, server.post("/api/update/hermes", {"force": True}))
    assert job["state"] == "done", job
    assert "NEWS" in job["output"]
    assert f"Hermes {hermes.generation}" in job["output"]
    assert pid() != before
    assert server.chat("after the update").text == "Echo: after the update"
