"""Moving the agents from their local gateways into containers, and back."""

from __future__ import annotations

import shutil
from contextlib import suppress

from ..agents import Roster
from ..core import Core
from ..errors import ApiError, Conflict, Upstream
from ..gateway import Gateways
from ..hermes import Profile, compose, serving
from ..jobs import Job, Slot
from ..store import write_atomic

MIGRATION = "CREATE TABLE containers (agent TEXT PRIMARY KEY, was_shared INTEGER NOT NULL, was_up INTEGER NOT NULL)"
PULL_SECONDS = 3600


class Fleet:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.file = core.options.folder / "docker" / "compose.yaml"
        self.slot = Slot(core)

    def members(self) -> list[str]:
        return [row["agent"] for row in self._core.db.all("SELECT agent FROM containers")]

    def guard(self, profile: Profile) -> None:
        """A second gateway on a container's home would fight it for the bots and the database."""
        if profile.name in self.members():
            raise Conflict("This agent runs in Docker. Bring the containers down, or up again, in Settings.")

    def command(self) -> list[str] | None:
        path = self._core.hermes.install.env.get("PATH")
        if alone := shutil.which("docker-compose", path=path):
            return [alone]
        return [docker, "compose"] if (docker := shutil.which("docker", path=path)) else None

    def write(self) -> dict[str, int]:
        hermes = self._core.hermes
        ports = compose.ports(hermes)
        write_atomic(self.file, compose.text(hermes, ports).encode())
        self._core.changed("containers")
        return ports

    def _compose(self, job: Job, *words: str) -> None:
        files = [word for path in sorted(self.file.parent.glob("compose*.yaml"), reverse=True) for word in ("-f", path)]
        if job.run(
            [*(self.command() or ()), *map(str, files), *words], self._core.hermes.install.env, PULL_SECONDS
        ).status:
            raise Upstream(f"`docker compose {words[0]}` failed. Its output says why.")

    def up(self, job: Job) -> None:
        core, ports, first = self._core, self.write(), not self.members()
        profiles = [core.hermes.profile(name) for name in ports]
        for profile in profiles:
            if profile.env.read().get("API_SERVER_HOST", "0.0.0.0") != "0.0.0.0":
                raise Conflict(f"Remove API_SERVER_HOST from {profile.env.path}: it would shut the container's port.")
        self._compose(job, "pull")  # nothing is stopped until Docker has shown that it works
        for profile in profiles:
            core.use(Roster).check_idle(profile)
        try:
            for profile in reversed(profiles):
                shared, running = profile.host() is not profile, bool(profile.process.pid())
                core.db.run("INSERT OR IGNORE INTO containers VALUES (?, ?, ?)", profile.name, shared, running)
                if not shared:
                    core.use(Gateways).stop(profile)
                profile.env.update({"API_SERVER_PORT": str(ports[profile.name])})
                serving.give_key(profile)
                if profile is not core.hermes.default:
                    serving.stand_alone(profile, core.hermes)
            self._compose(job, "up", "--detach", "--remove-orphans", "--force-recreate")
        except ApiError:
            if first:
                job.cancel.clear()
                with suppress(ApiError):
                    self._compose(job, "down")
                self._return()
            raise
        finally:
            core.changed("containers", "agents", "gateway")

    def down(self, job: Job) -> None:
        self._compose(job, "down", "--remove-orphans")
        self._return()

    def _return(self) -> None:
        """Put the gateways back as they were."""
        core = self._core
        rows = [row for row in core.db.all("SELECT * FROM containers") if core.hermes.has(row["agent"])]
        for row in rows:
            if row["was_shared"]:
                serving.share(core.hermes.profile(row["agent"]))
        core.db.run("DELETE FROM containers")
        core.changed("containers", "agents", "gateway")
        for row in rows:
            if row["was_up"]:
                core.use(Gateways).start(core.hermes.profile(row["agent"]))
