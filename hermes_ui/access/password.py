"""The optional password: stored as a slow hash, and guessed slowly."""

from __future__ import annotations

import hmac
import math
import os
import threading
import time
import unicodedata

from ..config import PROGRAM
from ..core import Core
from ..errors import Conflict, Invalid, SignInNeeded, TooMany
from . import state
from .devices import Devices

ROUNDS = 600_000
MIN_LENGTH, MAX_LENGTH = 8, 256
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 15, 15 * 60
FORGET_AFTER = 24 * 3600


def _hashed(password: str, salt: str = "", rounds: int = ROUNDS) -> str:
    from _hashlib import pbkdf2_hmac  # OpenSSL's, which `launch` keeps out of `hashlib`

    salt = salt or os.urandom(16).hex()
    # Keyboards differ in how they compose an accent.
    typed = unicodedata.normalize("NFKC", password).encode("utf-8", "replace")
    return f"{rounds}${salt}${pbkdf2_hmac('sha256', typed, salt.encode(), rounds).hex()}"


def _matches(password: str, stored: str) -> bool:
    rounds, salt, _ = stored.split("$")
    return hmac.compare_digest(_hashed(password, salt, int(rounds)), stored)


class Throttle:
    """One count for all callers: behind a proxy they share an address, and a header proves nothing."""

    def __init__(self) -> None:
        self._failures = 0
        self._last = 0.0

    def wait(self, now: float) -> int:
        """Seconds until the next try."""
        if self._failures < FREE_TRIES:
            return 0
        pause = min(FIRST_WAIT << (self._failures - FREE_TRIES), LONGEST_WAIT)
        return max(0, math.ceil(self._last + pause - now))

    def record(self, right: bool, now: float) -> None:
        earlier = self._failures if now - self._last < FORGET_AFTER else 0
        self._failures, self._last = 0 if right else earlier + 1, now


class Password:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._throttle = Throttle()
        self._lock = threading.RLock()
        self._environment: str | None = None

    @property
    def source(self) -> str | None:
        """`environment`, `settings`, or None if there is no password."""
        if self._core.options.password:
            return "environment"
        return "settings" if state.read(self._core.db, "password") else None

    def follow_environment(self) -> str:
        """The hash of HERMES_UI_PASSWORD. If that has changed, whoever came in with the old one is signed out."""
        with self._lock:
            if self._environment is None:
                db, password = self._core.db, self._core.options.password
                known = state.read(db, "environment_password")
                if password:
                    known = known or state.read(db, "password")
                if password and known and _matches(password, known):
                    self._environment = known
                else:
                    if password or known:
                        self._core.use(Devices).revoke(kind="password")
                    self._environment = _hashed(password) if password else ""
                state.write(db, "environment_password", self._environment)
            return self._environment

    def set(self, password: str) -> None:
        """An empty one removes it."""
        if self.source == "environment":
            raise Conflict("The password comes from HERMES_UI_PASSWORD. Change it there and restart Hermes UI.")
        if password and not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            raise Invalid(f"A password must have {MIN_LENGTH} to {MAX_LENGTH} characters.")
        with self._lock:
            state.write(self._core.db, "password", password and _hashed(password))
            self._throttle = Throttle()

    def keep(self) -> None:
        """Make HERMES_UI_PASSWORD the stored password, so that a service needs it in no file."""
        if self._core.options.password:
            db, hashed = self._core.db, self.follow_environment()
            with db.transaction():
                state.write(db, "password", hashed)
                state.write(db, "environment_password", "")

    def check(self, password: str) -> None:
        stored = self.follow_environment() or state.read(self._core.db, "password")
        if not stored:
            raise SignInNeeded(f"No password is set. Sign in with a link from `{PROGRAM} pair`.", "no_password")
        with self._lock:  # one try at a time, so that parallel guesses are counted too
            if seconds := self._throttle.wait(time.monotonic()):
                raise TooMany(
                    f"Too many wrong passwords. Try again in {seconds} seconds, or sign in with a one-time link.",
                    retry_after=seconds,
                )
            right = _matches(password, stored)
            self._throttle.record(right, time.monotonic())
        if not right:
            raise SignInNeeded("That is not the password.", "wrong_password")
