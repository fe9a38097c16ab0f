"""Listening: one application on a set of addresses."""

from __future__ import annotations

import logging
import os
import socket
import socketserver
import threading
import time
from http.server import ThreadingHTTPServer
from typing import Any, Callable, Iterable

from .connections import Connections, allow_enough_files
from .handler import Handler
from .reply import Reply
from .request import Request

log = logging.getLogger(__name__)

Application = Callable[[Request], Reply]


class Listener(ThreadingHTTPServer):
    request_queue_size = 1024
    allow_reuse_address = os.name != "nt"  # on Windows it would let two servers share the port

    def __init__(self, host: str, port: int, application: Application, connections: Connections) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.application = application
        self.connections = connections
        super().__init__((host, port), Handler)

    def server_bind(self) -> None:
        if self.address_family == socket.AF_INET6:  # or `::` would claim the IPv4 addresses too
            self.socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        socketserver.TCPServer.server_bind(self)  # HTTPServer's own adds a DNS look-up that can take seconds

    def process_request(self, request: Any, client_address: Any) -> None:
        self.connections.admit(request, client_address[0])
        super().process_request(request, client_address)

    def service_actions(self) -> None:
        self.connections.expire(time.monotonic())

    def shutdown_request(self, request: Any) -> None:
        self.connections.forget(request)
        super().shutdown_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.exception("A connection failed")


class Server:
    """One application on one port, at a set of addresses that can change while it runs."""

    def __init__(self, port: int, application: Application) -> None:
        self.port = port
        self.application = application
        self._connections = Connections()
        self._listeners: dict[str, Listener] = {}
        self._lock = threading.Lock()
        allow_enough_files()

    def vouch(self, request: Request) -> None:
        """The request's caller is known, so its connection no longer competes with those of strangers."""
        self._connections.prove(request.connection)

    @property
    def hosts(self) -> list[str]:
        return list(self._listeners)

    def listen(self, hosts: Iterable[str]) -> dict[str, OSError]:
        """Listen on exactly these addresses; gives those that could not be bound. Open connections stay."""
        wanted, failed = list(hosts), {}
        with self._lock:
            for host in set(self._listeners) - set(wanted):
                listener = self._listeners.pop(host)
                listener.shutdown()
                listener.server_close()
            for host in wanted:
                if host in self._listeners:
                    continue
                try:
                    listener = Listener(host, self.port, self.application, self._connections)
                except OSError as error:
                    failed[host] = error
                    continue
                self.port = listener.socket.getsockname()[1]
                self._listeners[host] = listener
                threading.Thread(target=listener.serve_forever, name=f"listen {host}", daemon=True).start()
        return failed
