"""Messaging gateways. Only email connects, to a mailbox on loopback."""

import contextlib
import json
import subprocess

from playwright.sync_api import expect

from hermes_ui.demo.samples.starter_team import add_starters
from hermes_ui.hermes.env_file import EnvFile
from tests.support import screenshot, wait_for
from tests.support.mailbox import Mailbox

TOKEN = "123456789:" + "Ab1-" * 9


def platform(server, name, agent="luna"):
    return next(one for one in server.get("/api/messaging", agent=agent)["platforms"] if one["id"] == name)


def test_an_agent_connects_to_its_mailbox(own, make_server, tmp_path):
    add_starters(own.home)
    with contextlib.closing(Mailbox(tmp_path, "open sesame")) as mailbox:
        server = make_server(own, env={"SSL_CERT_FILE": mailbox.certificate})
        values = {
            "EMAIL_ADDRESS": "luna@example.test",
            "EMAIL_PASSWORD": "open sesame",
            "EMAIL_IMAP_HOST": "127.0.0.1",
            "EMAIL_IMAP_PORT": str(mailbox.imap_port),
            "EMAIL_SMTP_HOST": "127.0.0.1",
            "EMAIL_SMTP_PORT": str(mailbox.smtp_port),
        }
        server.put("/api/messaging/email", values, agent="luna", status=400)
        values["EMAIL_ALLOWED_USERS"] = "me@example.test"
        assert server.put("/api/messaging/email", values, agent="luna")["state"] == "stopped"
        server.post("/api/gateway/start", agent="luna")
        if own.generation == "0.19":
            assert platform(server, "email")["state"] == "shared"
            server.post("/api/agents/luna/gateway", {"action": "own"})
        wait_for(lambda: platform(server, "email")["state"] == "connected")
        assert platform(server, "email", "default")["state"] == platform(server, "email", "byte")["state"] == "off"

        server.put("/api/messaging/email", {"EMAIL_PASSWORD": "mistyped"}, agent="luna")
        wait_for(lambda: platform(server, "email")["state"] == "failed")
        assert "mistyped" not in json.dumps(platform(server, "email"))


def test_tokens_allowed_users_and_pairing(own, make_server, page, phone):
    add_starters(own.home)
    server, home = make_server(own), own.home / "profiles/luna"
    before = (home / ".env").read_text()
    for bad in ({"TELEGRAM_BOT_TOKEN": TOKEN + "\nX=1"}, {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_ALLOWED_USERS": "*"}):
        server.put("/api/messaging/telegram", bad, agent="luna", status=400)
    server.put("/api/messaging/slack", {"SLACK_BOT_TOKEN": "xapp-1", "SLACK_APP_TOKEN": "xoxb-1"}, status=400)
    assert (home / ".env").read_text() == before

    card = server.open(page, "settings/messaging?agent=luna").get_by_role("region", name="Telegram")
    card.get_by_role("button", name="Set up").click()
    page.get_by_label("Bot token").fill(TOKEN)
    page.get_by_label("Allowed user ids").fill("11, 22")
    screenshot(page, "messaging-form")
    page.get_by_role("button", name="Save").click()
    expect(card).to_contain_text("Allowed: 11, 22")
    assert TOKEN not in json.dumps(server.get("/api/messaging", agent="luna"))
    server.put("/api/messaging/telegram", {"TELEGRAM_BOT_TOKEN": TOKEN}, agent="byte", status=409)
    server.put("/api/messaging/telegram", {"TELEGRAM_BOT_TOKEN": "", "TELEGRAM_ALLOWED_USERS": "11"}, agent="luna")
    assert EnvFile(home / ".env").read()["TELEGRAM_BOT_TOKEN"] == TOKEN

    def store(code):
        command = [own.cli.with_name("python"), "-c", f"from gateway.pairing import *; s = PairingStore(); {code}"]
        return subprocess.check_output(command, env={**own.env, "HERMES_HOME": str(home)}, text=True).strip()

    store("s.generate_code('telegram', '33', 'Visitor'); s.generate_code('telegram', '44', 'Stranger')")
    expect(card).to_contain_text("44 asks to pair")
    assert platform(server, "telegram", "default")["pending"] == []
    screenshot(page, "messaging")
    expect(server.open(phone, "settings/messaging?agent=luna").get_by_text("Stranger")).to_be_visible()
    screenshot(phone, "messaging")
    card.get_by_role("listitem").filter(has_text="Stranger").get_by_role("button", name="Deny").click()
    expect(card).not_to_contain_text("Stranger")
    card.get_by_role("button", name="Approve").click()
    expect(card).to_contain_text("33 is paired")
    assert store("print(s.is_approved('telegram', '33'), s.is_approved('telegram', '44'))") == "True False"
    card.get_by_role("button", name="Revoke").click()
    expect(card).not_to_contain_text("Visitor")
    assert platform(server, "telegram")["allowed"] == ["11"]
    assert server.delete("/api/messaging/telegram", agent="luna")["state"] == "off"
    assert "TELEGRAM" not in (home / ".env").read_text()
