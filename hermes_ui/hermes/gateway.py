"""The client of a gateway's HTTP API. It dials directly, whatever proxy the environment names."""

from __future__ import annotations

import http.client
import json
import re
from contextlib import closing
from typing import Any, Callable, Iterator, Mapping, NamedTuple
from urllib.parse import urlsplit

from ..errors import Unavailable, Upstream
from ..http.sse import read_sse

SILENCE_LIMIT = 90
"""Seconds. A live event stream has a keep-alive every 30 at most."""


class Endpoint(NamedTuple):
    url: str
    key: str


class GatewayDown(Unavailable):
    """`sent` is false if the request cannot have reached Hermes."""

    def __init__(self, url: str, cause: object, sent: bool) -> None:
        super().__init__(
            f"The Hermes gateway at {url} does not answer ({cause}). Start it, then try again.",
            "gateway_down",
        )
        self.sent = sent


class GatewayRefused(Upstream):
    """`reply_status` and `code` are the gateway's. Its 4xx passes on to the client, except a refused key."""

    def __init__(self, status: int, body: bytes) -> None:
        try:
            error = json.loads(body)["error"]
        except (ValueError, KeyError, TypeError):
            error = body[:300].decode("utf-8", "replace").strip() or f"HTTP {status}"
        if status == 401:
            error = {
                "message": "Hermes refused the API key. Restart the gateway, so that it reads API_SERVER_KEY again."
            }
        elif not isinstance(error, dict):
            error = {"message": error}
        super().__init__(
            str(error.get("message")),
            "key_refused" if status == 401 else error.get("code"),
        )
        self.reply_status = status
        if status in (400, 404, 409, 413, 429):
            self.status = status


class Abilities(NamedTuple):
    """What a generation of Hermes can do."""

    version: str
    native_history: bool
    """A run loads its session's history, and its events can be replayed."""
    steer: bool
    idempotency: bool
    model_options: bool
    live_reasoning: bool
    """A plugin hears reasoning as it is written."""


class _SecureConnection(http.client.HTTPConnection):
    """Few gateways are behind HTTPS, so TLS is loaded only here: see launch.py."""

    default_port = 443

    def connect(self) -> None:
        import ssl

        super().connect()
        self.sock = ssl.create_default_context().wrap_socket(self.sock, server_hostname=self.host)


class Gateway:
    def __init__(self, endpoint: Callable[[], Endpoint], process_stamp: Callable[[], object]) -> None:
        self.endpoint = endpoint
        self._process_stamp = process_stamp
        self._abilities: tuple[object, Abilities] | None = None

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        headers: Mapping[str, str] | None = None,
        timeout: float = 30,
    ) -> Any:
        """Gives the reply's JSON, or raises GatewayDown or GatewayRefused."""
        connection, response = self._open(method, path, body, headers or {}, timeout)
        with closing(connection):
            try:
                return json.loads(response.read())
            except (OSError, http.client.HTTPException, ValueError) as error:
                raise GatewayDown(self.endpoint().url, "its reply is not Hermes's JSON", sent=True) from error

    def events(self, path: str, headers: Mapping[str, str]) -> Iterator[dict[str, Any]]:
        """The events of an SSE route. It just ends when the connection is lost."""
        connection, response = self._open("GET", path, None, headers, SILENCE_LIMIT)
        with closing(connection), closing(response):
            try:
                yield from map(json.loads, read_sse(response))
            except (OSError, http.client.HTTPException, ValueError):
                return

    def check(self) -> None:
        """Raises unless it answers and takes the key."""
        self.call("GET", "/v1/models", timeout=10)

    def toolsets(self) -> list[dict[str, Any]]:
        """The built-in ones, without those of MCP servers."""
        return list(self.call("GET", "/v1/toolsets")["data"])

    def abilities(self) -> Abilities:
        """Asked once for each gateway process."""
        stamp, known = self._process_stamp(), self._abilities
        if not known or known[0] != stamp:
            version = str(self.call("GET", "/health").get("version", ""))
            features = self.call("GET", "/v1/capabilities").get("features", {})
            steer, idempotency, model_options = (
                bool(features.get(name)) for name in ("run_steer", "runs_idempotency", "model_options")
            )
            new = version_of(version) >= (0, 22)
            known = self._abilities = (stamp, Abilities(version, new, steer, idempotency, model_options, new))
        return known[1]

    def _open(
        self,
        method: str,
        path: str,
        body: object,
        headers: Mapping[str, str],
        timeout: float,
    ) -> tuple[http.client.HTTPConnection, http.client.HTTPResponse]:
        url, key = self.endpoint()
        try:
            parts = urlsplit(url)
            kind = _SecureConnection if parts.scheme == "https" else http.client.HTTPConnection
            connection = kind(parts.netloc, timeout=timeout)
        except (ValueError, http.client.InvalidURL) as error:
            raise GatewayDown(url, "that is no address: check API_SERVER_HOST", sent=False) from error
        sent = False
        try:
            connection.connect()
            sent = True
            own = {
                "Authorization": f"Bearer {key}".encode(),
                "Content-Type": b"application/json",
            }
            connection.request(
                method,
                parts.path + path,
                None if body is None else json.dumps(body).encode(),
                {**own, **headers},
            )
            response = connection.getresponse()
            if response.status < 300:
                return connection, response
            refusal = GatewayRefused(response.status, response.read(65536))
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            self._abilities = None
            raise GatewayDown(url, getattr(error, "strerror", None) or error, sent) from error
        connection.close()
        raise refusal


def version_of(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"[0-9]+", text)[:3])
