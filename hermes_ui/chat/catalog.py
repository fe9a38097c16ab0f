"""What lists and searches need to know of all the chats in ui.db at once."""

from __future__ import annotations

import json
import sqlite3
from typing import Iterator, NamedTuple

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


def known_chats(db: Database, agent: str) -> list[Known]:
    with db.transaction():
        rows = db.all("SELECT id, opening, last_active FROM chats WHERE agent = ? AND aside_of IS NULL", agent)
        parts = db.all(
            """SELECT aside_of, id FROM chats WHERE agent = ?1 AND aside_of IS NOT NULL UNION ALL
               SELECT COALESCE(c.aside_of, c.id), b.session_id
               FROM branches b JOIN chats c ON c.agent = b.agent AND c.id = b.chat_id WHERE b.agent = ?1""",
            agent,
        )
    chats = {chat_id: Known(chat_id, [], opening, last_active) for chat_id, opening, last_active in rows}
    for chat_id, session_id in parts:
        if chat_id in chats:
            chats[chat_id].sessions.append(session_id)
    return list(chats.values())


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
