"""Which OS account holds the other end of a loopback connection."""

from __future__ import annotations

import os
import socket
import struct
import sys
from contextlib import suppress
from typing import Iterable, Sequence
from weakref import WeakKeyDictionary

TABLES = ("/proc/net/tcp", "/proc/net/tcp6")
NOBODY = 65534
"""Also the id under which a user namespace shows every account that it does not map."""

_NETLINK_SOCK_DIAG, _BY_FAMILY, _NLM_F_REQUEST, _TCP_ESTABLISHED = 4, 20, 1, 1
_ANY_INTERFACE_AND_COOKIE = bytes(4) + b"\xff" * 8
_ANSWER = struct.Struct("=4xH10xxB62xII")
"""Of `nlmsghdr` the type; of `inet_diag_msg` the state, the account and the inode."""

_owned: WeakKeyDictionary[socket.socket, bool] = WeakKeyDictionary()


def can_tell() -> bool:
    return sys.platform == "linux" and os.access(TABLES[0], os.R_OK) and os.geteuid() != NOBODY


def is_owner(connection: socket.socket) -> bool:
    """Whether the server's own account opened this connection."""
    if connection not in _owned:
        _owned[connection] = can_tell() and _account(connection) == os.geteuid()
    return _owned[connection]


def _account(connection: socket.socket) -> int | None:
    """The tables serve where the kernel takes no questions. They cost 2 ms, and more with every recent connection."""
    with suppress(OSError):
        if (account := account_asked(connection.getpeername(), connection.getsockname())) is not None:
            return account
    # The kernel writes a table in pieces, and can skip a row while other sockets come and go.
    for path in TABLES * 3:
        with suppress(OSError), open(path, encoding="ascii") as table:
            account = account_in(table, connection.getpeername(), connection.getsockname())
            if account is not None:
                return account
    return None


def account_asked(client: Sequence[object], server: Sequence[object]) -> int | None:
    """The account of the client's socket, by one question to the kernel: see sock_diag(7)."""
    if sys.platform != "linux":
        return None
    family = socket.AF_INET6 if ":" in str(client[0]) else socket.AF_INET
    addresses = [socket.inet_pton(family, str(end[0])) for end in (client, server)]
    question = (
        struct.pack("=BBxxI", family, socket.IPPROTO_TCP, 1 << _TCP_ESTABLISHED)
        + struct.pack("!HH16s16s", client[1], server[1], *addresses)
        + _ANY_INTERFACE_AND_COOKIE
    )
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.settimeout(1)
        kernel.connect((0, 0))  # so that no other process can answer
        kernel.send(struct.pack("=IHH8x", 16 + len(question), _BY_FAMILY, _NLM_F_REQUEST) + question)
        kind, state, account, inode = _ANSWER.unpack_from(kernel.recv(4096).ljust(_ANSWER.size, b"\0"))
    # Where there is no such connection, it answers with an error or with a listener on the client's port.
    return int(account) if kind == _BY_FAMILY and state == _TCP_ESTABLISHED and inode else None


def account_in(table: Iterable[str], client: Sequence[object], server: Sequence[object]) -> int | None:
    """The account of the client's socket. A closed one has no inode and shows account 0, so it does not count."""
    pairs = list(zip(_spellings(client), _spellings(server)))
    port = pairs[0][0][-5:]
    for row in table:
        if port in row:
            _, local, remote, state, _, _, _, account, _, inode, *_ = row.split()
            if (local, remote) in pairs and int(state, 16) == _TCP_ESTABLISHED and inode != "0":
                return int(account)
    return None


def _spellings(end: Sequence[object]) -> list[str]:
    """How the tables write an address. An IPv6 socket that talks to an IPv4 address shows it mapped."""
    host = str(end[0])
    forms = [host] if ":" in host else [host, f"::ffff:{host}"]
    packed = [socket.inet_pton(socket.AF_INET6 if ":" in form else socket.AF_INET, form) for form in forms]
    return ["".join(f"{word:08X}" for (word,) in struct.iter_unpack("=I", raw)) + f":{end[1]:04X}" for raw in packed]
