"""Files that go with a message: images to the model, documents as text, and anything else by its path."""

from __future__ import annotations

from ..chat import Chat, Chats
from ..core import Core, Feature
from . import turn
from .routes import ROUTES
from .uploads import MIGRATIONS, Uploads


def _forget(core: Core, chat: Chat) -> None:
    for member in core.use(Chats).family(chat):
        core.use(Uploads).forget(member.agent, member.id)


def _start(core: Core) -> None:
    chats = core.use(Chats)
    chats.forgetters.append(lambda chat: _forget(core, chat))
    chats.checks.append(lambda profile, send: turn.check(core, send))
    chats.preparers.append(lambda outgoing: turn.prepare(core, outgoing))


FEATURE = Feature(
    routes=ROUTES,
    migrations=MIGRATIONS,
    start=_start,
    forget_agent=lambda core, agent: core.use(Uploads).forget_agent(agent),
)
