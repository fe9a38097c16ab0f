"""Errors that a user can act on. Each message names the cause and the way out."""

from __future__ import annotations

import errno
import logging
import sqlite3
from typing import Any

log = logging.getLogger(__name__)


class ApiError(Exception):
    """Reaches the client as `{"error": {"code", "message", **details}}`, and the command line as one line."""

    status = 500
    code = "failed"

    def __init__(self, message: str, code: str | None = None, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details
        if code:
            self.code = code


class Invalid(ApiError):
    status, code = 400, "invalid"


class SignInNeeded(ApiError):
    status, code = 401, "sign_in"


class Forbidden(ApiError):
    status, code = 403, "forbidden"


class NotFound(ApiError):
    status, code = 404, "not_found"


class WrongMethod(ApiError):
    status, code = 405, "wrong_method"


class Conflict(ApiError):
    status, code = 409, "conflict"


class Stale(ApiError):
    status, code = 412, "stale"


class TooLarge(ApiError):
    status, code = 413, "too_large"


class TooMany(ApiError):
    status, code = 429, "too_many"


class Upstream(ApiError):
    """Hermes, or a program that the UI ran, failed."""

    status, code = 502, "upstream"


class Unavailable(ApiError):
    status, code = 503, "unavailable"


def is_damage(error: Exception) -> bool:
    """Whether a database's file is damaged. The subclasses are for one that is locked or full, and for faulty SQL."""
    return type(error) is sqlite3.DatabaseError


def explain(error: Exception) -> ApiError:
    """What to tell the user. A failing disk or database is named; anything else is a bug, and goes to the log."""
    if isinstance(error, ApiError):
        return error
    if isinstance(error, OSError) and error.strerror:
        kinds = {errno.ENOENT: NotFound, errno.EACCES: Forbidden, errno.EPERM: Forbidden, errno.ENAMETOOLONG: Invalid,
                 errno.ENOTDIR: Invalid, errno.EISDIR: Invalid, errno.ELOOP: Invalid}  # fmt: skip
        cause = f"{error.strerror}: {str(error.filename)[:300]}" if error.filename else error.strerror
        return kinds.get(error.errno or 0, Unavailable)(cause + ".")
    if is_damage(error):
        return Unavailable(f"ui.db is damaged: {error}. Start Hermes UI again: it then keeps all that can be read.")
    if isinstance(error, sqlite3.OperationalError):
        log.warning("ui.db: %s", error)
        return Unavailable(f"Hermes UI cannot use its database: {error}. Check the disk that holds the Hermes home.")
    log.error("Hermes UI hit a bug", exc_info=error)
    return ApiError("Hermes UI hit a bug. The Web UI log has the details.")
