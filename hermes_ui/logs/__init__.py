"""Hermes's logs and the UI's own, live and redacted."""

from ..core import Feature
from .routes import ROUTES
from .view import LogView

FEATURE = Feature(routes=ROUTES)

__all__ = ["FEATURE", "LogView"]
