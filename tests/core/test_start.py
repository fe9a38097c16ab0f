"""Starting the server, and starting Hermes from it."""

import json
import os
import socket
import subprocess
import sys

import pytest

from hermes_ui.hermes import start_hook
from tests.support import REPO


@pytest.fixture
def dead_port():
    """A port of this test's own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def one_line(done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_what_stops_a_start_is_said_in_one_line(make_server):
    server = make_server()
    assert "Another Hermes UI already serves" in one_line(server.run("--no-open", "--port", "0"))
    server.stop()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert port in one_line(server.run("--no-open", "--port", port))


def test_serve_py_says_that_it_is_deprecated_and_runs_the_server():
    done = subprocess.run([REPO / "serve.py", "--version"], capture_output=True, text=True, cwd="/")
    assert done.stdout.startswith("Hermes UI ")
    assert "deprecated" in done.stderr


def test_a_start_loads_all_that_an_update_could_replace_and_no_library_that_can_wait():
    code = "import sys, hermes_ui.launch; {}; print(*sys.modules)"
    at_start, in_all = (
        set(subprocess.check_output([sys.executable, "-S", "-c", code.format(load)], cwd=REPO, text=True).split())
        for load in ("hermes_ui.launch.load()", "import hermes_ui.cli")
    )
    put_off = in_all - at_start
    assert {"ssl", "lzma"} <= put_off
    assert sys.version_info < (3, 15) or {"_hashlib", "pickle", "difflib"} <= put_off
    assert not [name for name in put_off if name.startswith("hermes_ui") and not name.startswith("hermes_ui.plugin.")]


def test_one_call_turns_the_api_on_and_starts_the_gateway(make_hermes, make_server, generation, dead_port):
    hermes = make_hermes(generation, start=False)
    (hermes.home / ".env").write_text(f"# mine\r\nAPI_SERVER_PORT={hermes.port}\r\n")
    # The proxy refuses everything, so any call that went through it would fail.
    server = make_server(hermes, env={"NO_PROXY": None, "no_proxy": None})
    status = server.get("/api/gateway")
    assert (status["state"], status["model"]) == ("down", "scripted-a")
    assert "its API is off" in status["message"]

    started = server.post("/api/gateway/start")
    assert (started["state"], started["version"][:4]) == ("up", generation)
    env = (hermes.home / ".env").read_bytes()
    assert env.startswith(b"# mine\r\n")
    server.restart()
    assert server.get("/api/gateway")["state"] == "up"

    with server.stream() as events:
        (hermes.home / ".env").write_bytes(env.replace(b"API_SERVER_KEY=", b"API_SERVER_KEY=new"))
        events.until("changed", topic="gateway")
    assert server.get("/api/gateway")["state"] == "refused"
    assert "refused the API key" in server.chat("hello")[-1]["message"]
    (hermes.home / ".env").write_text(f"API_SERVER_PORT={dead_port}\n")
    assert server.get("/api/gateway")["state"] == "api_off"
    (hermes.home / ".env").write_bytes(env)


def test_a_machine_without_hermes_says_so(make_server, tmp_path, dead_port):
    (tmp_path / ".env").write_text(f"API_SERVER_PORT={dead_port}\n")
    server = make_server(tmp_path)
    assert server.get("/api/gateway")["state"] == "missing"
    assert server.post("/api/gateway/start", status=503)["error"]["code"] == "hermes_missing"


def test_a_stream_resumes_or_is_told_to_reset(make_server):
    server = make_server()
    with server.stream() as first:
        first.until("ping")
    server.patch("/api/settings", {"base_system_prompt": "x"})
    with server.stream(last_event_id=first.last_id) as second:
        second.until("changed", topic="settings")
    assert "reset" not in second.seen.types
    server.restart()
    with server.stream(headers={"Last-Event-ID": second.last_id}) as third:
        third.until("reset")
    assert third.seen.types == ["hello", "reset"]
    assert server.get("/api/settings")["base_system_prompt"] == "x"


def test_the_start_hook_saves_a_plugin_from_an_import_in_another_thread(make_hermes):
    hermes = make_hermes("0.22", start=False)
    start_hook.install(hermes.home)
    script = """
import sys
from gateway.hooks import HookRegistry
from hermes_cli import plugins_loader

class Disturbing(str):
    def startswith(self, prefix):
        return not sys.modules.setdefault(f"imported while walking {prefix}", sys)

sys.modules[Disturbing("disturbing")] = sys.modules["before"] = sys.modules["after"] = sys
try:
    plugins_loader._evict_modules("before")
except RuntimeError as error:
    print(error)
HookRegistry().discover_and_load()
plugins_loader._evict_modules("after")
print("after" in sys.modules)
"""
    said = subprocess.check_output([hermes.cli.with_name("python"), "-c", script], env=hermes.env, text=True)
    assert said.startswith("dictionary changed size") and said.endswith("False\n")


def test_a_start_in_which_hermes_lost_a_plugin_to_its_own_race_is_repeated(make_hermes, make_server, tmp_path):
    hermes = make_hermes("0.19", start=False)
    starts, log = tmp_path / "starts", hermes.home / "profiles/luna/logs/errors.log"
    log.parent.mkdir(parents=True)
    racing = tmp_path / "hermes"
    racing.write_text(f"""#!/bin/sh
case "$*" in *"gateway run")
  [ -e {starts} ] || echo "Failed to load plugin 'hermes-ui': dictionary changed size during iteration" >> {log}
  echo >> {starts};;
esac
exec {hermes.cli} "$@"
""")
    racing.chmod(0o755)
    server = make_server(hermes, env={"PATH": f"{tmp_path}:{hermes.env['PATH']}"})
    assert server.post("/api/gateway/start")["state"] == "up"
    assert starts.read_text() == "\n\n"


@pytest.mark.parametrize("launcher", ["shim", "python shim", "bootstrap"])
def test_hermes_python_is_found_behind_each_kind_of_launcher(make_hermes, make_server, launcher):
    hermes = make_hermes("0.22", start=False)
    python = hermes.cli.with_name("python")
    bootstrap = json.dumps([str(python), "-I", "-c", "runpy.run_module('MODULE', run_name='__main__')"])
    (hermes.root / "command.json").write_text(bootstrap)
    script = {
        "shim": f'unset PYTHONPATH\nexec "{hermes.cli}" "$@"',
        "python shim": f'exec "{python}" -m hermes_cli.main "$@"',
        "bootstrap": f'[ "$1" = --print-runtime-command ] && sed "s/MODULE/$3/" {hermes.root}/command.json',
    }[launcher]
    command = hermes.root / ".local/bin/hermes"
    command.parent.mkdir(parents=True)
    command.write_text(f"#!/bin/sh\n{script}\n")
    command.chmod(0o755)
    assert make_server(hermes, env={"PATH": os.defpath}).get("/api/gateway")["model"] == "scripted-a"
