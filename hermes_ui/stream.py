"""The one stream of events that keeps a browser current."""

from __future__ import annotations

from contextlib import closing
from typing import Iterator

from . import page
from .core import Core, Feature
from .events import Event
from .http import Reply, Request, Route, sse_frame, sse_reply


def events(request: Request, core: Core) -> Reply:
    """Every event, as SSE whose data is `{type, ...}`. Resumes after `Last-Event-ID` or `?last_event_id=`."""
    last = request.headers.get("Last-Event-ID") or request.query.get("last_event_id", "")

    def numbered(batch: list[Event]) -> bytes:
        return b"".join(
            sse_frame({**event.data, "type": event.type}, event_id=core.events.id_of(event.number)) for event in batch
        )

    def frames() -> Iterator[bytes]:
        with closing(core.events.follow(last)) as batches:
            first = numbered(next(batches))
            hello = {"type": "hello", "version": page.version(), "quiet": core.events.quiet()}
            yield b"retry: 500\n" + sse_frame(hello) + first
            yield from map(numbered, batches)

    return sse_reply(frames())


FEATURE = Feature(routes=[Route("GET", "/api/events", events)])
