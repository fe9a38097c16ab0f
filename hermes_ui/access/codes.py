"""Pairing the browser extension, which cannot open a sign-in link: it shows a short code, and the owner approves it.

The code is no secret that opens anything. It only names which waiting token is to become a device's.
"""

from __future__ import annotations

import math
import re
import secrets
import time

from ..core import Core
from ..errors import NotFound, TooMany
from ..http import Json
from .devices import EXTENSION, Devices, digest, new_token

TABLE = """
CREATE TABLE pairing_codes (
    secret TEXT PRIMARY KEY, code TEXT NOT NULL, name TEXT NOT NULL, created REAL NOT NULL,
    approved INTEGER NOT NULL DEFAULT 0
)
"""
CODE_SECONDS, MAX_PENDING = 300, 3
WINDOW_SECONDS, MAX_IN_WINDOW = 600, 10

_LENGTH = 6
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_PENDING = f"SELECT * FROM pairing_codes WHERE NOT approved AND ABS(created - ?) < {CODE_SECONDS} ORDER BY created"


class Codes:
    """Kept in ui.db, because `serve_lite.py pair CODE` is another process."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._db = core.db

    def ask(self, name: str) -> Json:
        """Gives a code to show, and the token that works once the code is approved."""
        now = time.time()
        with self._db.transaction():
            self._db.run("DELETE FROM pairing_codes WHERE ABS(created - ?) >= ?", now, WINDOW_SECONDS)
            recent = self._db.all("SELECT * FROM pairing_codes ORDER BY created")
            pending = self._db.all(_PENDING, now)
            for rows, most, lasting in ((recent, MAX_IN_WINDOW, WINDOW_SECONDS), (pending, MAX_PENDING, CODE_SECONDS)):
                if len(rows) >= most:
                    wait = math.ceil(rows[0]["created"] + lasting - now)
                    raise TooMany(f"Too many pairing requests. Try again in {wait} seconds.", retry_after=wait)
            code, token = _new_code({row["code"] for row in recent}), new_token()
            self._db.run("INSERT INTO pairing_codes VALUES (?, ?, ?, ?, 0)", digest(token), code, name, now)
        return {"code": code, "token": token, "seconds": CODE_SECONDS}

    def awaits(self, token: str) -> bool:
        return any(row["secret"] == digest(token) for row in self._db.all(_PENDING, time.time()))

    def approve(self, typed: str) -> str:
        """Gives the new device's name."""
        code, devices = re.sub(r"[\s-]", "", typed).upper(), self._core.use(Devices)
        with self._db.transaction():
            for row in self._db.all(_PENDING, time.time()):
                if row["code"] == code:
                    self._db.run("UPDATE pairing_codes SET approved = 1 WHERE secret = ?", row["secret"])
                    devices.enrol(row["secret"], row["name"], EXTENSION)
                    return str(row["name"])
        raise NotFound("No browser is waiting with this code. A code lasts 5 minutes: get a new one in the extension.")


def _new_code(taken: set[str]) -> str:
    while True:
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
        if code not in taken:
            return code
