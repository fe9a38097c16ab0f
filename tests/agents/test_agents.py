"""Making, cloning and deleting agents, and the gateways that serve them."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from hermes_ui.hermes.env_file import EnvFile
from tests.support import Gate, screenshot


def agents(server):
    return {agent["name"]: agent for agent in server.get("/api/agents")["agents"]}


def test_the_life_of_an_agent(own, make_server):
    own.configure({"model": {"api_key": "${HOUSE_KEY}"}, "telegram": {"channel_prompts": {"1": "private"}}})
    secrets = {"FUTURECHAT_BOT_TOKEN": "private", "SLACK_APP_TOKEN": "private"}
    EnvFile(own.home / ".env").update({"HOUSE_KEY": "house", "DEEPSEEK_API_KEY": "deep", **secrets})
    own.start()
    server, folder = make_server(own), own.home / "profiles"
    server.request("PUT", "/api/memory/memory", "private", headers={"If-Match": etag(server, "default")})
    assert (own.home / "memories/MEMORY.md").read_text() == "private"

    if own.generation == "0.19":  # the setting is on, but the running gateway would answer as the default agent
        (folder / "early").mkdir(parents=True)
        (folder / "early/SOUL.md").write_text("Early.")
        with (own.home / "config.yaml").open("a") as config:
            config.write("gateway:\n  multiplex_profiles: true\n")
        job = {"name": "Stray", "schedule": "0 3 * * *", "prompt": "x"}
        assert server.post("/api/cron", job, agent="early", status=409)["error"]["code"] == "not_multiplexed"
        assert server.get("/api/cron")["jobs"] == []
        shutil.rmtree(folder / "early")

    made = server.post("/api/agents", {"name": "Scout", "role": "Travel planning"})
    assert (made["state"], made["role"], made["model"], made["port"]) == ("up", "Travel planning", "scripted-a", None)
    assert server.chat("Hello", agent="scout").text == "Echo: Hello"
    assert "You are Scout" in own.model.sent("Hello")[0].system
    server.post("/api/skills", {"name": "maps", "description": "Maps.", "instructions": "Map."}, agent="scout")
    server.request(
        "PUT", "/api/memory/memory", "private", headers={"If-Match": etag(server, "scout")}, query={"agent": "scout"}
    )
    EnvFile(folder / "scout/.env").update(secrets)

    assert server.post("/api/agents", {"name": "twin", "clone": "scout"})["role"] == "Travel planning"
    assert "maps" in [skill["name"] for skill in server.get("/api/skills", agent="twin")["skills"]]
    keys = [EnvFile(home / ".env").read() for home in (own.home, folder / "scout", folder / "twin")]
    assert len({env["API_SERVER_KEY"] for env in keys}) == 3
    assert keys[2].keys() == {"API_SERVER_KEY", "HOUSE_KEY", "DEEPSEEK_API_KEY"}
    assert (folder / "twin/.env").stat().st_mode & 0o077 == 0
    for path in (folder / "twin/config.yaml", *folder.glob("twin/memories/*")):
        assert "private" not in path.read_text()

    def control(action, **options):
        return server.post("/api/agents/twin/gateway", {"action": action}, **options)

    control("stop", status=409)  # it would stop every agent
    assert control("own")["port"] not in (None, own.port)
    assert server.chat("On my own", agent="twin").text == "Echo: On my own"
    assert control("stop")["state"] == "down"
    server.restart()
    found = agents(server)
    assert (found["twin"]["state"], bool(found["twin"]["port"]), found["scout"]["state"]) == ("down", True, "up")
    assert control("share")["port"] is None
    assert server.chat("Back again", agent="twin").text == "Echo: Back again"

    gate = Gate()
    stream = server.send(own.model.script("Hold on", gate, "Done"), agent="scout")
    gate.wait()
    server.delete("/api/agents/scout", status=409)
    gate.release()
    stream.finish()
    server.delete("/api/agents/scout")
    assert list(agents(server)) == ["default", "twin"]
    server.get("/api/sessions", agent="scout", status=404)

    server.post("/api/agents", {"name": "scout"})
    assert server.get("/api/sessions", agent="scout")["sessions"] == []
    assert "private" not in json.dumps(server.get("/api/memory/memory/history", agent="scout"))
    chat = server.chat("Anew", agent="scout")
    server.restart()
    assert chat.session_id.encode() in b"".join(path.read_bytes() for path in folder.glob("scout/state.db*"))


def etag(server, agent):
    return server.request("GET", "/api/memory/memory", query={"agent": agent}).headers["ETag"]


def test_bad_names_are_refused_and_a_soul_is_saved_as_it_was_written(make_server):
    server = make_server()
    for name in ("", "../up", "-p", "a b", "é", "x" * 65, "default", "root"):
        server.post("/api/agents", {"name": name}, status=400)
    server.post("/api/agents", {"name": "fine", "clone": "nobody"}, status=404)
    server.delete("/api/agents/default", status=400)
    assert not (server.home / "profiles").exists()

    target = server.root / "dotfiles.md"
    target.write_bytes("\ufeff# Me\r\n<!-- Role: hidden -->\r\n**Role:** Butler\r\n".encode())
    target.chmod(0o640)
    (server.home / "SOUL.md").symlink_to(target)
    assert agents(server)["default"]["role"] == "Butler"
    opened = server.get("/api/agents/default/soul")
    server.put("/api/agents/default/soul", {**opened, "text": opened["text"].replace("Butler", "Cook")})
    server.put("/api/agents/default/soul", {**opened, "text": "Stale"}, status=412)
    assert target.read_bytes() == "\ufeff# Me\r\n<!-- Role: hidden -->\r\n**Role:** Cook\r\n".encode()
    assert (server.home / "SOUL.md").is_symlink() and target.stat().st_mode & 0o777 == 0o640


def test_the_starter_team_and_its_schedule_overwrite_nothing(team, team_server):
    def schedules():
        return {
            name: [job for job in team_server.get("/api/cron", agent=name)["jobs"] if "in" in job["name"]]
            for name in ("sage", "nova", "pixel", "byte", "pip", "luna")
        }

    soul = team.home / "profiles/nova/SOUL.md"
    edited = soul.read_text() + "Mine.\n"
    soul.write_text(edited)
    assert len(team_server.post("/api/starter-team", {"schedule": True})["scheduled"]) == 6
    assert team_server.post("/api/starter-team", {"schedule": True}) == {"made": [], "scheduled": []}
    assert soul.read_text() == edited
    made = schedules()
    expected = ["30 8 * * 1-5", *(f"0 10 * * {day}" for day in range(1, 6))]
    assert [job["schedule"]["expr"] for jobs in made.values() for job in jobs] == expected
    for name, [job] in made.items():
        team_server.delete(f"/api/cron/{job['id']}", agent=name)


@pytest.mark.generation("0.22")
def test_the_page_follows_the_chosen_agent(team, team_server, page, phone):
    job = team_server.post("/api/cron", {"name": "Tides", "schedule": "0 3 * * *", "prompt": "x"}, agent="luna")
    team_server.open(page, "agents")
    card = page.get_by_role("region", name="Pixel")
    expect(card).to_contain_text("Ready")
    screenshot(page, "agents")
    card.get_by_role("button", name="SOUL.md").click()
    soul = page.get_by_role("textbox", name="SOUL.md")
    expect(soul).to_have_value((team.home / "profiles/pixel/SOUL.md").read_text())
    soul.fill(soul.input_value() + "Loves teal.\n")
    screenshot(page, "agents-soul")
    page.get_by_role("button", name="Save").click()
    expect(soul).to_be_hidden()

    page.get_by_role("region", name="Nova").get_by_role("link", name="Chat").click()
    page.get_by_role("textbox", name="Message").fill("Roll it out")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Echo: Roll it out")
    assert (team.home / "profiles/pixel/SOUL.md").read_text().endswith("Loves teal.\n")
    page.get_by_role("button", name="Agent: Nova").click()
    screenshot(page, "agents-switcher")
    page.get_by_role("menuitemradio", name="Pixel").click()
    expect(page.get_by_role("button", name="Agent: Pixel")).to_be_visible()
    expect(page.get_by_text("Roll it out")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("log")).to_contain_text("Echo: Roll it out")
    page.go_back()
    expect(page.get_by_role("button", name="Agent: Hermes")).to_be_visible()

    team_server.open(page, "tasks")
    page.get_by_role("button", name="All agents").click()
    task = page.get_by_role("region", name="Done").get_by_role("link", name="Roll it out")
    expect(task).to_contain_text("Nova")
    screenshot(page, "agents-tasks")
    page.get_by_role("button", name="Nova", exact=True).click()
    expect(task).to_be_hidden()
    team_server.open(page, "cron/calendar/month")
    page.get_by_role("button", name="Later").click()
    expect(page.get_by_role("link", name="Luna: Tides").first).to_be_visible()
    screenshot(page, "agents-calendar")
    page.get_by_role("link", name="Luna: Tides").first.click()
    expect(page.get_by_role("button", name="Agent: Luna")).to_be_visible()
    expect(page.get_by_role("heading", name="Tides")).to_be_visible()

    team_server.open(phone, "agents?agent=gone")
    expect(phone.get_by_role("button", name="Agent: Hermes")).to_be_visible()
    expect(phone.get_by_role("region", name="Byte")).to_contain_text("Backend")
    screenshot(phone, "agents")
    team_server.open(phone, "tasks")
    phone.get_by_role("button", name="All agents").click()
    expect(phone.get_by_role("link", name="Roll it out").first).to_be_visible()
    screenshot(phone, "agents-tasks")
    team_server.delete(f"/api/cron/{job['id']}", agent="luna")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_role_is_read_whatever_ends_the_lines(make_server, end):
    server = make_server()
    (server.home / "SOUL.md").write_bytes(end.join(["# Me", "Role: Butler", "More."]).encode())
    assert server.get("/api/agents")["agents"][0]["role"] == "Butler"
