"""What lists and searches need to know of all the chats in ui.db at once."""

from __future__ import annotations

import json
import sqlite3
from typing import Collection, Iterator, NamedTuple

from ..store import Database
from .parts import text_of


class Known(NamedTuple):
    id: str
    sessions: list[str]
    """The first session id of each of its branches and side questions."""
    opening: str
    last_active: float


class Said(NamedTuple):
    chat_id: str
    message_id: str
    role: str
    text: str


def known_chats(db: Database, agent: str, ids: Collection[str] | None = None) -> list[Known]:
    """All of an agent's, or those with these ids."""
    among, values = ("", ()) if ids is None else ("AND c.id IN (SELECT value FROM json_each(?))", (json.dumps([*ids]),))
    # The plus keeps SQLite from the index of owners, which would lead it through every chat.
    sql = f"""SELECT c.id, c.opening, c.last_active, aside.id, own.session_id, other.session_id FROM chats c
              LEFT JOIN branches own ON own.agent = c.agent AND own.chat_id = c.id
              LEFT JOIN chats aside ON aside.agent = c.agent AND aside.aside_of = c.id
              LEFT JOIN branches other ON other.agent = c.agent AND other.chat_id = aside.id
              WHERE c.agent = ? AND +c.aside_of IS NULL {among}"""
    chats: dict[str, Known] = {}
    for chat_id, opening, last_active, *sessions in db.all(sql, agent, *values):
        found = chats.setdefault(chat_id, Known(chat_id, [], opening, last_active)).sessions
        found += [session for session in dict.fromkeys(sessions) if session and session not in found]
    return list(chats.values())


def holds_replies(db: Database, agent: str, chat_id: str) -> bool:
    """Whether ui.db may have parts of a chat's replies that Hermes's rows lack."""
    sql = """SELECT 1 FROM branches WHERE agent = ?1 AND chat_id = ?2
             UNION ALL SELECT 1 FROM turns WHERE agent = ?1 AND chat_id = ?2 AND parts != '[]' LIMIT 1"""
    return bool(db.one(sql, agent, chat_id))


def unstored_texts(db: Database, agent: str) -> Iterator[Said]:
    """What was said in turns that Hermes did not keep whole, newest first. A channel's count only until they end."""
    sql = """SELECT * FROM turns WHERE agent = ? AND (user_row IS NULL OR parts != '[]')
             AND (chat_id NOT GLOB 'channel_*' OR state IN ('queued', 'running')) ORDER BY created DESC"""
    return (said for turn in db.all(sql, agent) for said in said_in(turn))


def said_in(turn: sqlite3.Row) -> Iterator[Said]:
    """What only this row of `turns` holds."""
    if turn["user_row"] is None:
        yield Said(turn["chat_id"], f"{turn['id']}-u", "user", turn["text"])
    yield Said(turn["chat_id"], f"{turn['id']}-a", "assistant", text_of({"parts": json.loads(turn["parts"])}))
