"""Refusing a save that would replace what the user has not seen."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from ..errors import ApiError, Forbidden, Stale
from ..http import Request
from ..http.reply import file_etag
from ..store import exists
from .guard import regular

MAX_EDITED = 5 * 1024 * 1024


class VersionNeeded(ApiError):
    status, code = 428, "version_needed"


def digest(data: bytes) -> str:
    """The ETag of a file with this content."""
    return f'"{hashlib.sha256(data).hexdigest()[:32]}"'


def version_of(file: Path) -> str:
    """The ETag. A file small enough to edit is known by its content, since two writes can share a timestamp."""
    stat = file.stat()
    return file_etag(stat) if stat.st_size > MAX_EDITED else digest(file.read_bytes())


def check_version(request: Request, file: Path) -> None:
    """Raise unless `If-Match` names the file as it is, or is absent for a new one. Make it `write_atomic`'s check."""
    expected = request.headers.get("If-Match", "").strip()
    if expected.startswith("W/"):  # a proxy that compresses weakens the tag
        expected = expected[2:]
    if not exists(file):
        if expected:
            raise Stale(f"{file.name} was moved or deleted after you opened it. Nothing was saved.")
    elif not os.access(regular(file), os.W_OK):
        raise Forbidden(f"{file.name} is read-only. Change its permissions to save it.", "read_only")
    elif not expected:
        raise VersionNeeded(f"{file.name} exists. Send the ETag that you read as If-Match, or * to replace it.")
    elif expected not in ("*", version_of(file)):
        raise Stale(f"{file.name} changed after you opened it. Nothing was saved.")
