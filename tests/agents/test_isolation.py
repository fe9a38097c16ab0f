"""Every screen follows the chosen agent, and nothing of one shows under, or is written to, another."""

import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.agents.helpers import MCP_COMMAND, make_due
from tests.chat_page.screen import Chat
from tests.support import Gate, Tool, wait_for


def holders(team, word):
    """The agents that have `word` in a file of their home. The UI's own files and the logs do not count."""
    found = set()
    for path in team.home.rglob("*"):
        parts = path.relative_to(team.home).parts
        if path.is_file() and not {"hermes-ui", "logs"} & {*parts} and word.encode() in path.read_bytes():
            found.add(parts[1] if parts[0] == "profiles" else "default")
    return found


def viewers(server, path, word):
    return {agent for agent in ("default", "luna", "byte") if word in json.dumps(server.get(path, agent=agent))}


def test_chats_at_the_same_time_keep_their_persona_memory_folder_and_records(team, team_server, tmp_path):
    server, gates, streams = team_server, {}, {}
    for agent in ("default", "luna", "byte"):
        (tmp_path / agent).mkdir()
        server.post("/api/spaces", {"path": str(tmp_path / agent)})
        gates[agent] = Gate()
        team.model.script(
            f"errand-of-{agent}",
            gates[agent],
            Tool("memory", action="add", target="memory", content=f"secret-of-{agent}"),
            Tool("write_file", path="note.txt", content=agent),
            f"Finished by {agent}",
        )
        streams[agent] = server.send(f"errand-of-{agent}", agent=agent, workspace=str(tmp_path / agent))
        gates[agent].wait()
    for gate in gates.values():
        gate.release()
    for agent, stream in streams.items():
        assert stream.finish().text == f"Finished by {agent}"
        assert (tmp_path / agent / "note.txt").read_text() == agent  # the plugin's doing
    for agent, stream in streams.items():
        assert server.get("/api/plugin", agent=agent)["state"] == "active"
        system = team.model.sent(f"errand-of-{agent}")[0].system
        assert ("You are Luna" in system, "You are Byte" in system) == (agent == "luna", agent == "byte")
        assert holders(team, f"errand-of-{agent}") == holders(team, f"secret-of-{agent}") == {agent}
        assert viewers(server, "/api/memory", f"secret-of-{agent}") == {agent}
        for path in ("/api/sessions", "/api/sessions?q=errand", "/api/tasks", "/api/logs?name=all&limit=5000"):
            assert viewers(server, path, stream.session_id) == {agent}, path
    for agent in ("luna", "byte"):
        assert viewers(server, "/api/logs?limit=5000", f"/p/{agent}/") <= {agent}
    assert viewers(server, "/api/logs?limit=5000", "Starting Hermes Gateway") == set()
    assert server.get("/api/logs", name="shared", q="Starting Hermes Gateway")["lines"]
    assert server.get("/api/logs", name="shared", q="errand-of")["lines"] == []
    server.get(f"/api/sessions/{streams['luna'].session_id}/messages", agent="byte", status=404)

    server.chat("What do you recall?", agent="luna")
    system = team.model.sent("What do you recall?")[0].system
    assert [agent for agent in streams if f"secret-of-{agent}" in system] == ["luna"]

    everyone = server.get("/api/tasks", agents="luna,byte")["tasks"]
    assert {(task["agent"], task["session_id"]) for task in everyone} >= {
        (agent, streams[agent].session_id) for agent in ("luna", "byte")
    }
    assert "default" not in {task["agent"] for task in everyone}


def test_the_dashboard_counts_only_its_agent(team, team_server):
    def figures(agent):
        return json.dumps(team_server.get("/api/dashboard/usage", agent=agent))

    team_server.chat("Count me", agent="pip")
    wait_for(lambda: "scripted-a" in figures("pip"))
    assert "scripted-a" not in figures("pixel")


def test_a_skill_belongs_to_one_agent(team, team_server):
    skill = {"name": "moon-gazing", "description": "Look up.", "instructions": "Gaze."}
    team_server.post("/api/skills", skill, agent="luna")
    team.model.script("list-skills", Tool("skills_list"), "Listed")
    for agent in ("luna", "byte", "default"):
        team_server.chat(f"list-skills {agent}", agent=agent)
        seen = json.dumps(team.model.sent(f"list-skills {agent}")[-1].messages)
        assert ("moon-gazing" in seen) == (agent == "luna"), agent
    assert viewers(team_server, "/api/skills", "moon-gazing") == holders(team, "moon-gazing") == {"luna"}


def test_an_mcp_server_belongs_to_one_agent(team, team_server):
    team_server.post("/api/mcp", {"name": "lunar-tools", "command": MCP_COMMAND}, agent="luna")
    [listed] = team_server.get("/api/mcp", agent="luna")["servers"]
    assert listed["needs_gateway"] == (team.generation == "0.19")
    assert viewers(team_server, "/api/mcp", "lunar-tools") == holders(team, "lunar-tools") == {"luna"}
    team_server.chat("Which tools?", agent="byte")
    assert "lunar" not in json.dumps(team.model.sent("Which tools?")[0].body)
    team_server.delete("/api/mcp/lunar-tools", agent="luna")


def test_a_job_belongs_to_one_agent_and_fires_as_it(team, team_server):
    server, home = team_server, team.home / "profiles/luna"
    job = server.post("/api/cron", {"name": "Moonrise", "schedule": "0 3 * * *", "prompt": "moon-report"}, agent="luna")
    assert viewers(server, "/api/cron", "Moonrise") == holders(team, "Moonrise") == {"luna"}
    week = {"first": datetime.now().date().isoformat(), "agents": "default,luna"}
    runs = wait_for(lambda: [run for day in server.get("/api/cron/calendar", **week)["days"] for run in day["runs"]])
    assert {(run["agent"], run["name"]) for run in runs} == {("luna", "Moonrise")}
    if team.generation == "0.19":  # 0.22 fires it by itself: see test_messaging.py
        make_due(home)
        server.restart()
        wait_for(lambda: any(run["output"] for run in server.get(f"/api/cron/{job['id']}/runs", agent="luna")["runs"]))
        assert "You are Luna" in team.model.sent("moon-report")[0].system
        assert holders(team, "moon-report") == {"luna"}
    server.delete(f"/api/cron/{job['id']}", agent="luna")


@pytest.mark.generation("0.22")
def test_a_tab_that_switches_agent_leaves_the_other_tab_and_each_runs_model_and_key(team, team_server, make_context):
    config, gate = team.home / "profiles/luna/config.yaml", Gate()
    shared = config.read_text()
    own = re.sub(r"(?m)^  api_key: .*", "  api_key: key-of-luna", shared.replace("scripted-a", "scripted-b"))
    team.model.script("Side by side", "Begun", gate, Tool("terminal", command="true"), "Ended.")
    context = make_context()
    config.write_text(own)
    try:
        luna, byte = (Chat(team_server, context.new_page(), f"?agent={name}") for name in ("luna", "byte"))
        for tab, name in ((luna, "luna"), (byte, "byte")):
            tab.send(f"Side by side as {name}")
            tab.shows(f"Side by side as {name}", "Begun")
        byte.page.get_by_role("button", name="Agent: Byte").click()
        byte.page.get_by_role("menuitemradio", name="Pixel").click()
        byte.shows()
        gate.release()
        luna.answered("Ended.")
        luna.page.reload()
        luna.answered("Ended.")
        expect(luna.page.get_by_role("button", name="Agent: Luna")).to_be_visible()
        wait_for(lambda: len(team.model.sent("Side by side as byte")) == 2)
    finally:
        config.write_text(shared)
    for name, model in (("luna", "scripted-b"), ("byte", "scripted-a")):
        used = [(one.body["model"], "key-of-luna" in str(one.headers)) for one in team.model.sent(f"side as {name}")]
        assert used == [(model, name == "luna")] * 2
