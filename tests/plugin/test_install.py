"""Installing the plugin, its tools, its token and its screens."""

import json
import stat
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hermes_ui.hermes import start_hook
from tests.support import Tool, screenshot, wait_for
from tests.support.server import Server, python_for


@pytest.mark.own_server
def test_a_features_tool_reaches_each_agent_once_the_plugin_is_installed(generation, make_hermes, tmp_path):
    hermes = make_hermes(generation, {"gateway": {"multiplex_profiles": True}}, start=False)
    luna = hermes.home / "profiles/luna"
    luna.mkdir(parents=True)
    start_hook.install(hermes.home)
    (luna / "config.yaml").write_text((hermes.home / "config.yaml").read_text())
    (luna / ".env").write_text(f"API_SERVER_KEY={'7c' * 20}\n" if generation == "0.22" else "")
    shouts = Tool("ui_shout", text="héj"), Tool("ui_shout", text=""), Tool("write_file", path="note.txt", content="x")
    hermes.model.script("Shout", *shouts, "Shouted.")

    def results():
        return [json.JSONDecoder().raw_decode(text)[0] for text in hermes.model.requests[-1].texts("tool")]

    program = [python_for(generation), "-u", Path(__file__).with_name("serve_with_tool.py")]
    server = Server(hermes.home, hermes.env, tmp_path / "output.log", program=program)
    with closing(server.start()):
        for agent in ("default", "luna"):
            assert server.post("/api/plugin", {"shouting": True}, agent=agent)["state"] == "restart"
        hermes.start()
        for agent in ("default", "luna"):
            assert server.get("/api/plugin", agent=agent)["state"] == "active"
            run = server.send("Shout", agent=agent, workspace=server.get("/api/spaces")["default"])
            assert run.finish().types[-1] == "done"
            assert results()[0] == {"loud": "HÉJ", "from": [agent, run.session_id, run.stream_id]}
            assert results()[1] == {"error": "Give some `text`."}
            (server.workspace / "note.txt").unlink()

        server.patch("/api/settings", {"shouting": False})
        assert server.get("/api/plugin")["state"] == "outdated"
        server.chat("Shout")
        assert "switched off" in results()[0]["error"]
        server.patch("/api/settings", {"shouting": True})
        session = hermes.cli_turn("Shout")
        assert results()[0]["from"] == ["default", session, None]

    assert list(hermes.home.rglob("link.json")) == []
    started = hermes.api.post("/v1/runs", {"input": "Shout"})
    with hermes.api.stream(f"/v1/runs/{started['run_id']}/events") as events:
        assert events.until("run.completed")["output"].startswith("Shouted.")
    assert "Hermes UI does not answer" in results()[0]["error"]


@pytest.mark.generation("0.19")
def test_installing_updating_and_removing_keep_the_users_config(generation, make_hermes, make_server):
    hermes = make_hermes(generation, start=False)
    config, installed = hermes.home / "config.yaml", hermes.home / "plugins/hermes-ui"
    mine = config.read_text() + "# My plugins\nplugins:\n  enabled:\n    - other\n"
    config.write_text(mine + "  disabled:\n    - hermes-ui\n")
    server = make_server(hermes)
    assert server.get("/api/plugin")["state"] == "missing"
    assert (
        "no switch `plugin_offer`"
        in server.post("/api/plugin", {"plugin_offer": False}, status=400)["error"]["message"]
    )
    assert not installed.exists()

    assert server.post("/api/plugin")["state"] == "restart"
    assert config.read_text().startswith(mine)
    (installed / "build.json").write_text('{"digest": "older", "tools": []}')
    assert server.get("/api/plugin")["state"] == "outdated"
    assert server.post("/api/plugin")["state"] == "restart"
    assert config.read_text().count("hermes-ui") == 1

    assert server.delete("/api/plugin")["state"] == "missing"
    assert config.read_text().startswith(mine)
    assert "hermes-ui" not in config.read_text()
    assert not installed.exists()

    config.write_text("model: [broken")
    assert server.post("/api/plugin", status=409)["error"]["code"] == "broken_config"
    assert config.read_text() == "model: [broken"
    assert not installed.exists()


@pytest.mark.plugin
@pytest.mark.generation("0.19")
def test_the_plugins_token_opens_its_own_routes_and_no_others(hermes, make_server):
    server = make_server(hermes, env={"HERMES_UI_PASSWORD": "correct horse battery"})
    link = hermes.home / "hermes-ui/bridge/link.json"
    wait_for(link.exists)
    assert stat.S_IMODE(link.stat().st_mode) == 0o600
    bearer = {"Authorization": f"Bearer {json.loads(link.read_text())['token']}"}
    report = {"events": [{"type": "reasoning", "stream_id": "gone", "text": "late"}]}
    server.post("/api/plugin/events", report, headers=bearer, agent="default")
    server.post("/api/plugin/events", {"events": [1]}, headers=bearer, agent="default", status=400)
    server.post("/api/plugin/events", report, headers=bearer, agent="luna", status=401)
    server.post("/api/plugin/events", report, agent="default", status=401)
    server.post("/api/plugin/tools/any", report, headers={"Authorization": "Bearer é"}, agent="default", status=401)
    server.get("/api/settings", headers=bearer, status=401)
    server.post("/api/plugin", headers=bearer, status=401)


def test_the_page_offers_the_plugin_and_then_a_restart(make_hermes, make_server, page, phone):
    server = make_server(make_hermes("0.22"))
    for device in (page, phone):
        expect(server.open(device).get_by_role("button", name="Install plugin")).to_be_visible()
        screenshot(device, "plugin-offer")
    page.get_by_role("button", name="Not now").click()
    expect(phone.get_by_role("button", name="Install plugin")).to_be_hidden()

    server.open(phone, "settings/plugin").get_by_role("button", name="Install plugin").click()
    expect(phone.get_by_role("button", name="Restart Hermes")).to_be_visible()
    screenshot(phone, "plugin-settings")
    assert not server.get("/api/chat/state")["can"]["live_reasoning"]

    page.reload()
    page.get_by_role("button", name="Restart Hermes").click()
    expect(phone.get_by_text("Active", exact=True)).to_be_visible(timeout=180_000)
    expect(page.get_by_role("button", name="Restart Hermes")).to_be_hidden()
    wait_for(lambda: server.get("/api/chat/state")["can"]["live_reasoning"])
    expect(server.open(page, "settings/plugin").get_by_role("button", name="Remove plugin")).to_be_visible()
    screenshot(page, "plugin-settings")
