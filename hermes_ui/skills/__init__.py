"""Skills: the catalog, editing, the trash, the hub, and `/<skill>` in chat."""

from ..chat import Chats
from ..core import Core, Feature
from .catalog import MIGRATION, Catalog
from .editing import create_skill, delete_skill
from .routes import ROUTES
from .slash import load_skill
from .trash import forget_agent


def _start(core: Core) -> None:
    core.use(Chats).preparers.append(lambda outgoing: load_skill(core, outgoing))
    core.spawn(core.use(Catalog).warm_up)


FEATURE = Feature(routes=ROUTES, migrations=[MIGRATION], start=_start, forget_agent=forget_agent)

__all__ = ["FEATURE", "Catalog", "create_skill", "delete_skill"]
