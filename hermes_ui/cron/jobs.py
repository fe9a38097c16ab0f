"""Listing and changing scheduled jobs. Every change goes through the gateway, which owns the file."""

from __future__ import annotations

import re
from typing import Any, Mapping, Sequence

from ..core import Core
from ..errors import Conflict, Invalid, NotFound, Upstream
from ..hermes import Profile
from ..hermes.cron import CronStore, described, state_of
from ..http import Json
from ..jobs import Job, Jobs
from ..store import erase
from .times import check_schedule, upcoming

RUN_SECONDS = 6 * 3600


def stored_job(store: CronStore, job_id: str) -> Json:
    jobs = {job["id"]: job for job in store.jobs()}
    job = jobs.get(job_id) or next((job for job in store.finished(set(jobs)) if job["id"] == job_id), None)
    if not job:
        raise NotFound("There is no such job. It may have been deleted.")
    return job


def _view(core: Core, job: Json, runs: Sequence[float] = (), running: bool = False) -> Json:
    view = described(job)
    return {
        **view,
        "running": running,
        "upcoming": view["upcoming"] and (list(runs) or view["upcoming"]),
        "error": view["error"] and core.hermes.redact(view["error"]),
    }


def list_jobs(core: Core, profile: Profile) -> Json:
    """`{jobs, timezone, pending}`, the soonest first. While `pending`, `upcoming` may hold only the next run."""
    store = profile.use(CronStore)
    jobs, running = store.jobs(), store.running()
    times = upcoming(core, store, jobs)
    jobs += store.finished({job["id"] for job in jobs})
    views = [_view(core, job, times.jobs.get(job["id"], ()), job["id"] in running) for job in jobs]
    views.sort(key=lambda job: (job["state"] == "completed", job["upcoming"][:1] or [float("inf")], job["name"]))
    return {"jobs": views, "timezone": times.zone, "pending": times.pending}


def create_job(
    core: Core,
    profile: Profile,
    name: str,
    schedule: str,
    prompt: str,
    deliver: str = "local",
    skills: Sequence[str] = (),
    repeat: int | None = None,
) -> Json:
    """Schedule a job, and give it as `list_jobs` does. `repeat` is the number of runs after which it ends."""
    store = profile.use(CronStore)
    fields = {"name": name, "prompt": prompt, "deliver": deliver, "skills": list(skills)}
    _check(fields)
    checked = check_schedule(store, schedule)
    created = store.call("POST", "", {**fields, "schedule": checked["text"], "repeat": repeat})["job"]
    core.changed("cron")
    return _view(core, created)


def update_job(core: Core, profile: Profile, job_id: str, fields: Mapping[str, Any]) -> Json:
    """Change any of `name`, `schedule`, `prompt`, `deliver` and `skills`; the others stay as they are."""
    store = profile.use(CronStore)
    job, changes = stored_job(store, job_id), dict(fields)
    _check({**_view(core, job), **changes})
    if "schedule" in changes:
        checked = check_schedule(store, changes["schedule"])
        changes.update(store.repeat_after(job, checked["schedule"]["kind"]), schedule=checked["text"])
    if "skills" in changes:
        changes["skill"] = next(iter(changes["skills"]), None)
    if changes:
        job = store.call("PATCH", f"/{job_id}", changes)["job"]
    core.changed("cron")
    return _view(core, job)


def pause_job(core: Core, profile: Profile, job_id: str, paused: bool = True) -> Json:
    store = profile.use(CronStore)
    stored_job(store, job_id)
    job = store.call("POST", f"/{job_id}/{'pause' if paused else 'resume'}")["job"]
    core.changed("cron")
    return _view(core, job)


def delete_job(core: Core, profile: Profile, job_id: str) -> None:
    """Its outputs go with it."""
    store = profile.use(CronStore)
    stored_job(store, job_id)
    if any(job["id"] == job_id for job in store.jobs()):
        store.call("DELETE", f"/{job_id}")
    else:
        erase(store.output_folder(job_id))
    core.changed("cron")


def run_job(core: Core, profile: Profile, job_id: str) -> Job:
    store = profile.use(CronStore)
    job = stored_job(store, job_id)
    if state_of(job) != "scheduled":
        raise Conflict("Hermes runs only a scheduled job. Resume this one if it is paused, or create a new one.")
    if job_id in store.running():
        raise Conflict("That job is running now.")

    def work(running: Job) -> None:
        before = {run["id"] for run in store.runs(job_id)}
        running.run(store.run_command(job_id), profile.install.env, RUN_SECONDS, cwd=profile.install.user_home)
        core.changed("cron")
        run = next((run for run in store.runs(job_id) if run["id"] not in before), None)
        if not run:
            raise Upstream("Hermes did not run the job. Its output says why.")
        if run["status"] == "failed":
            raise Upstream(run["error"] or "The run failed.")

    return core.use(Jobs).start(f"Run {job.get('name')} ({job_id})", work)


def _check(job: Mapping[str, Any]) -> None:
    if not job["name"].strip():
        raise Invalid("A job needs a name.")
    if not (job["prompt"].strip() or job["skills"] or job.get("script")):
        raise Invalid("A job needs a prompt, or a skill to run.")
    if not re.fullmatch(r"[^\x00-\x1f]{1,300}", job["deliver"].strip()):
        raise Invalid("Deliver to `local`, to a platform such as `telegram`, or to a chat: `telegram:12345`.")
