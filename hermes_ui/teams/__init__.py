"""Channels, in which several agents answer in turn, and teams, each of which works in one."""

from ..agents import Roster
from ..chat import Chats
from ..core import Core, Feature
from .brief import add_brief
from .channels import MIGRATIONS, Channels
from .minutes import Minutes
from .routes import ROUTES
from .speakers import choose_speakers
from .teams import Teams


def _start(core: Core) -> None:
    chats = core.use(Chats)
    chats.checks.insert(0, lambda profile, send: choose_speakers(core, profile, send))
    chats.preparers.append(lambda outgoing: add_brief(core, outgoing))
    chats.forgetters += [core.use(Minutes).forget, core.use(Channels).forget]
    core.events.listeners.append(core.use(Minutes).hear)
    core.use(Roster).guards.append(core.use(Teams).keep_manager)


FEATURE = Feature(routes=ROUTES, migrations=MIGRATIONS, start=_start)

__all__ = ["FEATURE", "Channels"]
