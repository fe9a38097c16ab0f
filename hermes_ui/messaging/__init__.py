"""An agent's bots on Telegram, Discord, Slack and email."""

from ..core import Feature
from .cards import MIGRATION
from .routes import ROUTES

FEATURE = Feature(routes=ROUTES, migrations=[MIGRATION])
