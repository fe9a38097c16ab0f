"""Agents, each of which is a Hermes profile."""

from ..core import Feature
from . import ticker
from .personas import STARTERS
from .roster import Roster
from .routes import ROUTES
from .soul import role_of

FEATURE = Feature(routes=ROUTES, start=lambda core: core.repeat(ticker.Ticker(core).look, ticker.EVERY))

__all__ = ["FEATURE", "STARTERS", "Roster", "role_of"]
