"""Real terminals in a space: a shell, Hermes's CLI and Claude Code."""

from ..core import Core, Feature
from .routes import ROUTES
from .terminals import Terminals


def _close_agents(core: Core, agent: str) -> None:
    terminals = core.use(Terminals)
    terminals.close(*(each for each in terminals.all() if each.agent == agent))


def _stop(core: Core) -> None:
    terminals = core.use(Terminals)
    terminals.close(*terminals.all())


FEATURE = Feature(routes=ROUTES, stop=_stop, forget_agent=_close_agents)
