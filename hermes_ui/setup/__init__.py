"""The first run: from no Hermes to a team of agents."""

from ..config import Setting
from ..core import Feature
from .progress import MIGRATION
from .steps import ROUTES

FEATURE = Feature(
    routes=ROUTES,
    migrations=[MIGRATION],
    settings=[Setting("setup_dismissed", False, "Hide the first-run steps.")],
)
