"""The first-run steps. `curl` is a stand-in that gives a local installer."""

import os

import pytest
from playwright.sync_api import expect

from tests.support import screenshot, wait_for
from tests.support.jobs import finished

# The packages of Hermes lack the script that does the import. Its real command drives this one.
MIGRATOR = """
import json

def resolve_selected_options(*args, **options):
    return set()

class Migrator:
    def __init__(self, **options):
        self.__dict__.update(options)

    def migrate(self):
        status = (self.source_root / "outcome").read_text()
        status = "migrated" if status == "conflict" and self.overwrite else status
        if status == "error" and not self.execute:
            status = "migrated"
        if self.execute and status == "migrated":
            (self.target_root / "imported").write_text(f"keys={self.migrate_secrets}")
        return {"summary": {status: 1}, "items": [{"kind": "soul", "status": status}]}
"""


def steps(server):
    return {step["id"]: step["done"] for step in server.get("/api/setup")["steps"]}


@pytest.mark.generation("0.22")
def test_from_nothing_to_a_team(own, make_server, programs, page, phone):
    settings = own.home / "config.yaml"
    settings.write_text("approvals:" + settings.read_text().partition("approvals:")[2])
    (own.home / ".env").write_text(f"API_SERVER_PORT={own.port}\n")
    installer = own.root / "install.sh"
    installer.write_text("echo Fetching things\nsleep 600\n")
    programs("curl", f"cat {installer}")
    server = make_server(own, env={"PATH": f"{programs.folder}{os.pathsep}{os.defpath}"})
    assert steps(server) == {"install": False, "provider": False, "team": False}

    server.open(phone)
    expect(phone.get_by_role("button", name="Connect a provider")).to_be_disabled()
    screenshot(phone, "setup")
    server.open(page)
    page.get_by_role("button", name="Install Hermes").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("install.sh | bash")
    dialog.get_by_role("button", name="Run the installer").click()
    expect(dialog).to_contain_text("Fetching things")
    page.reload()
    page.get_by_role("button", name="Install Hermes").click()
    expect(dialog).to_contain_text("Fetching things")
    screenshot(page, "setup-install")
    dialog.get_by_role("button", name="Cancel").click()
    expect(dialog).to_contain_text("Cancelled")
    installer.write_text("echo All fine\n")
    dialog.get_by_role("button", name="Run the installer").click()
    expect(dialog).to_contain_text("there is no")
    installer.write_text(f"mkdir -p ~/.local/bin && ln -s {own.cli} ~/.local/bin/hermes\n")
    dialog.get_by_role("button", name="Run the installer").click()
    dialog.get_by_role("button", name="Continue").click()
    screenshot(page, "setup")

    page.get_by_role("button", name="Connect a provider").click()
    expect(dialog).to_contain_text("DeepSeek")
    screenshot(page, "setup-provider")
    page.get_by_role("button", name="Custom endpoint", exact=True).click()
    page.get_by_label("Name", exact=True).fill("box")
    page.get_by_label("Address").fill(own.model.url)
    page.get_by_role("button", name="Connect", exact=True).click()
    assert not steps(server)["provider"]
    page.get_by_role("button", name="Use as default").click()
    page.get_by_role("button", name="Start chatting").click(timeout=180_000)
    assert steps(server) == {"install": True, "provider": True, "team": False}
    assert server.chat("First words").text == "Echo: First words"

    for name in ("luna", "pixel", "byte", "nova"):  # making one takes Hermes seconds, so two stand for all
        (own.home / "profiles" / name).mkdir(parents=True)
        (own.home / "profiles" / name / "SOUL.md").write_text("Here already.")
    page.get_by_role("button", name="Set up the starter team").click()
    expect(dialog).to_contain_text("spend tokens")
    screenshot(page, "setup-team")
    dialog.get_by_role("button", name="Set up the team").click()
    expect(dialog).to_be_hidden(timeout=300_000)
    expect(page.get_by_role("region", name="First run")).to_have_text("All set")
    assert server.chat("Hello Pip", agent="pip").text == "Echo: Hello Pip"
    assert server.get("/api/cron", agent="sage")["jobs"] == []
    page.get_by_role("button", name="Hide for good").click()
    expect(phone.get_by_role("region", name="First run")).to_be_hidden()
    wait_for(lambda: server.get("/api/settings")["setup_dismissed"])


def test_a_migration_is_judged_by_its_outcome(own, make_server, programs, page):
    programs("pgrep", "exit 1")
    programs("systemctl", "exit 1")
    server = make_server(own, env={"PATH": f"{programs.folder}{os.pathsep}{own.env['PATH']}"})
    server.post("/api/setup/migrate", {"action": "preview"}, status=404)
    source, imported = own.root / ".clawdbot", own.home / "imported"
    source.mkdir()

    def run(action, **options):
        return finished(server, server.post("/api/setup/migrate", {"action": action, **options}))

    assert "without its migration script" in run("run")["error"]
    script = own.home / "skills/migration/openclaw-migration/scripts/openclaw_to_hermes.py"
    script.parent.mkdir(parents=True)
    script.write_text(MIGRATOR)
    (source / "outcome").write_text("error")
    assert "1 of the items" in run("run")["error"]
    (source / "outcome").write_text("conflict")
    assert "Nothing was imported" in run("run")["error"]
    server.post("/api/setup/migrate", {"action": "cleanup"}, status=409)
    assert steps(server)["migrate"] is False

    server.open(page).get_by_role("button", name="Migrate from OpenClaw").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("switch", name="Include API keys")).not_to_be_checked()
    dialog.get_by_role("switch", name="Replace").check()
    dialog.get_by_role("button", name="Preview").click()
    expect(dialog).to_contain_text("1 would migrate")
    screenshot(page, "setup-migrate")
    assert not imported.exists()
    dialog.get_by_role("button", name="Import").click()
    expect(dialog.get_by_role("button", name="Archive")).to_be_enabled()
    assert (imported.read_text(), steps(server)["migrate"]) == ("keys=False", True)
    assert run("run", keys=True, overwrite=True)["state"] == "done"
    assert imported.read_text() == "keys=True"

    programs("systemctl", "echo active")
    assert "still running" in run("cleanup")["error"]
    programs("systemctl", "exit 1")
    assert run("cleanup")["state"] == "done"
    assert (own.root / ".clawdbot.pre-migration/outcome").exists()
    assert "migrate" not in steps(server)
