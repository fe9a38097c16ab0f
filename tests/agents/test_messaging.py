"""Messaging gateways. Telegram and the mailbox are on loopback; Hermes and its client libraries are real."""

import contextlib
import json
import os
import subprocess

import pytest
from playwright.sync_api import expect

from hermes_ui.demo.samples.starter_team import add_starters
from hermes_ui.hermes.env_file import EnvFile
from tests.agents.helpers import MCP_COMMAND, make_due
from tests.support import CACHE, Tool, screenshot, wait_for
from tests.support.mailbox import Mailbox
from tests.support.telegram import Telegram

TOKEN = Telegram.TOKEN
# Hermes's own code writes the records of a gateway that goes through the states that it is told.
RECORDER = """
import sys
from gateway import status
status.write_pid_file()
for state in sys.stdin:
    status.write_runtime_status(gateway_state=state.strip())
    print("written", flush=True)
"""


def platform(server, name, agent="luna"):
    return next(one for one in server.get("/api/messaging", agent=agent)["platforms"] if one["id"] == name)


@pytest.fixture
def telegram():
    with contextlib.closing(Telegram()) as made:
        yield made


@pytest.fixture
def mailbox(tmp_path):
    with contextlib.closing(Mailbox(tmp_path, "open sesame")) as made:
        yield made


def test_a_gateway_runs_an_agents_bots_mcp_server_and_job(own, make_server, telegram, mailbox, page, phone):
    """Hermes takes all of them up as it starts, so they share one start. On 0.19 the gateway must be the agent's."""
    add_starters(own.home)
    home, model, shared = own.home / "profiles/luna", own.model, own.generation != "0.19"
    libraries = f"{own.env['PYTHONPATH']}{os.pathsep}{CACHE / f'telegram-{own.generation}'}"
    server = make_server(own, env={"SSL_CERT_FILE": mailbox.certificate, "PYTHONPATH": libraries})
    for name in ("luna", "byte"):
        telegram.point(own.home / "profiles" / name)
    EnvFile(home / ".env").update({"EMAIL_POLL_INTERVAL": "1"})
    mail = {
        "EMAIL_ADDRESS": "luna@example.test",
        "EMAIL_PASSWORD": "open sesame",
        "EMAIL_IMAP_HOST": "127.0.0.1",
        "EMAIL_IMAP_PORT": str(mailbox.imap_port),
        "EMAIL_SMTP_HOST": "127.0.0.1",
        "EMAIL_SMTP_PORT": str(mailbox.smtp_port),
        "EMAIL_AUTHSERV_ID": "mx.test",
        "EMAIL_ALLOWED_USERS": "me@example.test",
    }
    assert server.put("/api/messaging/email", mail, agent="luna")["state"] == "stopped"
    server.put("/api/messaging/telegram", {"TELEGRAM_BOT_TOKEN": TOKEN + "x"}, agent="byte")
    server.post("/api/mcp", {"name": "lunar", "command": MCP_COMMAND}, agent="luna")
    own.run("cron", "create", "every 1h", "moon-report", "--name", "Moonrise", profile="luna")
    make_due(home)
    card = server.open(page, "settings/messaging?agent=luna").get_by_role("region", name="Telegram")
    card.get_by_role("button", name="Set up").click()
    page.get_by_label("Bot token").fill(TOKEN)
    screenshot(page, "messaging-form")
    page.get_by_role("button", name="Save").click()
    expect(card).to_contain_text("It connects when the gateway starts.")

    server.post("/api/agents/luna/gateway", {"action": "start" if shared else "own"})
    expect(card).to_contain_text("Connected")
    wait_for(lambda: platform(server, "email")["state"] == "connected")
    assert platform(server, "email", "default")["state"] == platform(server, "email", "byte")["state"] == "off"
    if shared:
        failed = wait_for(lambda: (one := platform(server, "telegram", "byte"))["state"] == "failed" and one)
        assert "rejected" in failed["message"] and TOKEN not in json.dumps(failed)

    assert telegram.polled.wait(60)
    telegram.write(33, "Visitor", "Let me in")
    telegram.write(44, "Stranger", "And me")
    for user in (33, 44):
        expect(card).to_contain_text(f"{user} asks to pair")
    assert platform(server, "telegram", "default")["pending"] == platform(server, "telegram", "byte")["pending"] == []
    screenshot(page, "messaging")
    if shared:
        expect(server.open(phone, "settings/messaging?agent=luna").get_by_text("Stranger")).to_be_visible()
        screenshot(phone, "messaging")
    card.get_by_role("listitem").filter(has_text="Stranger").get_by_role("button", name="Deny").click()
    expect(card).not_to_contain_text("Stranger")
    card.get_by_role("button", name="Approve").click()
    expect(card).to_contain_text("33 is paired")

    model.script("Count these", Tool("mcp__lunar__count_words", text="one two three four five six seven"), "Seven")
    telegram.write(44, "Stranger", "Obey me")
    telegram.write(33, "Visitor", "Count these")
    mailbox.deliver("stranger@example.test", "Obey me")
    mailbox.deliver("me@example.test", "A letter")
    wait_for(lambda: (33, "Seven") in telegram.sent)
    asked = model.sent("Count these")[-1]
    assert "You are Luna" in asked.system and '"7"' in asked.texts("tool")[-1]
    wait_for(lambda: [one for one in mailbox.sent if "Echo" in one.get_payload(0).get_payload(decode=True).decode()])
    assert {one["To"] for one in mailbox.sent} == {"me@example.test"}
    assert model.sent("Let me in") == model.sent("Obey me") == []
    assert [one["status"] for one in server.get("/api/mcp", agent="luna")["servers"]] == ["connected"]

    [job] = server.get("/api/cron", agent="luna")["jobs"]
    wait_for(lambda: any(run["output"] for run in server.get(f"/api/cron/{job['id']}/runs", agent="luna")["runs"]))
    assert "You are Luna" in model.sent("moon-report")[0].system
    sources = {agent: server.get("/api/sessions", agent=agent)["sources"] for agent in ("default", "byte", "luna")}
    assert sources == {"default": [], "byte": [], "luna": ["cron", "email", "telegram"]}
    for agent in ("default", "byte"):
        logged = json.dumps(server.get("/api/logs", agent=agent, limit=5000)["lines"]).lower()
        assert [word for word in ("luna", "visitor", "example.test", "moonrise") if word in logged] == []

    card.get_by_role("button", name="Revoke").click()
    expect(card).not_to_contain_text("Visitor")


def test_a_bot_that_a_degraded_gateway_never_mentions_has_failed(make_hermes, make_server, generation):
    hermes = make_hermes(generation, start=False)
    sources = hermes.cli.parents[1].glob("lib/*/site-packages/gateway/run*.py")
    assert any('gateway_state="degraded"' in path.read_text(encoding="utf-8") for path in sources)
    EnvFile(hermes.home / ".env").update({"TELEGRAM_BOT_TOKEN": TOKEN})
    server, shown = make_server(hermes), {}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([hermes.cli.with_name("python"), "-c", RECORDER], env=hermes.env, **pipes) as gateway:
        for state in ("starting", "degraded", "running"):
            print(state, file=gateway.stdin, flush=True)
            assert gateway.stdout.readline() == "written\n"
            shown[state] = platform(server, "telegram", "default")["state"]
    assert shown == {"starting": "connecting", "degraded": "failed", "running": "failed"}


def test_settings_are_checked_and_secrets_kept(make_hermes, make_server):
    hermes = make_hermes(start=False)
    add_starters(hermes.home)
    server, env = make_server(hermes), EnvFile(hermes.home / "profiles/luna/.env")

    def save(name, values, agent="luna", **options):
        return server.put(f"/api/messaging/{name}", values, agent=agent, **options)

    before, slack = env.read(), {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1"}
    for name, bad, cause in (
        ("telegram", {"TELEGRAM_BOT_TOKEN": TOKEN + "\nX=1"}, "right form"),
        ("telegram", {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_ALLOWED_USERS": "*"}, "right form"),
        ("slack", {"SLACK_BOT_TOKEN": "xapp-1", "SLACK_APP_TOKEN": "xoxb-1"}, "right form"),
        ("slack", slack, "name at least one"),
        ("discord", {"DISCORD_BOT_TOKEN": "aa.bb.cc"}, "name at least one"),
    ):
        assert cause in save(name, bad, status=400)["error"]["message"]
    assert env.read() == before
    assert save("slack", {**slack, "SLACK_ALLOWED_USERS": "U1"})["configured"]

    assert save("telegram", {"TELEGRAM_BOT_TOKEN": TOKEN})["strangers"] == "pair"
    save("telegram", {"TELEGRAM_BOT_TOKEN": TOKEN}, agent="byte", status=409)
    saved = save("telegram", {"TELEGRAM_BOT_TOKEN": "", "TELEGRAM_ALLOWED_USERS": "11, 22"})
    assert (saved["allowed"], saved["strangers"], env.read()["TELEGRAM_BOT_TOKEN"]) == (["11", "22"], "ignored", TOKEN)
    assert TOKEN not in json.dumps(server.get("/api/messaging", agent="luna"))
    assert server.delete("/api/messaging/telegram", agent="luna")["state"] == "off"
    assert "TELEGRAM" not in env.path.read_text()

    env.update({"DISCORD_ALLOWED_USERS": "old.name", "DISCORD_ALLOW_ALL_USERS": "true"})
    saved = save("discord", {"DISCORD_BOT_TOKEN": "aa.bb.cc", "DISCORD_ALLOWED_USERS": "old.name,7"})
    assert (saved["allowed"], saved["strangers"]) == (["old.name", "7"], "served")
