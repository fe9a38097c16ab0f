"""A profile's scheduled jobs and their runs. They are read from disk, so they show while the gateway is down."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from ..errors import Conflict, Invalid
from ..runner import Finished
from ..store import file_stamp
from . import generation
from .gateway import GatewayRefused
from .process import alive
from .profile import Profile
from .state import StateDb

JOB_ID = re.compile(r"[A-Za-z0-9_][\w-]{0,63}")
OUTPUT_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d[\w-]*")
MAX_RUNS = 50
MAX_OUTPUT = 500_000


def epoch(text: object) -> float | None:
    try:
        return datetime.fromisoformat(str(text)).timestamp()
    except (ValueError, OverflowError):
        return None


def state_of(job: dict[str, Any]) -> str:
    if job.get("state") in ("completed", "error"):
        return str(job["state"])
    return "paused" if job.get("state") == "paused" or not job.get("enabled", True) else "scheduled"


def next_run(job: dict[str, Any]) -> float | None:
    """None unless Hermes is to fire it."""
    return epoch(job.get("next_run_at")) if job.get("enabled", True) and job.get("state") != "paused" else None


def runs_left(job: dict[str, Any]) -> int | None:
    times, done = job["repeat"].get("times"), job["repeat"].get("completed")
    return max(0, times - (done or 0)) if isinstance(times, int) and times > 0 else None


def described(job: dict[str, Any]) -> dict[str, Any]:
    """A stored job with every field present. Its `error` is not redacted."""
    state, error = state_of(job), job.get("last_error") or job.get("last_delivery_error")
    due = next_run(job) if state == "scheduled" else None
    skills = job.get("skills") or job.get("skill") or []
    return {
        "id": job["id"],
        "name": str(job.get("name") or job["id"]),
        "prompt": str(job.get("prompt") or ""),
        "script": job.get("script"),
        "schedule": job["schedule"],
        "deliver": str(job.get("deliver") or "local"),
        "skills": skills if isinstance(skills, list) else [skills],
        "repeat": job["repeat"],
        "state": state,
        "next_run_at": job.get("next_run_at") if due else None,
        "upcoming": [due] if due else [],
        "last_run": epoch(job.get("last_run_at")),
        "failed": bool(error) or job.get("last_status") not in (None, "ok"),
        "error": str(error) if error else None,
    }


class CronStore:
    """It holds open connections to executions.db, so get it with `profile.use`."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.folder = profile.home / "cron"
        self._executions = StateDb(self.folder / "executions.db")

    def stamp(self) -> object:
        profile = self.profile
        settings = (profile.config.path, profile.host().process.pid_file)
        return file_stamp(self.folder / "jobs.json", self.folder / "output", *settings), self._executions.version()

    def jobs(self) -> list[dict[str, Any]]:
        try:
            stored = json.loads((self.folder / "jobs.json").read_bytes(), strict=False)
        except FileNotFoundError:
            return []
        except ValueError as error:
            raise Conflict(f"cron/jobs.json is damaged ({error}). Mend it, or restore it from a backup.") from error
        listed = stored.get("jobs") if isinstance(stored, dict) else stored
        return [
            {**job, **{key: job.get(key) if isinstance(job.get(key), dict) else {} for key in ("schedule", "repeat")}}
            for job in (listed if isinstance(listed, list) else [])
            if isinstance(job, dict) and JOB_ID.fullmatch(str(job.get("id") or ""))
        ]

    def finished(self, known: set[str]) -> list[dict[str, Any]]:
        """Jobs that Hermes dropped after their last run, as 0.19 does, and whose output is still there."""
        found: list[dict[str, Any]] = []
        for folder in self.folder.glob("output/*/"):
            if folder.name not in known and JOB_ID.fullmatch(folder.name) and (outputs := self._outputs(folder.name)):
                with open(outputs[-1], encoding="utf-8", errors="replace") as file:
                    title = re.match(r"# Cron Job: (.*?)( \(FAILED\))?$", file.readline(500))
                found.append(
                    {
                        "id": folder.name,
                        "name": title[1] if title else folder.name,
                        "schedule": {},
                        "repeat": {},
                        "state": "completed",
                        "last_run_at": datetime.fromtimestamp(outputs[-1].stat().st_mtime).astimezone().isoformat(),
                        "last_status": "error" if title and title[2] else "ok",
                    }
                )
        return found

    def running(self) -> set[str]:
        rows = self._executions.all("SELECT job_id, pid FROM executions WHERE status IN ('claimed', 'running')")
        return {row["job_id"] for row in rows if alive(row["pid"])}

    def runs(self, job_id: str) -> list[dict[str, Any]]:
        """Newest first. Hermes links no output to its run: an output is named after a moment within it."""
        outputs = {file.stem: file for file in self._outputs(job_id)[-MAX_RUNS:]}
        query = "SELECT * FROM executions WHERE job_id = ? ORDER BY rowid DESC LIMIT ?"
        runs = []
        for row in self._executions.all(query, job_id, MAX_RUNS):
            first, last = (_output_name(row[key] or "9") for key in ("claimed_at", "finished_at"))
            output = next((name for name in outputs if first <= name[:19] <= last), None)
            if output:
                del outputs[output]
            start, end = epoch(row["started_at"] or row["claimed_at"]), epoch(row["finished_at"])
            runs.append(
                {
                    "id": row["id"],
                    "time": start or 0,
                    "seconds": end - start if start and end else None,
                    "status": _status(row["status"], row["pid"]),
                    "error": row["error"],
                    "output": output,
                }
            )
        for name, file in outputs.items():
            with suppress(OSError), open(file, "rb") as opened:
                status = "failed" if opened.readline(500).rstrip().endswith(b"(FAILED)") else "completed"
                time = file.stat().st_mtime
                runs.append(
                    {"id": name, "time": time, "seconds": None, "status": status, "error": None, "output": name}
                )
        return sorted(runs, key=lambda run: run["time"], reverse=True)[:MAX_RUNS]

    def runs_between(self, first: str, end: str) -> list[dict[str, Any]]:
        """The runs of the days from `first` up to `end`. Hermes writes their times in its own zone."""
        query = "SELECT job_id, claimed_at, status, pid FROM executions WHERE claimed_at >= ? AND claimed_at < ?"
        return [
            {"job": job, "date": claimed[:10], "time": epoch(claimed) or 0, "status": _status(status, pid)}
            for job, claimed, status, pid in self._executions.all(query, first, end)
        ]

    def output(self, job_id: str, name: str, prompt: str) -> tuple[str, str]:
        """What a run answered, and the record of how it was asked."""
        if not OUTPUT_NAME.fullmatch(name):
            raise Invalid("That is not the name of a run's output.")
        with open(self.output_folder(job_id) / f"{name}.md", encoding="utf-8", errors="replace") as file:
            text = file.read(MAX_OUTPUT + 1)
        if len(text) > MAX_OUTPUT:
            text = f"{text[:MAX_OUTPUT]}\n\n… The rest is in cron/output/{job_id}/{name}.md."
        # The prompt and the answer may both quote the heading. 0.22 says how long the prompt is.
        counted = re.search(r"\*\*Prompt Characters:\*\* (\d+)\n+## Prompt\n\n", text)
        start = counted.end() + int(counted[1]) if counted else text.find(prompt) + len(prompt) * (prompt in text)
        heading = re.compile(r"\n## (?:Response|Error)\n\n").search(text, max(start, 0))
        return (text[heading.end() :].strip(), text[: heading.start()].strip()) if heading else (text, "")

    def output_folder(self, job_id: str) -> Path:
        return self.folder / "output" / job_id

    def call(self, method: str, path: str = "", body: object = None) -> Any:
        """A call of the gateway's /api/jobs, which answers most bad input with a 500."""
        try:
            return self.profile.gateway.call(method, f"/api/jobs{path}", body)
        except GatewayRefused as error:
            if error.reply_status == 500:
                raise Invalid(f"Hermes refused: {error.message}") from error
            raise

    def repeat_after(self, job: dict[str, Any], kind: str) -> dict[str, Any]:
        """What must change with the kind of schedule. 0.19 would delete a former one-off after one run."""
        was_once = job["schedule"].get("kind") == "once"
        if was_once == (kind == "once") or not generation.is_old(self.profile):
            return {}
        return {"repeat": {"times": None if was_once else 1, "completed": 0}}

    def run_command(self, job_id: str) -> list[str]:
        """Runs it at once: the gateway's own "run" waits up to a minute, and resumes a paused job."""
        return self.profile.argv("cron", "run", job_id)

    def tick(self, timeout: float) -> Finished:
        """Run what is due. Hermes takes a lock and decides what that is, so nothing runs twice."""
        return self.profile.cli("cron", "tick", timeout=timeout)

    def fires(self) -> bool:
        """Whether the gateway that serves this profile also fires its jobs."""
        return not generation.is_guest_of_old(self.profile)

    def targets(self) -> list[str]:
        """Where a result can be delivered: `local`, and the gateway's messaging platforms."""
        platforms = self.profile.host().gateway_record().get("platforms") or ()
        return ["local", *(name for name in platforms if re.fullmatch(r"(?!api_server|webhook)\w+", name))]

    def configured_zone(self) -> str:
        return (
            self.profile.variables().get("HERMES_TIMEZONE")
            or str(self.profile.config.get("timezone", default="")).strip()
        )

    def host_zone(self) -> str:
        named = self.profile.install.env.get("TZ") or os.path.realpath("/etc/localtime")
        zone = named.lstrip(":").rpartition("zoneinfo/")[2]
        if re.fullmatch(r"UTC|[A-Za-z]+(/[\w+-]+)+", zone):
            return zone
        return datetime.now().astimezone().isoformat()[-6:]

    def _outputs(self, job_id: str) -> list[Path]:
        return sorted(file for file in self.output_folder(job_id).glob("*.md") if OUTPUT_NAME.fullmatch(file.stem))


def _output_name(iso: str) -> str:
    return iso[:19].replace("T", "_").replace(":", "-")


def _status(status: str, pid: int) -> str:
    """A run whose process was killed stays `running` in Hermes's records until the gateway next starts."""
    if status in ("claimed", "running"):
        return "running" if alive(pid) else "unknown"
    return status
