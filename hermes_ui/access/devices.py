"""Signed-in devices, scripts' tokens and one-time links. Only hashes of their secrets are kept."""

from __future__ import annotations

import hashlib
import logging
import secrets
import sqlite3
import threading
import time
from contextlib import suppress
from typing import Iterable
from weakref import WeakKeyDictionary

from ..clock import within
from ..config import PROGRAM
from ..core import Core
from ..errors import SignInNeeded
from ..http import Json, Request
from . import state

log = logging.getLogger(__name__)

TABLES = """
CREATE TABLE devices (
    id TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE, name TEXT NOT NULL, kind TEXT NOT NULL,
    created REAL NOT NULL, last_seen REAL
);
CREATE TABLE sign_in_links (secret TEXT PRIMARY KEY, expires REAL NOT NULL)
"""
LINK_SECONDS = 600
SEEN_SECONDS = 60
OWNER = "owner"
"""Stands for a device's id when the OS vouches for the caller."""
EXTENSION = "extension"
"""The kind of a device whose token opens the shared browser's routes and no others."""


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def new_token() -> str:
    return "hui_" + secrets.token_urlsafe(32)


class Devices:
    """A device's `kind` says how it came in: `link`, `password`, `local`, `token` or `extension`."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._db = core.db
        self._open: WeakKeyDictionary[Request, str] = WeakKeyDictionary()
        self._lock = threading.Lock()
        with self._db.transaction():
            # Browsers share cookies among a host's ports, so each installation names its own.
            self.cookie = state.read(self._db, "cookie") or f"hermes_ui_{secrets.token_hex(4)}"
            state.write(self._db, "cookie", self.cookie)

    def add(self, name: str, kind: str, device: str = "") -> tuple[str, str]:
        """Gives the new device's id and its token."""
        token = new_token()
        return self.enrol(digest(token), name, kind, device), token

    def enrol(self, secret: str, name: str, kind: str, device: str = "") -> str:
        """Add the device whose token has this digest. Gives its id."""
        device, now = device or secrets.token_hex(8), time.time()
        seen = None if kind == "token" else now
        self._db.run("INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?)", device, secret, name, kind, now, seen)
        log.info("Device added (%s): %r", kind, name)
        self._core.changed("devices")
        return device

    def all(self) -> list[Json]:
        rows = self._db.all("SELECT id, name, kind, created, last_seen FROM devices ORDER BY rowid DESC")
        return [dict(row) for row in rows]

    def admit(self, request: Request, tokens: Iterable[str], extension: bool = False) -> bool:
        """Whether one of the tokens is a device's, or an extension's. If so, revoking it ends this request."""
        for token in tokens:
            with self._lock:
                row = self._db.one("SELECT id, kind, last_seen FROM devices WHERE secret = ?", digest(token))
                if not row or (row["kind"] == EXTENSION) != extension:
                    continue
                self._open[request] = row["id"]
            if not within(row["last_seen"] or 0, SEEN_SECONDS):
                with suppress(sqlite3.OperationalError):  # a full disk must not lock the owner out
                    self._db.run("UPDATE devices SET last_seen = ? WHERE id = ?", time.time(), row["id"])
            return True
        return False

    def admit_owner(self, request: Request) -> None:
        with self._lock:
            self._open[request] = OWNER

    def behind(self, request: Request) -> str:
        """The id of the device that made an admitted request, or `OWNER`."""
        return self._open[request]

    def revoke(self, device: str | None = None, kind: str | None = None, asker: Request | None = None) -> int:
        """Revoke one device, or all of a kind, or all. The asker's device goes only if it is named. Gives how many."""
        spared = self.behind(asker) if asker and not device else None
        with self._lock:
            gone = {
                row["id"]
                for row in self.all()
                if device in (None, row["id"]) and kind in (None, row["kind"]) and row["id"] != spared
            }
            for each in gone:
                self._db.run("DELETE FROM devices WHERE id = ?", each)
            for request, caller in list(self._open.items()):
                if caller in gone and not (asker and request.connection is asker.connection):
                    request.hang_up()
        if gone:
            log.info("Devices revoked: %d", len(gone))
            self._core.changed("devices")
        return len(gone)

    def end_owner_streams(self) -> None:
        with self._lock:
            for request, caller in list(self._open.items()):
                if caller == OWNER and request.method == "GET":
                    request.hang_up()

    def link(self, base: str) -> Json:
        """The code is in the fragment, which no server, proxy log or link preview is sent."""
        code, now = secrets.token_urlsafe(16), time.time()
        self._db.run("DELETE FROM sign_in_links WHERE expires < ?", now)
        self._db.run("INSERT INTO sign_in_links VALUES (?, ?)", digest(code), now + LINK_SECONDS)
        return {"url": f"{base}/#/pair/{code}", "seconds": LINK_SECONDS, "id": digest(code)[:16]}

    def spend(self, code: str) -> str:
        """Gives the link's id, which becomes the device's: that is how the page that shows a link knows it was used."""
        link = self._db.one("SELECT expires FROM sign_in_links WHERE secret = ?", digest(code))
        taken = link and self._db.run("DELETE FROM sign_in_links WHERE secret = ?", digest(code))
        if not (link and taken and within(link["expires"] - LINK_SECONDS, LINK_SECONDS)):
            raise SignInNeeded(
                "This link was already used, or is more than 10 minutes old. "
                f"Make a new one in Settings > Remote Access, or with `{PROGRAM} pair`.",
                "link_spent",
            )
        return digest(code)[:16]

    def void_links(self) -> None:
        self._db.run("DELETE FROM sign_in_links")
