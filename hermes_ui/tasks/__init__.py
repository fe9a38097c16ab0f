"""The task board, derived from chats."""

from ..core import Feature
from .routes import ROUTES

FEATURE = Feature(routes=ROUTES)
