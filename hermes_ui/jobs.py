"""Long work that the page follows live and can cancel: an install, a sign-in, an update."""

from __future__ import annotations

import os
import threading
from pathlib import Path
from typing import Callable, Mapping, Sequence

from . import runner
from .core import Core, Feature
from .errors import Conflict, NotFound, TooMany, explain
from .http import Json, Request, Route
from .text import without_escapes

MAX_RUNNING = 8
KEPT_JOBS = 30
KEPT_OUTPUT = 200_000


class Job:
    def __init__(self, core: Core, title: str) -> None:
        self.id = os.urandom(8).hex()
        self.title = title
        self.state = "running"
        self.error: str | None = None
        self.cancel = threading.Event()
        self._core = core
        self._output = ""
        self._announced = False

    def write(self, text: str) -> None:
        self._output += text
        if len(self._output) > KEPT_OUTPUT:
            self._output = self._output[-KEPT_OUTPUT // 2 :].partition("\n")[2]
        if not self._announced:  # one notice per reading, however fast the output comes
            self._announced = True
            self._core.changed(f"jobs/{self.id}")

    def run(
        self,
        argv: Sequence[str | Path],
        env: Mapping[str, str],
        timeout: float = 600,
        stdin: str | None = None,
        cwd: Path | None = None,
    ) -> runner.Finished:
        """Run a program as a step of this job."""
        return runner.run(argv, env, timeout, stdin, cwd, self.write, self.cancel)

    def view(self) -> Json:
        self._announced = False
        state, redact = self.state, self._core.hermes.redact
        output = without_escapes(self._output)
        if state == "running":  # the last word may be half a secret, which no redactor would know
            output = output[: max(output.rfind(space) for space in " \r\n") + 1]
        return {
            "id": self.id,
            "title": self.title,
            "state": state,
            "output": redact(output),
            "error": self.error and redact(self.error),
        }


class Jobs:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._jobs: dict[str, Job] = {}
        self._threads: dict[str, threading.Thread] = {}
        self._lock = threading.Lock()

    def start(self, title: str, work: Callable[[Job], object]) -> Job:
        """Run `work` in the background; it raises an ApiError to fail. A running job of that title is given instead of
        a second.
        """
        with self._lock:
            running = self.running()
            for job in running:
                if job.title == title:
                    return job
            if len(running) >= MAX_RUNNING:
                raise TooMany(f"{MAX_RUNNING} jobs are running already. Wait for one, or cancel it.")
            for old in [job for job in self._jobs.values() if job not in running][:-KEPT_JOBS]:
                del self._jobs[old.id], self._threads[old.id]
            job = Job(self._core, title)
            self._jobs[job.id] = job
            self._threads[job.id] = self._core.spawn(self._work, job, work)
            return job

    def _work(self, job: Job, work: Callable[[Job], object]) -> None:
        try:
            work(job)
            job.state = "done"
        except Exception as error:
            job.error = explain(error).message
            job.state = "cancelled" if job.cancel.is_set() else "failed"
        self._core.changed(f"jobs/{job.id}")

    def running(self) -> list[Job]:
        return [job for job in list(self._jobs.values()) if job.state == "running"]

    def get(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise NotFound("That job is no longer known: Hermes UI has restarted, or the job ended long ago.")
        return self._jobs[job_id]

    def stop(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel.set()
        for thread in list(self._threads.values()):
            thread.join(0.3)


class Slot:
    """For jobs that exclude one another. It keeps the last, so that a reloaded page finds it again."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._lock = threading.Lock()
        self.last: Job | None = None

    def running(self) -> str | None:
        """The job's id."""
        return self.last.id if self.last and self.last.state == "running" else None

    def start(self, title: str, work: Callable[[Job], object]) -> Json:
        """Gives `{job}`."""
        with self._lock:
            if self.last and self.running() and self.last.title != title:
                raise Conflict(f"“{self.last.title}” is still running. Wait for it, or cancel it.")
            self.last = self._core.use(Jobs).start(title, work)
            return {"job": self.last.id}


def read(request: Request, core: Core) -> Json:
    """Gives `{id, title, state, output, error}`, redacted. `state` is `running`, `done`, `failed` or `cancelled`."""
    return core.use(Jobs).get(request.params["id"]).view()


def cancel(request: Request, core: Core) -> Json:
    """Stops the job and the programs that it started."""
    job = core.use(Jobs).get(request.params["id"])
    job.cancel.set()
    return job.view()


FEATURE = Feature(
    routes=[
        Route("GET", "/api/jobs/{id}", read),
        Route("POST", "/api/jobs/{id}/cancel", cancel),
    ],
    stop=lambda core: core.use(Jobs).stop(),
)
