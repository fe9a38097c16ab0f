"""Branching a chat. Nothing is ever deleted: a branch is a new Hermes session with a copy of what came before it."""

from __future__ import annotations

import os
from typing import Any, Sequence

from ..errors import NotFound
from .history import flatten
from .store import ChatStore
from .transcript import Transcript
from .types import Branch, Chat, Message


def new_session_id() -> str:
    return "web_" + os.urandom(10).hex()


def position(messages: Sequence[Message], message_id: str) -> int:
    for index, message in enumerate(messages):
        if message["id"] == message_id:
            return index
    raise NotFound("That message is not in the branch that this chat shows. Reload the chat.")


def branch_off(store: ChatStore, chat: Chat, transcript: Transcript, messages: list[Message], kept: int) -> None:
    """Make the chat's head a new branch that starts with the first `kept` of the transcript's `messages`."""
    prefix = messages[:kept]
    anchor = prefix[-1]["id"] if prefix else ""
    # The model's own context has skills and documents expanded, and stays within its window after a compaction.
    inherited, unread = transcript.context()
    context = list(unread)
    ids = [message["id"] for message in context] + [None]
    dropped = messages[kept]["id"] if kept < len(messages) else None
    history = flatten(context[: ids.index(dropped)], inherited) if dropped in ids else flatten(prefix)
    branch = Branch(new_session_id(), chat.head, anchor)
    chat.head = branch.session_id
    with store.db.transaction():
        store.save(chat)
        store.add_branch(chat, branch, prefix, history)


def alternatives(branches: Sequence[Branch], head: str) -> dict[str, dict[str, Any]]:
    """For each message after which the chat goes more than one way: those ways, and which one `head` takes."""
    by_id = {branch.session_id: branch for branch in branches}
    ways: dict[str, list[str]] = {}
    for branch in branches:
        if branch.anchor is not None and branch.parent:
            ways.setdefault(branch.anchor, [branch.parent]).append(branch.session_id)
    taken: dict[str | None, str] = {}
    line = by_id.get(head)
    while line:
        taken.setdefault(line.anchor, line.session_id)
        line = by_id.get(line.parent or "")
    return {
        anchor: {"index": ids.index(taken[anchor]) if anchor in taken else 0, "branches": ids}
        for anchor, ids in ways.items()
    }
