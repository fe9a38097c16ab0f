"""When jobs ran and will run, in Hermes's time zone."""

from __future__ import annotations

import re
import time
from collections import Counter
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from ..core import Core
from ..errors import Invalid
from ..hermes import Profile
from ..hermes.cron import CronStore, epoch, next_run, runs_left
from ..http import Json
from ..lookups import Lookups

MAX_SCHEDULE = 200
PAST_PER_DAY = 24
_FORMS = "Use a cron expression of five fields (0 9 * * 1-5), an interval (every 2h) or a time (2030-01-31T09:00)."


class Times(NamedTuple):
    jobs: dict[str, Any]
    zone: str
    pending: bool
    error: str | None


def check_schedule(store: CronStore, text: str) -> Json:
    """`{text, schedule, upcoming, timezone}` as Hermes understands it; Invalid if it would never run."""
    text = " ".join(text.split())
    if not 0 < len(text) <= MAX_SCHEDULE:
        raise Invalid(f"A schedule has 1 to {MAX_SCHEDULE} characters. {_FORMS}", "bad_schedule")
    if re.fullmatch(r"[0-9]+ ?[A-Za-z]+", text):  # once on Hermes 0.19, and recurring on 0.22
        text = f"every {text}"
    try:
        found = _parsed(store.profile, text, store.configured_zone(), time.time() // 60)
    except Invalid as error:
        cause = error.message.partition(". Use")[0].rstrip(".")
        raise Invalid(f"{cause}. {_FORMS}", "bad_schedule") from error
    if len(found["schedule"].get("expr", "").split()) > 5:
        raise Invalid(f"Hermes checks its jobs once a minute, so a schedule has no seconds. {_FORMS}", "bad_schedule")
    if not found["upcoming"]:
        raise Invalid("That time has passed. Choose one in the future.", "bad_schedule")
    return {**found, "text": text, "timezone": found["timezone"] or store.host_zone()}


@lru_cache(maxsize=32)
def _parsed(profile: Profile, text: str, zone: str, minute: float) -> Json:
    """The answer holds for as long as the zone and the minute do."""
    return dict(profile.script("cron_times", {"schedule": text}))


def upcoming(core: Core, store: CronStore, jobs: list[Json], **span: object) -> Times:
    """Each active job's next runs; with `first` and `days`, its runs on those days."""
    active = [
        {"id": job["id"], "schedule": job["schedule"], "next_run_at": job["next_run_at"], "left": runs_left(job)}
        for job in jobs
        if next_run(job)
    ]
    zone, profile = store.configured_zone(), store.profile
    # What follows an overdue run depends on when it is made up for.
    overdue = any((epoch(job["next_run_at"]) or 0) < time.time() for job in active)
    stamp = (active, zone, overdue and time.time() // 60)

    def work() -> tuple[list[Json], Json]:
        return active, profile.script("cron_times", {"jobs": active, **span})

    answer = core.use(Lookups).get("cron", (profile.name, *span.values()), stamp, work)
    unknown: Json = {"jobs": {}, "timezone": zone}
    asked, found = answer.value or ([], unknown)
    current = {job["id"] for job in active if job in asked}
    times = {job_id: runs for job_id, runs in found["jobs"].items() if job_id in current}
    return Times(times, found["timezone"] or store.host_zone(), answer.pending, answer.error)


def calendar(core: Core, store: CronStore, first: date, count: int) -> Json:
    jobs = store.jobs()
    times = upcoming(core, store, jobs, first=first.isoformat(), days=count)
    known = {job["id"]: str(job.get("name") or job["id"]) for job in jobs}
    known.update({job["id"]: job["name"] for job in store.finished(set(known))})
    days: dict[str, Json] = {str(first + timedelta(number)): {"runs": [], "more": []} for number in range(count)}
    counts: Counter[tuple[str, str]] = Counter()
    for run in store.runs_between(str(first), str(first + timedelta(count))):
        day, job = run.pop("date"), run["job"]
        if job in known and day in days:
            counts[day, job] += 1
            if counts[day, job] <= PAST_PER_DAY:
                days[day]["runs"].append(run)
            elif counts[day, job] == PAST_PER_DAY + 1:
                days[day]["more"].append(job)
    for job, planned in times.jobs.items():
        for day, found in planned.items():
            days[day]["runs"] += [{"job": job, "time": time, "status": "planned"} for time in found["times"]]
            if found["more"] and job not in days[day]["more"]:
                days[day]["more"].append(job)
    for run in (run for found in days.values() for run in found["runs"]):
        run.update(name=known.get(run["job"], run["job"]), agent=store.profile.name)
    listed = [
        {"date": day, "runs": sorted(found["runs"], key=lambda run: run["time"]), "more": found["more"]}
        for day, found in days.items()
    ]
    return {"days": listed, "timezone": times.zone, "pending": times.pending, "error": times.error}
