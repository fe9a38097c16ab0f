"""What a handler returns: JSON data, bytes, a stream or a file."""

from __future__ import annotations

import json
import mimetypes
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Dict, Iterable, Iterator
from urllib.parse import quote

from ..errors import ApiError
from ..slices import slices
from .body import BLOCK
from .request import Request

Json = Dict[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".md": "text/markdown",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".ts": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
"""Those that the page itself loads, and those that hosts get wrong. The host's own table takes 0.6 MiB once read."""


@dataclass
class Reply:
    """Bytes are gzipped where that pays, and become a 304 if they match the ETag in `headers`.

    An iterator is sent piece by piece, and closed afterwards. Unless `headers` has a Content-Length it is chunked, and
    if it is JSON, gzipped.
    """

    body: bytes | Iterator[bytes] = b""
    content_type: str = "text/plain; charset=utf-8"
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def to_json(data: object) -> bytes:
    return _utf8(_ENCODER.encode(data))


def encoded(texts: Iterable[str]) -> Iterator[bytes]:
    """A block at a time, so that a long text is never copied whole."""
    return (_utf8(block) for text in texts for block in slices(text, BLOCK))


def _utf8(text: str) -> bytes:
    # A lone surrogate (an undecodable file name) leaves as the same \udcxx escape that JSON uses.
    return text.encode("utf-8", "backslashreplace")


def json_reply(data: object, status: int = 200, headers: dict[str, str] | None = None) -> Reply:
    return Reply(to_json(data), "application/json", status, headers or {})


def long_json_reply(data: object) -> Reply:
    """For a few values that may be megabytes of text. It takes a third less memory."""
    return Reply(encoded(_ENCODER.iterencode(data)), "application/json")


def error_reply(error: ApiError, message: str | None = None) -> Reply:
    """`message` is given in place of the error's own."""
    shown = error.message if message is None else message
    return json_reply({"error": {"code": error.code, "message": shown, **error.details}}, error.status)


def attachment(name: str) -> dict[str, str]:
    """The header that saves a reply under `name`, whatever characters it has."""
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    return {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, '', errors='replace')}"
    }


def content_type_of(name: str) -> str:
    suffix = os.path.splitext(name)[1].lower()
    kind = _TYPES.get(suffix) or mimetypes.guess_type("file" + suffix)[0] or "application/octet-stream"
    return kind + "; charset=utf-8" if kind.startswith("text/") else kind


def file_etag(stat: os.stat_result) -> str:
    return f'"{stat.st_ino:x}-{stat.st_mtime_ns:x}-{stat.st_size:x}"'


def parse_range(header: str, size: int) -> range | None:
    """The bytes that a single Range asks for: empty if it lies past the end, None if it is to be ignored."""
    match = re.fullmatch(r"bytes=([0-9]{0,19})-([0-9]{0,19})", header.strip())
    if not match or match.groups() == ("", ""):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    if last and int(last) < int(first):
        return None
    return range(min(int(first), size), min(int(last) + 1, size) if last else size)


def file_reply(request: Request, path: Path, headers: dict[str, str] | None = None) -> Reply:
    """A regular file of any size, with ETag and Range. The caller has decided that it may be read."""
    stat = path.stat()
    with open(path, "rb"):  # an unreadable file must fail before the headers go out
        pass
    sent = {
        "ETag": file_etag(stat),
        "Accept-Ranges": "bytes",
        "Cache-Control": "private, no-cache",
        **(headers or {}),
    }
    wanted = None
    # An empty file has no range to give, and is sent whole, so that asking for its first byte is no error.
    if stat.st_size and request.headers.get("If-Range", sent["ETag"]) == sent["ETag"]:
        wanted = parse_range(request.headers.get("Range", ""), stat.st_size)
    if wanted is None:
        status, wanted = 200, range(stat.st_size)
    elif wanted:
        status, sent["Content-Range"] = (
            206,
            f"bytes {wanted.start}-{wanted.stop - 1}/{stat.st_size}",
        )
    else:
        return Reply(status=416, headers={"Content-Range": f"bytes */{stat.st_size}"})
    sent["Content-Length"] = str(len(wanted))
    return Reply(_read(path, wanted), content_type_of(path.name), status, sent)


def _read(path: Path, wanted: range) -> Iterator[bytes]:
    with open(path, "rb") as file:
        file.seek(wanted.start)
        left = len(wanted)
        while left:
            block = file.read(min(left, BLOCK))
            if not block:
                raise ConnectionAbortedError(f"{path} shrank while it was being sent")
            left -= len(block)
            yield block
