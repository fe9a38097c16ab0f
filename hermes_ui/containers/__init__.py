"""Running every agent in a Docker container of its own."""

from ..agents import Roster
from ..core import Core, Feature
from ..gateway import Gateways
from .fleet import MIGRATION, Fleet
from .routes import ROUTES


def _start(core: Core) -> None:
    for guards in (core.use(Gateways).guards, core.use(Roster).guards):
        guards.append(core.use(Fleet).guard)


FEATURE = Feature(routes=ROUTES, migrations=[MIGRATION], start=_start)
