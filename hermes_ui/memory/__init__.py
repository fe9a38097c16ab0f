"""What an agent remembers: MEMORY.md and USER.md, and their history."""

from ..core import Feature
from .history import FOLLOW_SECONDS, MIGRATION, History
from .routes import ROUTES, entry_count

FEATURE = Feature(
    routes=ROUTES, migrations=[MIGRATION], start=lambda core: core.repeat(core.use(History).follow, FOLLOW_SECONDS)
)

__all__ = ["FEATURE", "entry_count"]
