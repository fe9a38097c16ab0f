"""The board: the cards of all recent chats. Nothing is stored, so it can never disagree with them."""

from __future__ import annotations

import math
import time
from itertools import islice
from typing import Iterator

from ..chat import Chats, Message, Part, Run, holds_replies
from ..core import Core
from ..errors import NotFound
from ..hermes import Profile, results
from ..hermes.background import may_have_lasting_work, running_processes
from ..hermes.session import Session
from ..hermes.usage import QUIET_SECONDS
from ..http import Json
from ..sessions import CHANNELS, ChatLists, Entry, View
from .cards import ACTIVE, BACKLOG, DONE, NEEDS_YOU, Reply, card, cards, replies

HOUR = 3600
STAYS = {DONE: 2 * HOUR, NEEDS_YOU: 12 * HOUR, BACKLOG: 7 * 24 * HOUR, ACTIVE: math.inf}
MAX_CHATS = 100
LOOK_BACK = 40
"""Messages of each chat."""


class Board:
    def __init__(self, core: Core) -> None:
        self._chats = core.use(Chats)
        self._db = core.db
        self._lists = core.use(ChatLists)
        self._default = core.hermes.default
        self._read: dict[str, dict[object, list[Reply]]] = {}
        """For each agent, the replies of the chats on its last board."""

    def _runs(self, profile: Profile) -> dict[str, Run]:
        return {run.turn.chat_id: run for run in self._chats.live() if run.profile is profile}

    def stamp(self, profile: Profile) -> object:
        """Changes with the cards, but not with each word of a reply."""
        live = [
            (run.turn.id, [part["state"] for part in list(run.parts) if "state" in part], list(run.approvals))
            for run in self._runs(profile).values()
        ]
        recent = [(entry.id, entry.title, entry.last_active) for entry in self._recent(profile)]
        return live, recent, profile.state.version(), running_processes(profile)

    def _recent(self, profile: Profile) -> list[Entry]:
        """Its own chats, and the channels."""
        own = self._lists.of(profile).snapshot().view(View(channels=False))
        shared = self._lists.of(self._default).snapshot().view(View(source=CHANNELS))
        entries = sorted(own[:MAX_CHATS] + shared[:MAX_CHATS], key=lambda entry: -entry.last_active)
        return [entry for entry in entries[:MAX_CHATS] if entry.last_active > time.time() - STAYS[BACKLOG]]

    def _may_have_work(self, profile: Profile, entry: Entry) -> bool:
        return holds_replies(self._db, profile.name, entry.id) or may_have_lasting_work(profile, entry.sessions)

    def _replies(self, profile: Profile, entry: Entry, run: Run | None, aged: bool) -> list[Reply]:
        """The cards of an `aged` chat's turns have left, so it is read only if it may have others."""
        in_channel = entry.source == CHANNELS
        if aged and not run and not in_channel and not self._may_have_work(profile, entry):
            return []
        stored = self._chats.view(self._default if in_channel else profile, entry.id).transcript.newest_first()
        messages = [message for message, _ in islice(stored, LOOK_BACK)][::-1]
        if run:
            *prompt, reply = run.view()[0]
            messages += [*prompt, {**reply, "parts": list(run.parts)}]
        if not in_channel:
            return replies(messages, entry.last_active)
        messages = _share_of(profile.name, messages)
        return replies(messages, messages[-1]["time"]) if messages else []

    def _cards(self, profile: Profile, history: list[Reply], entry: Entry, processes: set[str]) -> Iterator[Json]:
        def outcome(part: Part) -> Part:
            if part["state"] != "running" or not part.get("delegation_id"):
                return part
            index = int(part["id"].rpartition("-")[2])
            return {**part, **results.background_outcome(profile.state, part["delegation_id"], index)}

        last = history[-1]
        recent = time.time() < entry.last_active + QUIET_SECONDS
        elsewhere = last.unfinished and recent and not Session(profile, entry.id).ended()
        return cards(history, last.status == "streaming" or elsewhere, processes, outcome)

    def tasks(self, profile: Profile) -> tuple[list[Json], float]:
        """The cards, newest chat first, and when the first of them will change by itself."""
        runs, processes, now = self._runs(profile), running_processes(profile), time.time()
        before = self._read.get(profile.name, {})
        read: dict[object, list[Reply]] = {}
        tasks, due = [], math.inf
        for entry in self._recent(profile):
            aged = now > entry.last_active + STAYS[NEEDS_YOU]
            run, key = runs.get(entry.id), (entry.id, entry.last_active, entry.sessions, aged)
            try:
                history = before[key] if key in before and not run else self._replies(profile, entry, run, aged)
            except NotFound:  # deleted a moment ago
                continue
            if not run and entry.id not in self._runs(profile):
                read[key] = history
            if not history:
                continue
            found = [*_approvals(history[-1], run), *self._cards(profile, history, entry, processes)]
            if history[-1].unfinished and now < entry.last_active + QUIET_SECONDS:
                due = min(due, entry.last_active + QUIET_SECONDS)
            for task in found:
                leaves = math.inf if run and task["row"] is None else task["time"] + STAYS[task["status"]]
                if leaves > now:
                    chat, due = self._lists.of(profile).title(entry), min(due, leaves)
                    named = {"id": f"{entry.id}:{task['id']}", "title": task["title"] or chat}
                    tasks.append({**task, **named, "session_id": entry.id, "chat": chat})
        self._read[profile.name] = read
        return sorted(tasks, key=lambda task: task["kind"] != "approval"), due


def _share_of(speaker: str, messages: list[Message]) -> list[Message]:
    """A channel as one member's own chat: its replies, and what the user wrote before the last of them."""
    kept = [message for message in messages if message.get("speaker") in (None, speaker)]
    while kept and "speaker" not in kept[-1]:
        kept.pop()
    return kept


def _approvals(reply: Reply, run: Run | None) -> Iterator[Json]:
    for approval in list(run.approvals) if run else ():
        made = card(reply, approval["approval_id"], "approval", NEEDS_YOU, reply.prompt)
        yield {**made, "time": approval["asked_at"], "stream_id": approval["stream_id"], "approval": approval}
