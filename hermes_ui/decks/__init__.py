"""Swipe decks: Hermes publishes cards, the user judges them, and Hermes remakes what was sent back."""

from __future__ import annotations

from ..bridge import AgentTools
from ..chat import Chats
from ..config import Setting
from ..core import Core, Feature
from ..http import Caller
from . import links, media, routes, store
from .service import Decks
from .tools import SWITCH, TOOLS

__all__ = ["FEATURE", "SWITCH", "TOOLS"]


def _start(core: Core) -> None:
    decks = core.use(Decks)
    core.use(AgentTools).add(*TOOLS)
    core.use(Chats).forgetters.append(decks.forget)
    core.spawn(decks.recover)


FEATURE = Feature(
    routes=routes.ROUTES,
    migrations=[store.TABLES],
    settings=[
        Setting(SWITCH, False, "Let Hermes make swipe decks"),
        Setting(
            media.FOLDERS,
            [],
            "Folders that a deck's media may come from, besides the spaces, Hermes's media caches and the temp folder.",
            media.parse_folders,
        ),
    ],
    guards={Caller.DECK: links.deck_id_of},
    start=_start,
    forget_agent=lambda core, agent: core.use(Decks).forget_agent(agent),
)
