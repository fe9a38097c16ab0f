import json
import subprocess
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pytest

from tests.support import Fail, wait_for
from tests.support.jobs import finished

JOB = {"name": "Briefing", "schedule": "0 9 * * *", "prompt": "Brief me"}


def settled(server, path, **query):
    return wait_for(lambda: not (found := server.get(path, **query))["pending"] and found)


def run_now(server, job):
    outcome = finished(server, server.post(f"/api/cron/{job}/run"))
    return outcome, server.get(f"/api/cron/{job}/runs")["runs"][0]


def test_each_change_reaches_hermes(server, hermes):
    server.post("/api/skills", {"name": "brevity", "description": "Be brief", "instructions": "Use nine words."})
    job = server.post("/api/cron", JOB)["id"]
    path = f"/api/cron/{job}"

    def stored():
        return hermes.api.get(f"/api/jobs/{job}")["job"]

    listing = settled(server, "/api/cron")
    upcoming = next(one for one in listing["jobs"] if one["id"] == job)["upcoming"]
    assert listing["timezone"] == "Asia/Tokyo"
    assert upcoming[0] == datetime.fromisoformat(stored()["next_run_at"]).timestamp()
    assert upcoming[0] % 86400 == 0, "09:00 in Tokyo is midnight in UTC"
    assert upcoming == [upcoming[0] + day * 86400 for day in range(5)]

    server.patch(path, {"prompt": "Brief me well\n## Response\n\nPlease", "skills": ["brevity"], "schedule": "45m"})
    assert stored()["schedule"]["minutes"] == 45
    server.post(f"{path}/pause")
    assert stored()["state"] == "paused"
    server.post(f"{path}/run", status=409)
    server.post(f"{path}/resume")

    answer = f"**Calm** day\n\n## Response\n\nThe key is {hermes.key}"
    hermes.model.script("Brief me well", answer)
    outcome, run = run_now(server, job)
    assert (outcome["state"], run["status"]) == ("done", "completed"), outcome
    assert "Use nine words." in hermes.model.sent("Brief me well")[0].prompt
    output = server.get(f"{path}/output/{run['output']}")
    assert output["text"] == answer.replace(hermes.key, "[redacted]") and "Please" in output["record"]

    hermes.model.script("Brief me well", Fail(400, "No such model"))
    outcome, run = run_now(server, job)
    assert (outcome["state"], run["status"]) == ("failed", "failed") and "No such model" in run["error"]
    days = settled(server, "/api/cron/calendar", first=str(date.today() - timedelta(1)), days=4)["days"]
    statuses = [run["status"] for day in days for run in day["runs"] if run["job"] == job]
    assert statuses[:3] == ["completed", "failed", "planned"] and job in days[-1]["more"]

    server.patch(path, {"skills": [], "deliver": "telegram:42"})
    assert (stored()["skills"], stored()["deliver"]) == ([], "telegram:42")
    server.delete(path)
    hermes.api.get(f"/api/jobs/{job}", status=404)
    server.get(f"{path}/runs", status=404)


def test_a_one_off_keeps_its_output_or_becomes_recurring(server, hermes):
    once = {**JOB, "schedule": f"{date.today().year + 2}-01-31T09:00"}
    job = server.post("/api/cron", once)["id"]
    server.patch(f"/api/cron/{job}", {"schedule": "every 2h"})
    assert hermes.api.get(f"/api/jobs/{job}")["job"]["repeat"]["times"] is None
    server.patch(f"/api/cron/{job}", {"schedule": once["schedule"]})
    _, run = run_now(server, job)
    assert next(one for one in server.get("/api/cron")["jobs"] if one["id"] == job)["state"] == "completed"
    assert "Brief me" in server.get(f"/api/cron/{job}/output/{run['output']}")["text"]
    server.delete(f"/api/cron/{job}")
    assert job not in [one["id"] for one in server.get("/api/cron")["jobs"]]


@pytest.mark.parametrize("setting", ["timezone", "TZ"])
def test_the_calendar_is_what_the_scheduler_does_when_the_clocks_change(make_hermes, make_server, generation, setting):
    zone = "America/New_York"
    hermes = make_hermes(generation, {"timezone": zone} if setting == "timezone" else {}, start=False)
    hermes.env["TZ"] = zone if setting == "TZ" else "UTC"
    server = make_server(hermes)
    for first in (date(2090, 3, 10), date(2090, 11, 3)):  # two days before a change
        start = int(datetime(first.year, first.month, first.day, 6, tzinfo=timezone.utc).timestamp())
        end = start + 4 * 86400
        (hermes.home / "cron/jobs.json").unlink(missing_ok=True)
        script = [hermes.cli.with_name("python"), Path(__file__).with_name("fire_jobs.py"), str(start), str(end)]
        schedules = ["0 9 * * *", "30 2 * * *", "30 1 * * *", "every 10h"]
        done = subprocess.run([*script, *schedules], env=hermes.env, capture_output=True, text=True, check=True)
        calendar = settled(server, "/api/cron/calendar", first=str(first), days=5)
        assert calendar["timezone"] == zone
        runs = [run for day in calendar["days"] for run in day["runs"] if run["time"] < end]
        for (job, fired), schedule in zip(json.loads(done.stdout).items(), schedules):
            assert len(fired) >= 3
            assert [run["time"] for run in runs if run["job"] == job] == fired, (schedule, first)


def test_bad_input_is_named_before_the_gateway_is_asked(make_hermes, make_server, generation):
    server = make_server(make_hermes(generation, start=False))
    for schedule in ("", "soon", "61 * * * *", "0 0 31 2 *", "* * * * * *", "2001-01-01T09:00", "every 0m"):
        error = server.post("/api/cron", {**JOB, "schedule": schedule}, status=400)["error"]
        assert error["code"] == "bad_schedule", schedule
    server.post("/api/cron", {**JOB, "prompt": " "}, status=400)
    server.get("/api/cron/calendar", first="tomorrow", status=400)
    assert server.post("/api/cron", JOB, status=503)["error"]["code"] == "gateway_down"


def test_jobs_show_while_the_gateway_is_down_and_a_damaged_one_hides_no_other(offline):
    later = "2090-01-01T09:00:00+00:00"
    sound = {"id": "a" * 12, "name": "Sound", "schedule": {"kind": "interval", "minutes": 60}, "next_run_at": later}
    damaged = {"id": "b" * 12, "schedule": {"kind": "cron", "expr": "what"}, "next_run_at": later, "repeat": 3}
    (offline.home / "cron").mkdir(exist_ok=True)
    jobs = [{**sound, "repeat": {"times": 3, "completed": 1}}, damaged, None]
    (offline.home / "cron/jobs.json").write_text(json.dumps({"jobs": jobs}))
    assert [len(job["upcoming"]) for job in settled(offline, "/api/cron")["jobs"]] == [2, 1]
    offline.get(f"/api/cron/{sound['id']}/output/..%2F..%2Fsecret", status=400)
