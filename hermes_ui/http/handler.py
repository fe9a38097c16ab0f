"""One client's connection: reading each request's head, and writing its reply."""

from __future__ import annotations

import io
import re
import socket
import zlib
from http.server import BaseHTTPRequestHandler
from typing import TYPE_CHECKING, Any, Iterable, Iterator

from ..slices import slices
from .body import Body
from .reply import Reply, to_json
from .request import Request

if TYPE_CHECKING:
    from .server import Listener

IO_TIMEOUT = 30
"""Seconds that one read or write may stall."""
MAX_HEAD = 64 * 1024
MIN_GZIP = 1024
WRITE_BLOCK = 64 * 1024

DEFAULT_HEADERS = {
    "Cache-Control": "no-store",
    # Whatever is not the app itself, a file's bytes above all, runs no script and cannot be framed.
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_GZIPPED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
_REQUEST_LINE = re.compile(rb"[A-Z]+ [^\s]+ HTTP/1\.[01]\r?\n")
_HEADER_LINE = re.compile(rb"[!#$%&'*+.^_`|~0-9A-Za-z-]+:[^\r\n\0]*\r?\n")


def accepts_gzip(request: Request) -> bool:
    return bool(re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", request.headers.get("Accept-Encoding", "")))


def compressible(content_type: str) -> bool:
    return content_type.startswith(("text/", "application/json", "application/wasm", "image/svg"))


def _is_current(request: Request, etag: str | None) -> bool:
    # A proxy that compresses marks the tag as weak.
    tags = re.findall(r'"[^"]*"', request.headers.get("If-None-Match", ""))
    return request.method in ("GET", "HEAD") and etag is not None and etag[etag.find('"') :] in tags


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = IO_TIMEOUT
    disable_nagle_algorithm = True
    rbufsize = 8192  # Python 3.14 and later would take 128 KiB for each connection.
    server: Listener

    def handle_one_request(self) -> None:
        self.server.connections.await_request(self.connection)
        self.close_connection = True
        try:
            if self._read_head():
                self._serve()
        except OSError:  # the client left or stalled
            self.close_connection = True

    def _read_head(self) -> bool:
        """The library would hold 6 MB of headers for anyone, and silently ignore all that follow a malformed one."""
        lines: list[bytes] = []
        room = MAX_HEAD
        while (line := self.rfile.readline(room + 1)) not in (b"\r\n", b"\n") or not lines:
            room -= len(line)
            if room < 0:
                self.send_error(431, f"The address and headers are larger than the limit of {MAX_HEAD:,} bytes")
                return False
            if not line.endswith(b"\n"):
                return False
            if line in (b"\r\n", b"\n"):
                continue
            if not (_HEADER_LINE if lines else _REQUEST_LINE).fullmatch(line):
                self.send_error(400, "The request is not well-formed HTTP/1.1. This port speaks plain HTTP, not HTTPS")
                return False
            lines.append(line)
        self.raw_requestline = lines[0]
        stream, self.rfile = self.rfile, io.BytesIO(b"".join(lines[1:]))
        try:
            return self.parse_request()
        finally:
            self.rfile = stream

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Refuse what cannot be parsed, in the shape of every other error."""
        self.close_connection = True
        body = to_json({"error": {"code": "invalid", "message": f"{message}."}})
        headers = {**DEFAULT_HEADERS, "Content-Type": "application/json", "Content-Length": str(len(body))}
        self.wfile.write(self._head(code, headers) + body)
        self._linger()

    def _serve(self) -> None:
        body = Body(self.rfile, self.headers)
        request = Request(self.command, self.path, self.headers, body, self.connection)
        reply = self.server.application(request)
        self.server.connections.answer(self.connection)
        unread = body.pending or reply.status == 101  # a WebSocket's last frame is never read
        self.close_connection |= unread
        try:
            self._send(request, reply)
        finally:
            getattr(reply.body, "close", lambda: None)()
        if unread:
            self._linger()

    def _send(self, request: Request, reply: Reply) -> None:
        status, body = reply.status, reply.body
        headers = {**DEFAULT_HEADERS, "Content-Type": reply.content_type, **reply.headers}
        if status == 200 and _is_current(request, headers.get("ETag")):
            status = 304
        if status in (204, 304):
            body = b""
            headers.pop("Content-Length", None)
        elif isinstance(body, bytes):
            wanted = len(body) >= MIN_GZIP and compressible(reply.content_type) and accepts_gzip(request)
            if wanted and "Content-Encoding" not in headers:
                body = b"".join(_gzipped([body]))
                headers.update(_GZIPPED)
            headers["Content-Length"] = str(len(body))
        elif "Content-Length" not in headers and status != 101:
            if reply.content_type == "application/json" and accepts_gzip(request):
                body = _gzipped(body)
                headers.update(_GZIPPED)
            if self.request_version == "HTTP/1.1":
                headers["Transfer-Encoding"], body = "chunked", _chunked(body)
            else:  # nginx's default: the end of the connection is the end of the body
                self.close_connection = True
        head = self._head(status, headers)
        if self.command == "HEAD":
            self.wfile.write(head)
        elif isinstance(body, bytes) and len(body) < WRITE_BLOCK:
            self.wfile.write(head + body)
        else:
            self.wfile.write(head)
            for piece in _blocks(body):
                self.wfile.write(piece)

    def _head(self, status: int, headers: dict[str, str]) -> bytes:
        lines = [f"HTTP/1.1 {status} {self.responses[status][0]}", f"Date: {self.date_time_string()}"]
        lines += [" ".join(f"{name}: {value}".splitlines()) for name, value in headers.items()]
        if self.close_connection and status != 101:
            lines.append("Connection: close")
        return "\r\n".join([*lines, "", ""]).encode("latin-1", "replace")

    def _linger(self) -> None:
        """Closing on unread bytes resets the connection, and the client would lose the refusal just sent."""
        self.server.connections.await_request(self.connection)
        self.connection.shutdown(socket.SHUT_WR)
        self.connection.settimeout(2)
        while self.connection.recv(WRITE_BLOCK):
            pass

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing: addresses can hold tokens."""


def _blocks(body: bytes | Iterator[bytes]) -> Iterator[bytes]:
    """The timeout covers a whole write, so a slow reader is given little at a time."""
    for piece in [body] if isinstance(body, bytes) else body:
        yield from slices(piece, WRITE_BLOCK)


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(1, wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, pieces)
    yield packer.flush()


def _chunked(pieces: Iterator[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        if piece:
            yield b"%x\r\n%b\r\n" % (len(piece), piece)
    yield b"0\r\n\r\n"
