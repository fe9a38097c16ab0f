"""The routes of the Cron screen."""

from __future__ import annotations

from datetime import date

from ..core import Core
from ..errors import Invalid
from ..hermes import Profile
from ..hermes.cron import CronStore
from ..http import Json, Request, Route
from . import jobs, times


def _store(request: Request, core: Core) -> CronStore:
    return _watched(core, core.profile(request))


def _watched(core: Core, profile: Profile) -> CronStore:
    store = profile.use(CronStore)
    core.watch("cron", store.stamp, store.profile.name)
    return store


def listing(request: Request, core: Core) -> Json:
    """Gives `{jobs: [{id, name, prompt, schedule, deliver, skills, state, running, next_run_at, upcoming, last_run,
    failed, error}], timezone, targets, fires, pending}`."""
    store = _store(request, core)
    return {**jobs.list_jobs(core, store.profile), "targets": store.targets(), "fires": store.fires()}


def create(request: Request, core: Core) -> Json:
    """Takes `{name, schedule, prompt, deliver?, skills?, repeat?}`. Gives the new job."""
    return jobs.create_job(
        core,
        core.profile(request),
        request.field("name", str),
        request.field("schedule", str),
        request.optional("prompt", str) or "",
        request.optional("deliver", str) or "local",
        request.strings("skills"),
        request.optional("repeat", int),
    )


def update(request: Request, core: Core) -> Json:
    """Takes any of `{name, schedule, prompt, deliver, skills}`. Gives the job."""
    given = request.json()
    fields: Json = {key: request.field(key, str) for key in ("name", "schedule", "prompt", "deliver") if key in given}
    if "skills" in given:
        fields["skills"] = request.strings("skills")
    if unknown := given.keys() - fields.keys():
        raise Invalid(f"`{min(unknown)[:40]}` cannot be changed. Change name, schedule, prompt, deliver or skills.")
    return jobs.update_job(core, core.profile(request), request.params["id"], fields)


def delete(request: Request, core: Core) -> Json:
    """Deletes the job and its outputs."""
    jobs.delete_job(core, core.profile(request), request.params["id"])
    return {}


def pause(request: Request, core: Core) -> Json:
    """Gives the job, which no longer fires."""
    return jobs.pause_job(core, core.profile(request), request.params["id"])


def resume(request: Request, core: Core) -> Json:
    """Gives the job, with its next run counted from now."""
    return jobs.pause_job(core, core.profile(request), request.params["id"], paused=False)


def run(request: Request, core: Core) -> Json:
    """Runs the job at once. Gives `{job}`, the id to follow under `api/jobs`."""
    return {"job": jobs.run_job(core, core.profile(request), request.params["id"]).id}


def runs(request: Request, core: Core) -> Json:
    """Gives the last 50 `{runs: [{id, time, seconds, status, error, output}]}`, newest first."""
    store = _store(request, core)
    found = store.runs(jobs.stored_job(store, request.params["id"])["id"])
    errors = {error: core.hermes.redact(error) for error in {run["error"] for run in found} if error}
    return {"runs": [{**run, "error": errors.get(run["error"])} for run in found]}


def output(request: Request, core: Core) -> Json:
    """Gives `{text, record}`, redacted: what that run answered, in Markdown, and how it was asked."""
    store = _store(request, core)
    job = jobs.stored_job(store, request.params["id"])
    text, record = store.output(job["id"], request.params["name"], str(job.get("prompt") or ""))
    return {"text": core.hermes.redact(text), "record": core.hermes.redact(record)}


def preview(request: Request, core: Core) -> Json:
    """Takes `schedule`. Gives `{schedule, upcoming, timezone}` as Hermes understands it, or a 400 that says why not."""
    return times.check_schedule(core.profile(request).use(CronStore), request.arg("schedule"))


def calendar(request: Request, core: Core) -> Json:
    """Takes `first` (a date), `days` (at most 42) and `agents` (names, with commas). Gives `{days: [{date, runs: [{job,
    name, agent, time, status}], more}], timezone, pending, error}`; `more` names jobs with over 24 runs that day."""
    try:
        first = date.fromisoformat(request.arg("first"))
    except ValueError:
        first = date.min
    if not 1971 <= first.year <= 2999:
        raise Invalid("`first` must be a date such as 2030-01-31, in the years 1971 to 2999.")
    count = request.number("days", 7, 1, 42)
    merged, *others = (times.calendar(core, _watched(core, each), first, count) for each in core.profiles(request))
    for other in others:
        merged.update(pending=merged["pending"] or other["pending"], error=merged["error"] or other["error"])
        for day, more in zip(merged["days"], other["days"]):
            day.update(runs=sorted(day["runs"] + more["runs"], key=lambda run: run["time"]))
            day["more"] += more["more"]
    return merged


ROUTES = [
    Route("GET", "/api/cron", listing),
    Route("POST", "/api/cron", create),
    Route("GET", "/api/cron/calendar", calendar),
    Route("GET", "/api/cron-preview", preview),
    Route("PATCH", "/api/cron/{id}", update),
    Route("DELETE", "/api/cron/{id}", delete),
    Route("POST", "/api/cron/{id}/pause", pause),
    Route("POST", "/api/cron/{id}/resume", resume),
    Route("POST", "/api/cron/{id}/run", run),
    Route("GET", "/api/cron/{id}/runs", runs),
    Route("GET", "/api/cron/{id}/output/{name}", output),
]
