import json
import shlex
import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from hermes_ui.demo.throwaway import free_port
from hermes_ui.hermes.mcp import ConnectionLog
from tests.support import Tool, wait_for
from tests.support.machine import installed


@pytest.fixture(scope="session")
def sdk_command():
    return [str(installed("hermes-0.19", "python")), str(Path(__file__).with_name("sdk_server.py"))]


@pytest.fixture(scope="session")
def sdk_url(sdk_command):
    port = free_port()

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([*sdk_command, str(port)]) as process:
        try:
            wait_for(listens)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            process.kill()


def servers(server):
    def tested():
        found = {one["name"]: one for one in server.get("/api/mcp")["servers"]}
        return not any(one["testing"] for one in found.values()) and [found]

    return wait_for(tested)[0]


def test_each_change_reaches_hermes(server, hermes, sdk_command, sdk_url):
    config = hermes.home / "config.yaml"
    before = config.read_text()
    assert server.get("/api/mcp/web-extract")["state"] == "fallback"
    stdio = {"name": "scrapling", "command": shlex.join(sdk_command), "env": {"PAGES_API_KEY": "stressed-4321"}}
    server.post("/api/mcp", stdio)
    server.post("/api/mcp", {"name": "remote", "url": sdk_url, "headers": {"Authorization": "Bearer wrong-words"}})
    assert server.post("/api/mcp/remote/test")["status"] == "failed"
    server.patch("/api/mcp/remote", {"headers": {"Authorization": "Bearer open-sesame-1234"}})
    for one in servers(server).values():
        assert one["tools"][0]["description"].endswith("that Hermes's CLI shows."), one
        assert one["status"] == "not_loaded" or hermes.generation == "0.22"
    assert "stressed" not in config.read_text() and "sesame" not in config.read_text()

    server.post("/api/gateway/restart")
    assert [one["status"] for one in servers(server).values()] == ["connected", "connected"]
    assert server.get("/api/mcp/web-extract")["state"] == "scrapling"

    def fetched(name, title):
        server.chat(hermes.model.script(title, Tool(f"mcp__{name}__fetch_page", title=title), "Read."))
        return hermes.model.sent(title)[-1].texts("tool")[-1]

    assert "First signed 1234-desserts" in fetched("scrapling", "First")
    assert "Second signed" in fetched("remote", "Second")
    assert server.patch("/api/mcp/remote", {"headers": {"Authorization": "${MCP_REMOTE_AUTHORIZATION}", "X-A": "b"}})
    assert servers(server)["remote"]["status"] == "not_loaded"

    assert server.patch("/api/mcp/scrapling", {"enabled": False})["status"] == "disabled"
    assert "desserts" not in fetched("scrapling", "Third")
    assert server.get("/api/mcp/web-extract")["state"] == "fallback"
    for name in ("scrapling", "remote"):
        server.delete(f"/api/mcp/{name}")
    assert "signed" not in fetched("remote", "Fourth")
    assert "MCP_" not in (hermes.home / ".env").read_text()
    assert config.read_text().startswith(before)
    toolsets = wait_for(lambda: server.get("/api/mcp/toolsets")["toolsets"])
    assert any("web_extract" in toolset["tools"] for toolset in toolsets)


CONFIG = """\
mcp_servers:
  # the tracker
  local:
    command: no-such-command-here
    args: [--api-key, hush1, --token=hush2, "postgres://me:hush3@localhost/db", --header, "Authorization: Bearer hush4"]
    timeout: 45  # slow
    env:
      ODD: hush5  # keep
      FROM_ENV: ${HOME}
  remote:
    url: https://mcp.invalid/s/hush6hush6hush6hush6hush6/mcp?api_key=hush7&mode=fast
    enabled: false
    headers: {X-Who: hush8}
"""


def test_secrets_are_masked_and_outlast_an_edit(offline):
    config = offline.home / "config.yaml"
    config.write_text(CONFIG)
    found = servers(offline)
    assert "hush" not in json.dumps(found)
    assert found["local"]["status"] == "failed" and "no-such-command-here" in found["local"]["detail"]
    for name, keys in (("local", ("command", "env", "version")), ("remote", ("url", "headers", "version"))):
        offline.patch(f"/api/mcp/{name}", {key: found[name][key] for key in keys})
    assert config.read_text() == CONFIG

    local = found["local"]
    offline.patch("/api/mcp/local", {"command": local["command"] + " --quiet", "env": {**local["env"], "NEW": "off"}})
    text = config.read_text()
    assert all(kept in text for kept in ("# the tracker", "45  # slow", "hush5  # keep", "${HOME}", "--quiet"))
    assert all(f"hush{number}" in text for number in range(1, 9))
    offline.patch("/api/mcp/local", {"env": {}, "version": local["version"]}, status=412)
    offline.patch("/api/mcp/remote", {"url": found["remote"]["url"].replace("fast", "slow")}, status=400)
    for bad in (
        {"name": "a b", "command": "x"},
        {},
        {"command": "'open"},
        {"command": " "},
        {"url": "ftp://localhost"},
        {"command": "x", "url": "http://localhost"},
        {"command": "x", "env": {"A": "two\nlines"}},
        {"command": "x", "env": {"A": "[redacted]"}},
    ):
        offline.post("/api/mcp", {"name": "new", **bad}, status=400)
    offline.post("/api/mcp", {"name": "LOCAL", "command": "x"}, status=409)
    assert config.read_text() == text


def test_two_servers_whose_names_run_together_keep_their_own_secrets(offline):
    for name, variable in (("git", "WORK_TOKEN"), ("git-work", "TOKEN")):
        offline.post("/api/mcp", {"name": name, "command": "x", "enabled": False, "env": {variable: f"of-{name}"}})
    env = offline.home / ".env"
    assert env.read_text().endswith("MCP_GIT_WORK_TOKEN=of-git\nMCP_GIT_WORK_TOKEN_2=of-git-work\n")
    offline.delete("/api/mcp/git")
    assert [line for line in env.read_text().split() if "MCP_" in line] == ["MCP_GIT_WORK_TOKEN_2=of-git-work"]


def test_each_connection_in_a_long_log_is_read_once_its_line_is_whole(tmp_path):
    def line(name):
        return f"2026-01-02 03:04:05,678 INFO tools.mcp_tool: MCP server '{name}' (stdio): registered 1 tool\n"

    file, log = tmp_path / "logs/agent.log", ConnectionLog(SimpleNamespace(home=tmp_path))
    file.parent.mkdir()
    names = [f"server-{number}" for number in range(2000)]
    text = "".join(line(name) + "x" * number + "\n" for number, name in enumerate(names)) + line("last")
    file.write_text(text[:-30])
    assert list(log.since(0)) == names
    file.write_text(text)
    assert list(log.since(0)) == [*names, "last"]
