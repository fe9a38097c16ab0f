"""A phone's network: a relay on loopback that can be slow, stall, or swallow what its connections carry."""

import contextlib
import re
import socket
import threading
import time

from .proxies import running_proxy

FILL_POOL = "Promise.all([1, 2, 3, 4, 5].map((n) => fetch(`health?${n}`).then((r) => r.text())))"
"""A script that leaves the page's browser with as many idle connections as it will keep."""


def _close(sockets):
    for each in sockets:
        with contextlib.suppress(OSError), each:
            each.shutdown(socket.SHUT_RDWR)


class Network:
    """A browser opens `url`. New connections wait `latency` seconds before they carry anything.

    `server` may be a proxy.
    """

    def __init__(self, server):
        self.latency = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._server = server
        self._sockets = []
        self._dead = set()
        self._reads = {}
        self._busiest = None
        self._down = False
        self._flowing = threading.Event()
        self._flowing.set()
        self.url = re.sub(r"//\S+:\d+", f"//box.test:{self._listener.getsockname()[1]}", server.url)
        threading.Thread(target=self._accept, daemon=True).start()

    def change(self):
        """Every open connection, idle ones too, carries nothing from now on, and neither end is told."""
        self._dead.update(self._sockets)
        self._busiest = max(self._sockets[::2], key=lambda near: self._reads.get(near, 0))

    def holds_dead(self):
        """Whether the browser still has the connection that was busiest at the change: over HTTP/2, the shared one."""
        return self._busiest in self._reads

    def reset(self):
        """Both ends learn that the dead connections are dead."""
        _close(list(self._dead))

    @contextlib.contextmanager
    def down(self):
        """As `change`, and so it is with the connections that are opened meanwhile."""
        self._down = True
        self.change()
        try:
            yield
        finally:
            self._down = False

    @contextlib.contextmanager
    def stalled(self):
        """What the open connections carry is held back meanwhile, and not lost. New ones fail in the end."""
        self._flowing.clear()
        older = len(self._sockets)
        try:
            yield
        finally:
            _close(self._sockets[older:])
            self._flowing.set()

    def close(self):
        _close([self._listener, *self._sockets])

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets += [near, far]
                if self._down:
                    self.change()
                for source, target in ((near, far), (far, near)):
                    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=(source, target, self.latency), daemon=True).start()

    def _pump(self, source, target, latency):
        self._reads[source] = 0
        time.sleep(latency)
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self._reads[source] += 1
                self._flowing.wait()
                if source not in self._dead:
                    target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_RDWR)
        del self._reads[source]


@contextlib.contextmanager
def behind_proxy(kind, server, folder):
    """A `Network` that leads to a real proxy, with TLS and HTTP/2."""
    with running_proxy(kind, server, folder) as proxy, contextlib.closing(Network(proxy)) as network:
        yield network
