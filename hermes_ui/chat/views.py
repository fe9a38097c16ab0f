"""A chat as the page asks for it: a page of messages, its state, its health."""

from __future__ import annotations

from itertools import chain, dropwhile, islice
from typing import Any, Iterable, Iterator

from ..errors import ApiError, Invalid, NotFound
from ..hermes import Hermes, Profile, models, results
from ..hermes.session import NEWEST, is_row_id
from ..http import Json
from .branches import alternatives
from .history import entries
from .honesty import unverified_claim
from .parts import shown, text_of
from .run import Run
from .store import ChatStore
from .subagents import finish_subagents
from .transcript import Transcript
from .types import Chat, Message, Part, Turn

LOOK_BACK = 60
"""How many messages are searched for the todo list, and for the tool work that a reply may refer to."""


class ChatView:
    def __init__(self, hermes: Hermes, profile: Profile, store: ChatStore, chat: Chat, run: Run | None) -> None:
        self._hermes = hermes
        self._profile = profile
        self._store = store
        self._chat = chat
        self._run = run
        self.transcript = Transcript(profile, store, chat, run.turn if run else None)
        self._run_view: Json | None
        self._live, self._run_view = run.view() if run else ([], None)

    def _newest_first(self, before: int = NEWEST) -> Iterator[tuple[Message, int]]:
        live = [(message, NEWEST) for message in reversed(self._live)] if before == NEWEST else []
        return chain(live, self.transcript.newest_first(before))

    def page(self, limit: int, cursor: str = "", around: str = "") -> Json:
        source = self._newest_first()
        if cursor:
            before, _, oldest = cursor.partition(":")
            if not is_row_id(before) or not oldest:
                raise Invalid("`cursor` must be the `next` of an earlier reply.")
            source = islice(dropwhile(lambda pair: pair[0]["id"] != oldest, self._newest_first(int(before))), 1, None)
        taken: list[tuple[Message, int]] = []
        found = None
        if around:
            row = self.transcript.session.original_of(int(around)) if is_row_id(around) else 0
            for pair in source:
                taken.append(pair)
                if pair[0]["id"] == around or pair[0].get("row", NEWEST) <= row:
                    found = pair[0]["id"]
                    break
        taken += islice(source, max(limit - len(taken), 2 if around else 0))
        previous = [message for message, _ in islice(source, 1)]
        messages = [message for message, _ in reversed(taken)]
        earlier = chain(previous, (message for message, _ in source))
        self._flag_claims(messages, earlier)
        finish_subagents(self._hermes, self._profile, messages)
        self._mark_branches(messages, previous[0]["id"] if previous else "", newest=not cursor)
        return {
            "session_id": self._chat.id,
            "messages": [shown(message) for message in messages],
            "next": f"{taken[-1][1]}:{taken[-1][0]['id']}" if previous else None,
            "run": self._run_view,
            **({"found": found} if around else {}),
        }

    def reply_of(self, turn: Turn) -> Message | None:
        source = (message for message, _ in self._newest_first(NEWEST if turn.speaker else turn.last_row + 1))
        reply = next((message for message in source if message["id"] == f"{turn.id}-a"), None)
        if reply:
            self._flag_claims([reply], source)
            finish_subagents(self._hermes, self._profile, [reply])
        return reply and shown(reply)

    def _flag_claims(self, messages: list[Message], earlier: Iterable[Message]) -> None:
        before_page: list[str] | None = None
        tools: list[str] = []
        for message in messages:
            used = _tool_lines([message])
            tools += used
            if message.get("status") == "done" and not used and unverified_claim(text_of(message), tools):
                if before_page is None:  # read only when a claim is at stake
                    before_page = _tool_lines(islice(earlier, LOOK_BACK))
                if claim := unverified_claim(text_of(message), before_page + tools):
                    message["unverified"] = claim

    def _mark_branches(self, messages: list[Message], previous: str, newest: bool) -> None:
        ways = alternatives(self._store.branches(self._chat), self._chat.head)
        for message in messages:
            if previous in ways:
                message["siblings"] = ways[previous]
            previous = message["id"]
        if newest and messages and previous in ways:  # a fork that nothing has been said in yet
            messages[-1]["siblings"] = ways[previous]

    def uncut(self) -> Iterator[Message]:
        """The messages with their tool results whole, newest first, each read as it is asked for."""
        live = self._run.messages() if self._run else []
        return chain(reversed(live), (message for message, _ in self.transcript.newest_first()))

    def tool(self, call_id: str) -> Part:
        for part in _parts(self.uncut(), "tool"):
            if part["call_id"] == call_id:
                return part
        raise NotFound("That tool call is not in this chat.")

    def todos(self) -> list[dict[str, str]]:
        for message in islice(self.uncut(), LOOK_BACK):
            for part in reversed(message["parts"]):
                if (
                    part.get("name") in results.TODO_TOOLS
                    and (items := results.todos(part.get("result") or "")) is not None
                ):
                    return items
        return []

    def context(self) -> dict[str, int | None]:
        """The plugin notes both figures on a turn as it runs."""
        live, latest = (self._run.turn if self._run else None), self._store.latest(self._chat)
        tokens = (live.context_tokens if live else None) or self.transcript.session.context_tokens()
        window = models.context_window(self._profile, self._chat.choices.get("model"))
        if latest:
            tokens, window = tokens or latest.context_tokens, window or latest.options.get("context_window")
        return {"tokens": tokens, "window": window}

    def health(self) -> Json:
        repaired = [turn for turn in self._store.troubled(self._chat, 0) if turn.repaired]
        try:
            native = self._profile.gateway.abilities().native_history and not self.transcript.needs_history()
        except ApiError:
            native = False
        session = self.transcript.session
        return {
            "session_id": self._chat.id,
            "hermes_messages": session.size(),
            "journal_messages": sum((turn.user_row is None) + bool(turn.parts) for turn in repaired) + len(self._live),
            "context_messages": session.context_size() if native else self._supplied_size(),
            "history": "native" if native else "supplied",
            "repaired": [_repair(turn.id, turn.state, turn.user_row is None, turn.parts) for turn in repaired],
        }

    def _supplied_size(self) -> int:
        inherited, context = self.transcript.context()
        return sum(1 for _ in entries(context, inherited))


def _repair(stream_id: str, status: str, prompt: bool, parts: list[Part]) -> dict[str, Any]:
    kinds = [part["kind"] for part in parts]
    return {
        "stream_id": stream_id,
        "status": status,
        "prompt": prompt,
        "text": "text" in kinds,
        "tool_calls": kinds.count("tool"),
    }


def _parts(messages: Iterable[Message], kind: str) -> Iterator[Part]:
    return (part for message in messages for part in message["parts"] if part["kind"] == kind)


def _tool_lines(messages: Iterable[Message]) -> list[str]:
    return [f"{part['name']} {str(part['args'] or part['preview'])[:2000]}" for part in _parts(messages, "tool")]
