"""The routes of channels and teams. A channel's messages go through chat's own."""

from __future__ import annotations

from ..core import Core
from ..errors import Conflict, Invalid
from ..http import Json, Request, Route
from .channels import Channel, Channels, checked_members
from .teams import Team, Teams
from .wording import TEMPLATES


def _channel(core: Core, channel: Channel) -> Json:
    channels = core.use(Channels)
    return {**channel._asdict(), "title": channels.title(channel), "members": channels.present(channel.members)}


def _team(core: Core, team: Team) -> Json:
    channels = core.use(Channels)
    channel = channels.of_team(team.id)
    return {
        **team._asdict(),
        "manager": team.manager,
        "members": channels.present(team.members),
        "channel": channel and channel.id,
    }


def _members(request: Request, core: Core) -> list[str]:
    return [core.hermes.profile(name).name for name in checked_members(request.strings("members"))]


def list_channels(request: Request, core: Core) -> Json:
    """Gives `{channels: [{id, title, members, team}]}`. A channel's `id` is a `session_id` for the chat routes.

    With `deleted=1`, those that wait for an Undo are among them.
    """
    channels = core.use(Channels)
    listed = channels.all() if request.number("deleted", 0, high=1) else channels.shown()
    return {"channels": [_channel(core, channel) for channel in listed]}


def create_channel(request: Request, core: Core) -> Json:
    """Takes `{name, members}`, the agents in the order in which they answer. Gives the channel."""
    return _channel(core, core.use(Channels).create(request.field("name", str), _members(request, core)))


def read_channel(request: Request, core: Core) -> Json:
    """Gives one channel. It is renamed and deleted as a chat is, under `/api/sessions/{id}`."""
    return _channel(core, core.use(Channels).get(request.params["id"]))


def change_channel(request: Request, core: Core) -> Json:
    """Takes `{members}`, who answer from the next message on. Gives the channel."""
    channel = core.use(Channels).get(request.params["id"])
    if channel.team:
        raise Conflict("A team's channel has that team's members. Make a channel of your own for others.")
    return _channel(core, core.use(Channels).set_members(channel, _members(request, core)))


def list_teams(request: Request, core: Core) -> Json:
    """Gives `{teams: [{id, name, goal, members, manager, channel, job, skill}], templates}`."""
    return {"teams": [_team(core, team) for team in core.use(Teams).all()], "templates": TEMPLATES}


def create_team(request: Request, core: Core) -> Json:
    """Takes `{name, goal, members, manager}`, and makes its channel, standup job and skill. Gives the team."""
    name, manager = " ".join(request.field("name", str).split()), request.field("manager", str)
    if not manager:
        raise Invalid("`manager` is empty. Name the agent that manages the project.")
    return _team(
        core, core.use(Teams).create(name, request.field("goal", str).strip(), request.strings("members"), manager)
    )


def team_channel(request: Request, core: Core) -> Json:
    """Gives the team's channel, which is made again if it was deleted."""
    teams = core.use(Teams)
    return _channel(core, teams.open_channel(teams.get(request.params["id"])))


def delete_team(request: Request, core: Core) -> Json:
    """Deletes the team with its channel, standup job and skill. Its agents stay."""
    teams = core.use(Teams)
    teams.delete(teams.get(request.params["id"]))
    return {}


ROUTES = [
    Route("GET", "/api/channels", list_channels),
    Route("POST", "/api/channels", create_channel),
    Route("GET", "/api/channels/{id}", read_channel),
    Route("PATCH", "/api/channels/{id}", change_channel),
    Route("GET", "/api/teams", list_teams),
    Route("POST", "/api/teams", create_team),
    Route("POST", "/api/teams/{id}/channel", team_channel),
    Route("DELETE", "/api/teams/{id}", delete_team),
]
