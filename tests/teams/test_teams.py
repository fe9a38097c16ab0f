"""Teams: what they make, what each turn is told, and what a delete removes."""

import re
from pathlib import Path

from hermes_ui.demo.samples import Sample
from hermes_ui.demo.samples import teams as sample_channel
from hermes_ui.demo.samples.starter_team import add_starters
from tests.support import Tool, wait_for
from tests.teams.helpers import ask, seats, settled, turn_of

POD = {"name": "Research Pod", "goal": "Learn why <b>owls</b> hoot.", "members": ["luna", "sage"], "manager": "sage"}
SQUAD = {"name": "Équipe 二", "goal": "Release the kraken.", "members": ["pip", "sage"], "manager": "pip"}


def jobs(server, agent):
    return {job["id"]: job for job in server.get("/api/cron", agent=agent)["jobs"]}


def skills(hermes):
    return sorted(path.parent.parent.parent.name for path in hermes.home.glob("**/skills/delegate-*/SKILL.md"))


def test_a_team_from_making_to_deleting(team, team_server):
    server = team_server
    pod, squad = server.post("/api/teams", POD), server.post("/api/teams", SQUAD)
    assert (pod["members"], skills(team)) == (["sage", "luna"], ["pip", "sage"])
    assert [one["title"] for one in server.get("/api/channels")["channels"]] == ["#research-pod", "#équipe-二"]
    standup = jobs(server, "sage")[pod["job"]]
    assert standup["schedule"]["expr"] == "0 9 * * 1-5" and POD["goal"] in standup["prompt"]
    assert pod["job"] not in {**jobs(server, "default"), **jobs(server, "luna")}
    [kickoff] = settled(server, pod["channel"])
    assert POD["goal"] in kickoff["parts"][0]["text"]
    assert team.model.requests == []

    team.model.script(turn_of("Luna"), "Reading.")
    team.model.script("Start", Tool("skill_view", name=pod["skill"]), "Planned.")
    replies = ask(server, pod["channel"], "Start")
    assert [reply["speaker"] for reply in replies] == ["sage", "luna"]
    for request in team.model.requests:
        for said in (
            f"Goal: {POD['goal']}",
            "- Sage (agent id `sage`): Workflow manager",
            "- Luna (agent id `luna`): Research",
            "Project manager: Sage",
            f"`{team.cli} -p <agent id> chat",
            "- A subtask:",
        ):
            assert said in request.system
        assert "starts here" in request.text and "kraken" not in request.text
    assert f"load your skill {pod['skill']}" in team.model.requests[0].system
    assert pod["skill"] not in team.model.requests[-1].system
    assert "Delegating in Research Pod" in replies[0]["parts"][0]["result"]
    minutes = Path(re.search(r"Read the file (\S+),", standup["prompt"])[1])
    wait_for(lambda: minutes.exists() and re.search(r"## Luna, .*\n\n> Reading\.", minutes.read_text()))
    server.chat("Just us", agent="sage")
    assert "Team brief" not in team.model.requests[-1].system

    server.post("/api/teams", {**POD, "name": "research  pod"}, status=409)
    server.patch(f"/api/channels/{pod['channel']}", {"members": ["pip", "nova"]}, status=409)
    assert "manages Research Pod" in server.delete("/api/agents/sage", status=409)["error"]["message"]
    server.delete(f"/api/sessions/{pod['channel']}")
    assert server.post(f"/api/teams/{pod['id']}/channel")["id"] == pod["channel"]

    server.delete(f"/api/teams/{pod['id']}")
    assert [one["id"] for one in server.get("/api/teams")["teams"]] == [squad["id"]]
    assert (skills(team), pod["job"] in jobs(server, "sage"), minutes.exists()) == (["pip"], False, False)
    assert seats(team, "sage", pod["channel"]) + seats(team, "luna", pod["channel"]) == []
    assert [chat["id"] for chat in server.get("/api/sessions", source="channel")["sessions"]] == [squad["channel"]]

    server.delete(f"/api/cron/{squad['job']}", agent="pip")
    server.delete(f"/api/teams/{squad['id']}")
    assert (skills(team), server.get("/api/channels")) == ([], {"channels": []})


def test_a_team_that_cannot_be_made_leaves_nothing(make_hermes, make_server):
    hermes = make_hermes(start=False)
    add_starters(hermes.home)
    server = make_server(hermes)
    for change, status in (
        ({"members": ["sage"]}, 400),
        ({"members": ["nobody"]}, 404),
        ({"goal": " "}, 400),
        ({"goal": "x" * 2001}, 400),
        ({"name": ""}, 400),
        ({"manager": ""}, 400),
        ({}, 503),  # the gateway is down, so the standup cannot be scheduled
    ):
        server.post("/api/teams", {**POD, **change}, status=status)
    listed = server.get("/api/teams")
    assert (listed["teams"], server.get("/api/channels")["channels"], skills(hermes)) == ([], [], [])
    assert {one["name"]: one["members"] for one in listed["templates"]} == {
        "Web App Team": ["sage", "pixel", "byte", "pip"],
        "Research Pod": ["sage", "luna"],
        "Ship-It Squad": ["sage", "byte", "pip", "nova"],
    }


def test_the_demo_has_a_channel_with_a_round(make_hermes, make_server):
    hermes = make_hermes(start=False)
    add_starters(hermes.home)
    sample_channel.add(Sample(hermes))
    server = make_server(hermes)
    [channel] = server.get("/api/channels")["channels"]
    assert [message.get("speaker") for message in settled(server, channel["id"])] == [None, *channel["members"]]
    assert server.get("/api/chat/state", session_id=channel["id"])["queue"] == []
