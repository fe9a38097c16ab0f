"""A chat's messages: Hermes's rows, what only the journal kept, and a branch's copy of what came before."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterable, Iterator, Sequence

from ..hermes import Profile
from ..hermes.prompts import without_preamble
from ..hermes.rows import Row, delegation_words
from ..hermes.session import NEWEST, Session
from .parts import ReplyParts, abandoned
from .store import ChatStore
from .types import CHANNEL, Chat, Message, Part, Turn


def user_messages(turn: Turn) -> list[Message]:
    """The turn's prompt. A channel's later speakers have none of their own."""
    return [] if turn.follows else [user_message(turn)]


def user_message(turn: Turn) -> Message:
    parts: list[Part] = [{"kind": "text", "text": turn.text}] if turn.text else []
    parts += turn.options["attachments"]
    return {"id": f"{turn.id}-u", "role": "user", "parts": parts, "time": turn.created, "request_id": turn.request_id}


def reply_message(turn: Turn, parts: list[Part]) -> Message:
    status = "streaming" if turn.state == "running" else turn.state
    message = {"id": f"{turn.id}-a", "role": "assistant", "parts": parts, "time": turn.created, "status": status}
    return {
        **message,
        **{
            name: value
            for name, value in (("error", turn.error), ("stats", turn.stats), ("speaker", turn.speaker))
            if value
        },
    }


def assemble(rows: Sequence[Row], turns: Sequence[Turn], for_model: bool = False) -> list[Message]:
    """Rows and turns of one span as messages. Each has `row`, its first row's id, unless Hermes kept none of it.

    `for_model` gives what Hermes was sent, skills and documents expanded, and leaves summaries as they are stored.
    """
    by_row = {turn.user_row: turn for turn in turns}
    items: list[tuple[float, Row | Turn]] = [(row.id, row) for row in rows]
    known = {row.id for row in rows}
    items += [(turn.after_row + 0.5, turn) for turn in turns if turn.user_row not in known]
    messages: list[Message] = []
    reply, owner, first = ReplyParts(), None, None

    def close() -> None:
        nonlocal reply, owner, first
        place: Message = {"row": first.id} if first else {}
        if owner:
            messages.append({**reply_message(owner, [abandoned(part) for part in reply.parts + owner.parts]), **place})
        elif first and reply.parts:
            parts = [abandoned(part) for part in reply.parts]
            messages.append(
                {
                    "id": f"r{first.id}-a",
                    "role": "assistant",
                    "parts": parts,
                    "time": first.time,
                    "status": "done",
                    **place,
                }
            )
        reply, owner, first = ReplyParts(), None, None

    for _, item in sorted(items, key=lambda pair: pair[0]):
        if isinstance(item, Turn):
            close()
            owner = item
            messages += user_messages(item)
        elif for_model and item.summary:
            close()
            messages.append({**_said(item, item.role, {"kind": "text", "text": item.summary}), "id": f"r{item.id}-s"})
            reply.add(Row(item.id, item.role, item.time, "", calls=item.calls))
            first = item
        elif item.opens_turn:
            close()
            owner = by_row.get(item.id)
            stored = _said(
                item, "user", {"kind": "text", "text": item.text if for_model else without_preamble(item.text)}
            )
            if owner:
                typed = user_message(owner)
                stored = {**stored, "id": typed["id"]} if for_model else {**typed, "row": item.id}
            messages.append(stored)
        elif item.kind == "delegation":
            close()
            text = item.text if for_model else delegation_words(item.text)
            messages.append(_said(item, "notice", {"kind": "notice", "notice": "delegation", "text": text}))
        else:
            if owner and owner.parts and item.id > owner.last_row and item.text and not item.kind:
                owner = replace(owner, parts=[])  # Hermes finished, after all, what was taken for cut off
            first = first or item
            reply.add(item)
    close()
    return messages


def _said(row: Row, role: str, part: Part) -> Message:
    return {"id": f"r{row.id}", "role": role, "parts": [part], "time": row.time, "row": row.id}


class Transcript:
    """The finished messages of a chat's head branch. A `live` turn's rows are left out: its run has them."""

    def __init__(self, profile: Profile, store: ChatStore, chat: Chat, live: Turn | None = None) -> None:
        self.session = Session(profile, chat.head)
        self._store = store
        self._chat = chat
        self._live = live
        self._end = live.after_row + 1 if live else NEWEST

    def newest_first(self, before: int = NEWEST) -> Iterator[tuple[Message, int]]:
        """Each message, with a `before` under which a later call finds it again without reading what is newer."""
        in_channel = self._chat.id.startswith(CHANNEL)
        yield from self._journalled(before) if in_channel else self._stored(min(before, self._end))
        for message in reversed(self._store.prefix(self._chat)):
            yield message, 0

    def _journalled(self, before: int) -> Iterator[tuple[Message, int]]:
        """A channel has no rows of its own: its turns stay whole in the journal, and `before` is a place there."""
        for turn, place in self._store.ended_newest_first(self._chat, before):
            if not self._live or turn.id != self._live.id:
                for message in reversed(assemble([], [turn])):
                    yield message, place + 1

    def _stored(self, high: int) -> Iterator[tuple[Message, int]]:
        held: list[Row] = []
        for block in self.session.blocks_before(high):
            held = block + held
            start = next((index for index, row in enumerate(block) if row.opens_turn), None)
            if start is not None:
                yield from self._span(held[start:], held[start].id, high)
                held, high = held[:start], held[start].id
        yield from self._span(held, 0, high)

    def _span(self, rows: list[Row], low: int, high: int) -> Iterator[tuple[Message, int]]:
        for message in reversed(assemble(rows, self._ended(low, high))):
            yield message, high

    def _ended(self, low: int, high: int) -> list[Turn]:
        # The live turn may have ended since this transcript was made.
        return [turn for turn in self._store.ended(self._chat, low, high) if not self._live or turn.id != self._live.id]

    def all(self) -> list[Message]:
        return [message for message, _ in self.newest_first()][::-1]

    def context(self) -> tuple[list[dict[str, str]], Iterable[Message]]:
        """What the model should get next: the branch's inherited history, and then messages, read as they are taken.

        After a compaction the active rows hold all of it, since Hermes compacts the history that it was given.
        """
        start = self.session.context_start()
        messages: Iterable[Message] = self._for_model(start)
        for turn in self._store.troubled(self._chat, start):
            if turn.parts and (turn.user_row or turn.after_row) < start:  # compacted, then cut off, in one turn
                rest = {**reply_message(turn, turn.parts), "row": turn.last_row}
                messages = sorted([*messages, rest], key=lambda message: message.get("row", NEWEST))
        return [] if start else self._store.history(self._chat), messages

    def _for_model(self, low: int) -> Iterator[Message]:
        held: list[Row] = []
        for block in self.session.context_blocks():
            rows = [row for row in block if row.id < self._end]
            cut = next((index for index, row in enumerate(rows) if row.opens_turn), None)
            if held and cut is not None:
                yield from assemble(held + rows[:cut], self._ended(low, rows[cut].id), for_model=True)
                held, low = rows[cut:], rows[cut].id
            else:
                held += rows
        yield from assemble(held, self._ended(low, self._end), for_model=True)

    def needs_history(self) -> bool:
        """Whether Hermes's own history of this session would mislead the model."""
        start = self.session.context_start()
        if not start and self._store.history(self._chat):
            return True
        return any(
            turn.repaired
            or (turn.state in ("stopped", "paused") and self.session.stopped_in_context(turn.after_row, turn.last_row))
            for turn in self._store.troubled(self._chat, start)
        )
