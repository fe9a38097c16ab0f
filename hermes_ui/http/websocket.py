"""As much of WebSocket (RFC 6455) as it takes to read one message and answer with several."""

from __future__ import annotations

import base64
import hashlib
from typing import BinaryIO, Iterator

from ..errors import Invalid, TooLarge
from .reply import Reply
from .request import Request

_ACCEPT_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_FINAL, _MASKED = 0x80, 0x80
_BINARY, _CLOSE = 2, 8
_HEAD_COST = 6
"""Each frame counts for this much at least, so that empty ones reach the limit too."""

CLOSE = bytes([_FINAL | _CLOSE, 2]) + (1000).to_bytes(2, "big")
"""The frame that says that nothing is missing."""


def websocket_reply(request: Request, frames: Iterator[bytes]) -> Reply:
    """Accept the handshake. `frames` may read the connection once it runs."""
    key = request.headers.get("Sec-WebSocket-Key")
    if not key or request.headers.get("Upgrade", "").lower() != "websocket":
        raise Invalid("This route takes a WebSocket. A proxy must pass on the Upgrade and Connection headers.")
    accept = base64.b64encode(hashlib.sha1((key + _ACCEPT_SUFFIX).encode("latin-1", "replace")).digest()).decode()
    return Reply(
        frames, status=101, headers={"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": accept}
    )


def frame(data: bytes) -> bytes:
    size = len(data)
    if size < 126:
        return bytes([_FINAL | _BINARY, size]) + data
    mark, width = (126, 2) if size < 2**16 else (127, 8)
    return bytes([_FINAL | _BINARY, mark]) + size.to_bytes(width, "big") + data


def read_message(stream: BinaryIO, limit: int) -> bytes:
    """A client's message, in however many frames."""

    def take(size: int) -> bytes:
        data = stream.read(size)
        if len(data) < size:
            raise Invalid("The WebSocket ended in mid-message.")
        return data

    message, room, kind = bytearray(), limit, 0
    while not kind & _FINAL:
        kind, size = take(2)
        if kind & ~_FINAL > _BINARY or not size & _MASKED:
            raise Invalid("Send the request as one masked WebSocket message.")
        size &= ~_MASKED
        if size >= 126:
            size = int.from_bytes(take(2 if size == 126 else 8), "big")
        room -= max(size, _HEAD_COST)
        if room < 0:
            raise TooLarge(f"The message is larger than the limit of {limit:,} bytes.")
        mask = (take(4) * (size // 4 + 1))[:size]
        message += (int.from_bytes(take(size), "big") ^ int.from_bytes(mask, "big")).to_bytes(size, "big")
    return bytes(message)
