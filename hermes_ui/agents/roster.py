"""Making and removing agents."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import Callable, Iterable

from ..chat import Chats
from ..core import Core
from ..cron import create_job, list_jobs
from ..errors import ApiError, Conflict, Invalid
from ..gateway import Gateways
from ..hermes import Profile, profiles, serving
from ..hermes.names import display_name
from ..providers import Catalog
from ..store import write_atomic
from . import soul
from .personas import STARTERS, plain_soul


class Roster:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lock = threading.RLock()
        self.guards: list[Callable[[Profile], object]] = []
        """Called before an agent is deleted. One raises an ApiError to refuse."""

    def create(self, name: str, role: str = "", source: Profile | None = None, persona: str | None = None) -> Profile:
        """A new agent on the default one's providers, or a clone of `source`. Call `serve` afterwards."""
        hermes = self._core.hermes
        with self._lock:
            profiles.check_name(hermes, name)
            known = self._core.use(Catalog).of(hermes.default)
            names = {variable for provider in known for variable in (*provider.key_names, provider.url_name)}
            self._core.forget_agent(name)
            made = profiles.create(hermes, name, source or hermes.default, source is not None, names)
            if persona or role:
                soul.save(made, persona or plain_soul(name, role).rstrip() + "\n")
            elif source:
                write_atomic(made.home / "SOUL.md", soul.raw(source))
            # A gateway that serves several profiles no longer reads keys from its environment.
            exported = {key: value for key, value in hermes.install.env.items() if key in names}
            hermes.default.env.update({key: exported[key] for key in exported.keys() - hermes.default.env.read()})
            serving.multiplex(hermes)
        self._core.changed("agents", "setup")
        return made

    def starter_team(self, names: Iterable[str] | None = None) -> list[str]:
        """Make those of the starter team, or of its `names`, that are missing, and give their names."""
        wanted = [persona for persona in STARTERS if names is None or persona.name in names]
        with self._lock:
            missing = [persona for persona in wanted if not self._core.hermes.has(persona.name)]
            made = [self.create(persona.name, persona=persona.soul()) for persona in missing]
        if made:
            self.serve(made[0])
        return [profile.name for profile in made]

    def serve(self, profile: Profile, restart: bool = False) -> None:
        """Restart a running gateway that does not serve `profile` yet, or with `restart` in any case.

        It never cuts a reply short. If it is left undone or fails, the page says so and offers the restart.
        """
        host = profile.host()
        if host.process.pid() and all(run.profile.host() is not host for run in self._core.use(Chats).live()):
            with suppress(ApiError):
                self._core.use(Gateways).start(profile, restart)

    def baseline(self) -> list[str]:
        """Give each of the starter team its job, unless it has one of that name. Gives the agents that got one."""
        added = []
        with self._lock:
            for persona in STARTERS:
                if self._core.hermes.has(persona.name):
                    profile = self._core.hermes.profile(persona.name)
                    if all(job["name"] != persona.job for job in list_jobs(self._core, profile)["jobs"]):
                        if not profile.host().process.pid():
                            self._core.use(Gateways).start(profile)
                        self.serve(profile)
                        create_job(self._core, profile, persona.job, persona.schedule, persona.prompt)
                        added.append(persona.name)
        return added

    def check_idle(self, profile: Profile) -> None:
        if any(run.profile.name == profile.name for run in self._core.use(Chats).live()):
            raise Conflict(f"{display_name(profile.name)} is still replying. Stop the reply, then try again.")

    def delete(self, profile: Profile) -> None:
        hermes = self._core.hermes
        if profile is hermes.default:
            raise Invalid("The default agent is the Hermes home itself, and cannot be deleted.")
        with self._lock:
            held = profiles.deletion_needs_restart(hermes)
            for each in hermes.profiles():
                if each is profile or (held and each.host() is hermes.default):
                    self.check_idle(each)
            for guard in self.guards:
                guard(profile)
            profiles.delete(hermes, profile)
            self._core.forget_agent(profile.name)
            if held:
                self._core.use(Gateways).start(hermes.default, restart=True)
        self._core.changed("agents", "setup", "tasks", "cron")
