"""Reaching the UI from a phone: the Tailscale guide, what makes the page installable, and a way round a dead link."""

from ..core import Feature
from . import detour, guide, installable

FEATURE = Feature(routes=[*guide.ROUTES, *installable.ROUTES, *detour.ROUTES])
