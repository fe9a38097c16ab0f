"""What a shared Hermes 0.19 gateway gets wrong, or leaves undone, for all agents but the default."""

import pytest

from tests.support.telegram import Telegram

pytestmark = pytest.mark.generation("0.19")


def test_no_agents_variables_or_log_files_become_the_whole_gateways(team, team_server):
    """Hermes takes them from whoever first needs its agent code, so that must be the default, before anyone can ask."""
    log = (team.home / "logs/agent.log").read_text()
    assert log.index(f"run_agent: Loaded environment variables from {team.home}/.env") < log.index("server listening")

    mark = team.home / "hooks/hermes-ui/pid"
    pid = mark.read_text()
    mark.write_text("1")  # as after a start without the hook
    try:
        team_server.restart()
        assert "Restart it" in team_server.get("/api/gateway", agent="pixel")["message"]
    finally:
        mark.write_text(pid)
    assert team_server.get("/api/gateway", agent="pixel")["state"] == "up"


def test_a_bot_needs_a_gateway_of_its_agents_own(team_server):
    try:
        saved = team_server.put("/api/messaging/telegram", {"TELEGRAM_BOT_TOKEN": Telegram.TOKEN}, agent="pixel")
        assert saved["state"] == "shared"
    finally:
        team_server.delete("/api/messaging/telegram", agent="pixel")
