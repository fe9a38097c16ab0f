"""Teams, and what each makes: its channel, and its manager's standup job and delegation skill."""

from __future__ import annotations

import json
import os
import re
import threading
from contextlib import ExitStack, suppress
from typing import NamedTuple, Sequence

from ..agents import STARTERS, Roster
from ..core import Core
from ..cron import create_job, delete_job
from ..errors import Conflict, Invalid, NotFound
from ..hermes import Profile
from ..hermes.names import display_name
from ..skills import Catalog, create_skill, delete_skill
from . import wording
from .channels import Channel, Channels, checked_members, handle_of
from .minutes import Minutes

MAX_GOAL = 2000
STANDUP = "0 9 * * 1-5"


class Team(NamedTuple):
    id: str
    name: str
    goal: str
    members: list[str]
    """The manager first."""
    job: str
    skill: str

    @property
    def manager(self) -> str:
        return self.members[0]


class Teams:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._channels = core.use(Channels)
        self._lock = threading.Lock()

    def all(self) -> list[Team]:
        rows = self._core.db.all("SELECT * FROM teams ORDER BY rowid")
        return [Team(*row)._replace(members=json.loads(row["members"])) for row in rows]

    def get(self, team_id: str) -> Team:
        for team in self.all():
            if team.id == team_id:
                return team
        raise NotFound("There is no such team. It may have been deleted.", "unknown_team")

    def create(self, name: str, goal: str, members: Sequence[str], manager: str) -> Team:
        """All of it or nothing, except that members from the starter team are set up if missing, and stay."""
        core, handle = self._core, handle_of(name)
        members = checked_members([manager, *members])
        if not goal or len(goal) > MAX_GOAL:
            raise Invalid(f"A team needs a goal, of at most {MAX_GOAL:,} characters.")
        for member in set(members).difference(persona.name for persona in STARTERS):
            core.hermes.profile(member)
        with self._lock, ExitStack() as undo:
            if any(handle_of(team.name) == handle for team in self.all()):
                raise Conflict(f"There is already a team named {name}. Choose another name.", "exists")
            core.use(Roster).starter_team(members)
            team_id, profile = os.urandom(4).hex(), core.hermes.profile(members[0])
            skill = "-".join(["delegate", *re.findall("[a-z0-9]+", handle[:40]), team_id[:4]])
            about = f"Split and hand out work in {name}."
            create_skill(core, profile, skill, about, wording.delegation(name, goal, members, profile.install))
            undo.callback(self._drop_skill, profile, skill)
            prompt = wording.standup(name, goal, members, core.use(Minutes).path(team_id))
            job = create_job(core, profile, f"{name} standup", STANDUP, prompt)["id"]
            undo.callback(delete_job, core, profile, job)
            core.db.run(
                "INSERT INTO teams VALUES (?, ?, ?, ?, ?, ?)", team_id, name, goal, json.dumps(members), job, skill
            )
            undo.pop_all()
        team = self.get(team_id)
        self.open_channel(team)
        return team

    def open_channel(self, team: Team) -> Channel:
        """Its channel, which is brought back or made anew if it was deleted from the chat list."""
        with self._lock:
            if channel := self._channels.of_team(team.id):
                self._channels.bring_back(channel)
                return channel
            kickoff = wording.kickoff(team.name, team.goal, team.members)
            return self._channels.create(team.name, team.members, team.id, kickoff)

    def delete(self, team: Team) -> None:
        """The team stays until all that it made has gone, so a delete that failed can be repeated."""
        with self._lock:
            if self._core.hermes.has(team.manager):
                profile = self._core.hermes.profile(team.manager)
                with suppress(NotFound):
                    delete_job(self._core, profile, team.job)
                self._drop_skill(profile, team.skill)
            if channel := self._channels.of_team(team.id):
                self._channels.remove(channel)
            self._core.db.run("DELETE FROM teams WHERE id = ?", team.id)
        self._core.changed("teams")

    def keep_manager(self, profile: Profile) -> None:
        for team in self.all():
            if team.manager == profile.name:
                raise Conflict(f"{display_name(profile.name)} manages {team.name}. Delete that team first.", "manager")

    def _drop_skill(self, profile: Profile, name: str) -> None:
        with suppress(NotFound):
            delete_skill(self._core, profile, self._core.use(Catalog).get(profile, name))
