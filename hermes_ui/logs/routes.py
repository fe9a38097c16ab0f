"""Reading a log, and following it."""

from __future__ import annotations

import time
from contextlib import closing
from typing import Iterator

from ..core import Core
from ..errors import ApiError, Invalid
from ..hermes.log_files import Log, log_files, shared_log
from ..hermes.log_format import LEVELS
from ..http import Json, Reply, Request, Route, sse_frame, sse_reply
from .view import LogView

MAX_LINES = 5000
CHECK_EVERY = 0.2
PING_EVERY = 5


def _view(request: Request, core: Core) -> LogView:
    files = {**log_files(core.hermes, core.profile(request)), "ui": [Log(core.options.folder / "ui.log")]}
    name, level = request.query.get("name") or "all", request.query.get("level") or LEVELS[0]
    if name == "shared":
        files = {name: shared_log(core.hermes)}
    elif name == "all" and core.hermes.profiles()[1:]:
        del files["ui"]  # it tells of every agent
    elif name != "all" and name not in files:
        raise Invalid(f"There is no log named {name[:64]!r}. Choose one of {', '.join(files)}, all or shared.")
    if level not in LEVELS:
        raise Invalid(f"`level` must be one of {', '.join(LEVELS)}.")
    return LogView(
        files if name == "all" else {name: files[name]},
        core.hermes.redact,
        level,
        request.query.get("q", ""),
        request.number("limit", 500, 1, MAX_LINES),
    )


def read(request: Request, core: Core) -> Json:
    """Takes `?name=` (agent, errors, gateway, ui, all, shared), `level`, `q` and `limit`.
    Gives the last `{lines, levels, sources}`, redacted."""
    with closing(_view(request, core)) as view:
        return view.last()


def follow(request: Request, core: Core) -> Reply:
    """Takes what `/api/logs` takes. Gives SSE: its answer as `last`, then each `added` batch, or an `error`."""
    view = _view(request, core)

    def frames() -> Iterator[bytes]:
        with closing(view):
            try:
                yield sse_frame({"type": "last", **view.last()})
                pinged = time.monotonic()
                while not core.stopping.wait(CHECK_EVERY):
                    if added := view.added():
                        yield sse_frame({"type": "added", **added})
                    elif time.monotonic() - pinged > PING_EVERY:
                        pinged = time.monotonic()
                        yield b": ping\n\n"
            except (ApiError, OSError) as error:
                yield sse_frame({"type": "error", "message": str(error)})

    return sse_reply(frames())


ROUTES = [Route("GET", "/api/logs", read), Route("GET", "/api/logs/stream", follow)]
