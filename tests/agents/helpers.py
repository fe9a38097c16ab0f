import json
import sys
from datetime import datetime, timedelta, timezone

from tests.support import REPO

MCP_COMMAND = f"{sys.executable} {REPO / 'hermes_ui/demo/mcp_server.py'}"


def make_due(home):
    """Bring a profile's jobs forward to a second ago."""
    stored = json.loads((home / "cron/jobs.json").read_text())
    for job in stored["jobs"]:
        job["next_run_at"] = (datetime.now(timezone.utc) - timedelta(seconds=1)).isoformat()
    (home / "cron/jobs.json").write_text(json.dumps(stored))
