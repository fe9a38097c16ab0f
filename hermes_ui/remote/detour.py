"""One request over a WebSocket: the only new connection that a page can get while its HTTP/2 one is dead."""

from __future__ import annotations

import io
import json
import re
from email.message import Message
from typing import Iterator

from ..core import Core
from ..errors import ApiError, Invalid
from ..http import Reply, Request, Route, error_reply
from ..http.body import Body
from ..http.reply import to_json
from ..http.websocket import CLOSE, frame, read_message, websocket_reply

MAX_MESSAGE = 2 * 1024 * 1024
OWN_HEADERS = ("content-type", "if-match", "range", "referer")
"""All that the message may set. Who is calling, and from where, is read from the handshake alone."""
HANDSHAKE_ONLY = ("upgrade", "accept-encoding", "content-length", "transfer-encoding")
ANSWERED_HEADERS = ("ETag",)
"""Never Set-Cookie, which would hand a device's token to script."""


def detour(request: Request, core: Core) -> Reply:
    """A WebSocket that carries one request to another route, and its reply, for a page whose connection is dead."""

    def frames() -> Iterator[bytes]:
        try:
            with request.connection.makefile("rb") as stream:
                inner = _unwrap(request, read_message(stream, MAX_MESSAGE))
        except ApiError as error:
            reply = error_reply(error)
        else:
            reply = core.server.application(inner)
        try:
            headers = {name: reply.headers[name] for name in ANSWERED_HEADERS if name in reply.headers}
            yield frame(to_json({"status": reply.status, "headers": {"Content-Type": reply.content_type, **headers}}))
            for piece in [reply.body] if isinstance(reply.body, bytes) else reply.body:
                if request.hung_up():
                    return
                yield frame(piece)
            yield CLOSE
        finally:
            getattr(reply.body, "close", lambda: None)()

    return websocket_reply(request, frames())


def _unwrap(handshake: Request, message: bytes) -> Request:
    """The message is a line of JSON, `[method, url, headers]`, and then the body."""
    line, _, body = message.partition(b"\n")
    try:
        method, url, own = json.loads(line)
        asked = {name.lower(): value for name, value in own.items()}
        sound = all(re.fullmatch(r"[ -~]*", text) for text in (method, url, *asked.values()))
    except (ValueError, TypeError, AttributeError, RecursionError):
        sound = False
    if not sound or not url.startswith("api/"):
        raise Invalid('The message must begin with a line such as ["GET", "api/sessions", {}].')
    headers = Message()
    for name, value in handshake.headers.items():
        if name.lower() not in HANDSHAKE_ONLY:
            headers[name] = value
    for name in OWN_HEADERS:
        if name in asked:
            headers[name] = asked[name]
    headers["Content-Length"] = str(len(body))
    return Request(method, f"/{url}", headers, Body(io.BytesIO(body), headers), handshake.connection)


ROUTES = [Route("GET", "/api/detour", detour)]
