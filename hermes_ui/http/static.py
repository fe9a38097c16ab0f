"""Files that ship with the product: compressed once, revalidated by ETag."""

from __future__ import annotations

import gzip
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Callable

from ..errors import NotFound
from .handler import accepts_gzip, compressible
from .reply import Reply, content_type_of, file_etag
from .request import Request

SMALL = 6
QUICK = 4
"""Levels of gzip. The quicker one takes three fifths of the time, for 3% more bytes."""


def static_reply(
    request: Request,
    folder: Path,
    name: str,
    headers: dict[str, str],
    read: Callable[[Path], bytes] = Path.read_bytes,
    level: int = SMALL,
) -> Reply:
    path = folder / name
    if folder.resolve() not in path.resolve().parents or not path.is_file():
        raise NotFound(f"There is no file {name[:200]}.")
    etag, kind = file_etag(path.stat()), content_type_of(name)
    sent = {
        "ETag": "W/" + etag,
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
        **headers,
    }
    if request.headers.get("If-None-Match") == sent["ETag"]:
        return Reply(status=304, headers=sent)
    if accepts_gzip(request) and compressible(kind):
        return Reply(_packed(read, path, level, etag), kind, headers={**sent, "Content-Encoding": "gzip"})
    return Reply(read(path), kind, headers=sent)


def pack_ahead(path: Path, read: Callable[[Path], bytes]) -> None:
    """Compress now what `static_reply` would on its first request."""
    with suppress(OSError):  # that request will say what is wrong
        _packed(read, path, SMALL, file_etag(path.stat()))


@lru_cache(maxsize=16)
def _packed(read: Callable[[Path], bytes], path: Path, level: int, _version: str) -> bytes:
    return gzip.compress(read(path), level, mtime=0)
