"""MCP servers and Hermes's built-in toolsets."""

from ..core import Feature
from .builtin import toolsets, web_extract
from .routes import ROUTES
from .status import MIGRATION, servers

FEATURE = Feature(routes=ROUTES, migrations=[MIGRATION])

__all__ = ["FEATURE", "servers", "toolsets", "web_extract"]
