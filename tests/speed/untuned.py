"""What `--untuned` adds to a home: the shapes of data that the usual one lacks."""

import contextlib
import dataclasses
import json
import sqlite3
import subprocess
from datetime import datetime, timedelta

from hermes_ui.demo.samples.starter_team import add_starters
from tests.support import tool_rows

from .home import Prose

SEED = 2
CHATS = {"big-result": "a 5 MB tool result", "many-calls": "500 tool calls in a turn"}
_CREATE_JOB = "from cron import jobs; jobs.create_job(prompt='Look.', schedule='* * * * *', name='Every minute')"


def sized(size):
    return dataclasses.replace(size, chinese=True, skills=max(size.skills, 1000))


def add(hermes, seed):
    prose = Prose(seed)
    lines = "".join(f"{prose.sentence(14)}\n" for _ in range(2000))
    big = {"output": lines * (5_000_000 // len(lines) + 1), "exit_code": 0}
    rows = tool_rows("terminal", {"command": "cat build.log"}, big)
    hermes.add_session("Show the log.", *rows, "The end.", id="big-result", title=CHATS["big-result"])
    rows = [
        row
        for number in range(500)
        for row in tool_rows("terminal", {"command": f"wc file-{number}.py"}, {"output": prose.sentence(80)})
    ]
    hermes.add_session("Count them all.", *rows, "The end.", id="many-calls", title=CHATS["many-calls"])
    add_starters(hermes.home)
    _add_busy_job(hermes)


def _add_busy_job(hermes):
    """It has the 1,000 runs that Hermes keeps, and rests for two hours, so that no run disturbs a measurement."""
    subprocess.run([hermes.cli.with_name("python"), "-I", "-c", _CREATE_JOB], env=hermes.env, check=True)
    file, now = hermes.home / "cron/jobs.json", datetime.now().astimezone().replace(second=0, microsecond=0)
    stored = json.loads(file.read_text())
    job = stored["jobs"][-1]
    job["next_run_at"] = (now + timedelta(hours=2)).isoformat()
    file.write_text(json.dumps(stored))
    with contextlib.closing(sqlite3.connect(hermes.home / "cron/executions.db")) as db, db:
        cursor = db.execute("SELECT * FROM executions WHERE status = 'completed'")
        model = dict(zip([column[0] for column in cursor.description], cursor.fetchone()))
        for minutes in range(1000, 0, -1):
            times = dict.fromkeys(
                ("claimed_at", "started_at", "finished_at"), (now - timedelta(minutes=minutes)).isoformat()
            )
            run = {**model, **times, "id": f"minute-{minutes}", "job_id": job["id"]}
            db.execute(f"INSERT INTO executions VALUES ({', '.join('?' * len(run))})", [*run.values()])
