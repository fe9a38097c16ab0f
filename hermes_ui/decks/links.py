"""Links that open one deck, for a while, and nothing else. The token is in the fragment, which no preview fetches."""

from __future__ import annotations

import os
import time

from ..access import Access, digest
from ..clock import within
from ..core import Core
from ..errors import Forbidden
from ..http import Request
from .store import Deck

HOURS = 24


def issue(core: Core, deck: Deck) -> str:
    token, now = os.urandom(16).hex(), time.time()
    core.db.run("DELETE FROM deck_links WHERE expires < ?", now)
    core.db.run("INSERT INTO deck_links VALUES (?, ?, ?)", digest(token), deck.id, now + HOURS * 3600)
    return f"{core.use(Access).base_url()}/#/swipe/{token}"


def deck_id_of(request: Request, core: Core) -> str:
    """The guard of a link's routes."""
    row = core.db.one("SELECT deck_id, expires FROM deck_links WHERE hash = ?", digest(request.params["token"]))
    if not row or not within(row["expires"] - HOURS * 3600, HOURS * 3600):
        raise Forbidden("This link has expired, or its deck was deleted. Send Hermes `/swipe` for a new one.", "link")
    return str(row[0])
