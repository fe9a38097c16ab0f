"""A git checkout: of Hermes UI, or of Hermes."""

from __future__ import annotations

from pathlib import Path
from typing import Mapping

from .. import runner
from ..errors import Conflict, Upstream
from ..jobs import Job


class Checkout:
    def __init__(self, root: Path, env: Mapping[str, str]) -> None:
        self.root = root
        self.exists = (root / ".git").exists()
        self._env = {**env, "GIT_TERMINAL_PROMPT": "0"}

    def git(self, *args: str, job: Job | None = None) -> str:
        command = ["git", "-C", str(self.root), *args]
        done = job.run(command, self._env) if job else runner.run(command, self._env)
        if done.status:
            raise Upstream(f"`git {args[0]}` failed in {self.root}: {done.last_line}")
        return done.output.rstrip()

    def behind(self, job: Job | None = None) -> int:
        """Fetches, and counts the commits that its branch lacks."""
        self.git("rev-parse", "@{upstream}")
        self.git("fetch", job=job)
        return int(self.git("rev-list", "--count", "HEAD..@{upstream}"))

    def require_clean(self) -> None:
        changed = [line[3:] for line in self.git("status", "--porcelain", "--untracked-files=no").splitlines()]
        if changed:
            names = ", ".join(changed[:5]) + (", …" if changed[5:] else "")
            raise Conflict(
                f"{self.root} has local changes ({names}), so it was left alone. Commit or stash them, then update.",
                "dirty_checkout",
            )
