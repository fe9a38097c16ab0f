"""The routes of the Terminal screen."""

from __future__ import annotations

import base64
from typing import Iterator

from ..core import Core
from ..errors import Invalid
from ..http import Json, Reply, Request, Route, sse_frame, sse_reply
from ..spaces import Spaces
from .session import Terminal
from .terminals import Terminals

WINDOW = 128 * 1024
"""One answer carries no more. The page asks again when it has drawn that, and this is the back-pressure."""
FRAME = 32 * 1024
MAX_INPUT = 64 * 1024
MAX_SIZE = 1000


def _described(terminal: Terminal) -> Json:
    return {
        "id": terminal.id,
        "kind": terminal.kind,
        "folder": str(terminal.folder),
        "folder_name": terminal.folder.name,
        "status": terminal.status,
    }


def index(request: Request, core: Core) -> Json:
    """Takes `?workspace=`. Gives the agent's `{terminals}`. `tab` is the kind for its first there, else the id."""
    terminals, profile = core.use(Terminals), core.profile(request)
    folder = core.use(Spaces).workspace(request.query.get("workspace") or None)
    return {
        "terminals": [
            {**_described(each), "tab": each.kind if each is terminals.first(each.kind, profile, folder) else each.id}
            for each in terminals.all()
            if each.agent == profile.name
        ]
    }


def start(request: Request, core: Core) -> Json:
    """Takes `{kind: shell|hermes|claude, workspace?, another?}`.
    Gives the space's terminal of that kind, started if there is none or `another` is set."""
    folder = core.use(Spaces).workspace(request.optional("workspace", str))
    kind, another = request.field("kind", str), bool(request.optional("another", bool))
    return _described(core.use(Terminals).start(kind, core.profile(request), folder, another))


def close(request: Request, core: Core) -> Json:
    """Ends a terminal and its processes."""
    terminals = core.use(Terminals)
    terminals.close(terminals.get(request.params["id"]))
    return {}


def write(request: Request, core: Core) -> Json:
    """Takes raw bytes, `?writer=` (any id), `seq` (1, 2, ...) and optionally `cols` and `rows`. A repeat is ignored."""
    terminal = core.use(Terminals).get(request.params["id"])
    number = request.number("seq", 0, 1)
    if not number:
        raise Invalid("The query parameter `seq` is missing. Number each writer's input from 1.")
    size = request.number("cols", 0, 1, MAX_SIZE), request.number("rows", 0, 1, MAX_SIZE)
    terminal.write(request.arg("writer")[:64], number, request.body(MAX_INPUT), size if all(size) else None)
    return {}


def read(request: Request, core: Core) -> Reply:
    """Takes `?offset=`. Gives SSE: `output {data (base64), offset, reset, seen}` for up to 128 KiB, or until `exit`."""
    terminal = core.use(Terminals).get(request.params["id"])
    first = request.number("offset", 0)

    def frames() -> Iterator[bytes]:
        offset, left = first, WINDOW
        while left > 0:
            ended = terminal.status is not None
            output = terminal.read(offset, min(left, FRAME), timeout=10)
            if output:
                offset, left = output.offset, left - len(output.data)
                yield sse_frame({**output._asdict(), "type": "output", "data": base64.b64encode(output.data).decode()})
            elif ended:
                yield sse_frame({"type": "exit", "status": terminal.status})
                return
            else:
                yield b": ping\n\n"

    return sse_reply(frames())


ROUTES = [
    Route("GET", "/api/terminals", index),
    Route("POST", "/api/terminals", start),
    Route("DELETE", "/api/terminals/{id}", close),
    Route("POST", "/api/terminals/{id}/input", write),
    Route("GET", "/api/terminals/{id}/output", read),
]
