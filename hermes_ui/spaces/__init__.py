"""Spaces: the folders that the UI may show and that chats work in."""

from functools import partial

from ..chat import Chats
from ..core import Core, Feature
from .credentials import Credentials, is_key_name
from .in_chat import settle_workspace
from .picker import USUAL_FOLDERS
from .routes import ROUTES
from .store import MIGRATIONS, Spaces, absolute, inside

__all__ = ["FEATURE", "USUAL_FOLDERS", "Credentials", "Spaces", "absolute", "inside", "is_key_name"]


def _start(core: Core) -> None:
    core.use(Spaces)
    core.use(Chats).checks.append(partial(settle_workspace, core))


FEATURE = Feature(routes=ROUTES, migrations=MIGRATIONS, start=_start)
