"""Chat's tables in ui.db."""

from __future__ import annotations

import json
import sqlite3
import time
from dataclasses import fields
from typing import Any, Iterator

from ..store import Database
from .types import Branch, Chat, Message, Turn

MIGRATIONS = [
    """
    CREATE TABLE chats (
        agent TEXT NOT NULL, id TEXT NOT NULL, head TEXT NOT NULL, choices TEXT NOT NULL, aside_of TEXT,
        last_active REAL NOT NULL, opening TEXT NOT NULL, PRIMARY KEY (agent, id));
    CREATE INDEX chats_by_activity ON chats (agent, last_active);
    CREATE INDEX chats_by_owner ON chats (agent, aside_of);
    CREATE TABLE branches (
        agent TEXT NOT NULL, session_id TEXT NOT NULL, chat_id TEXT NOT NULL, parent TEXT, anchor TEXT,
        prefix TEXT NOT NULL, history TEXT NOT NULL, PRIMARY KEY (agent, session_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
    CREATE INDEX branches_by_chat ON branches (agent, chat_id);
    CREATE TABLE turns (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL, chat_id TEXT NOT NULL, session_id TEXT, state TEXT NOT NULL,
        request_id TEXT, run_id TEXT, after_row INTEGER NOT NULL, user_row INTEGER, last_row INTEGER NOT NULL,
        created REAL NOT NULL, context_tokens INTEGER, error TEXT, stats TEXT NOT NULL, options TEXT NOT NULL,
        text TEXT NOT NULL, parts TEXT NOT NULL, UNIQUE (agent, request_id),
        FOREIGN KEY (agent, chat_id) REFERENCES chats ON DELETE CASCADE);
    CREATE INDEX turns_by_chat ON turns (agent, chat_id, state);
    CREATE INDEX turns_by_row ON turns (agent, session_id, last_row);
    CREATE INDEX turns_unstored ON turns (agent, created) WHERE user_row IS NULL OR parts != '[]';
    CREATE INDEX turns_open ON turns (state) WHERE state IN ('queued', 'running');
    CREATE TABLE journal (
        turn_id TEXT NOT NULL REFERENCES turns ON DELETE CASCADE, seq INTEGER NOT NULL, type TEXT NOT NULL,
        data TEXT NOT NULL, hermes_seq INTEGER, PRIMARY KEY (turn_id, seq))
    """,
    """
    CREATE INDEX turns_of_chat ON turns (agent, chat_id);
    CREATE INDEX turns_of_branch ON turns (agent, session_id);
    DROP INDEX turns_unstored;
    CREATE INDEX turns_unstored ON turns (agent, created)
        WHERE (user_row IS NULL OR parts != '[]') AND (chat_id NOT GLOB 'channel_*' OR state IN ('queued', 'running'))
    """,
]

_AS_JSON = ("choices", "options", "parts", "stats")
_ENDED = "agent = ? AND session_id = ? AND state NOT IN ('queued', 'running')"


def _read(row: sqlite3.Row) -> dict[str, Any]:
    return {name: json.loads(value) if name in _AS_JSON else value for name, value in zip(row.keys(), row)}


class ChatStore:
    def __init__(self, db: Database) -> None:
        self.db = db

    def save(self, record: Chat | Turn) -> None:
        table = "chats" if isinstance(record, Chat) else "turns"
        names = [field.name for field in fields(record)]
        values = [json.dumps(getattr(record, name)) if name in _AS_JSON else getattr(record, name) for name in names]
        with self.db.transaction():
            update = f"UPDATE {table} SET {', '.join(name + ' = ?' for name in names)} WHERE agent = ? AND id = ?"
            if not self.db.run(update, *values, record.agent, record.id):
                self.db.run(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})", *values)

    def chats(self, where: str, *values: object) -> list[Chat]:
        return [Chat(**_read(row)) for row in self.db.all(f"SELECT * FROM chats WHERE {where}", *values)]

    def chat_of(self, agent: str, session_id: str) -> Chat | None:
        owner = "COALESCE((SELECT chat_id FROM branches WHERE agent = ?1 AND session_id = ?2), ?2)"
        return next(iter(self.chats(f"agent = ?1 AND id = {owner}", agent, session_id)), None)

    def family(self, chat: Chat) -> list[Chat]:
        """A chat, and then its side questions, oldest first."""
        return [chat, *self.chats("agent = ? AND aside_of = ? ORDER BY rowid", chat.agent, chat.id)]

    def remove(self, chat: Chat) -> None:
        self.db.run("DELETE FROM chats WHERE agent = ?1 AND (id = ?2 OR aside_of = ?2)", chat.agent, chat.id)

    def add_branch(self, chat: Chat, branch: Branch, prefix: list[Message], history: list[dict[str, str]]) -> None:
        values = (
            chat.agent,
            branch.session_id,
            chat.id,
            branch.parent,
            branch.anchor,
            json.dumps(prefix),
            json.dumps(history),
        )
        self.db.run("INSERT INTO branches VALUES (?, ?, ?, ?, ?, ?, ?)", *values)

    def branches(self, chat: Chat) -> list[Branch]:
        """Oldest first. A chat that was never branched has none."""
        sql = "SELECT session_id, parent, anchor FROM branches WHERE agent = ? AND chat_id = ? ORDER BY rowid"
        return [Branch(*row) for row in self.db.all(sql, chat.agent, chat.id)]

    def prefix(self, chat: Chat) -> list[Message]:
        """The messages that are shown before the head branch's own."""
        return self._before("prefix", chat)

    def history(self, chat: Chat) -> list[dict[str, str]]:
        """What the model gets before the head branch's own messages."""
        return self._before("history", chat)

    def _before(self, column: str, chat: Chat) -> list[Any]:
        row = self.db.one(f"SELECT {column} FROM branches WHERE agent = ? AND session_id = ?", chat.agent, chat.head)
        return list(json.loads(row[0])) if row else []

    def turns(self, where: str, *values: object) -> list[Turn]:
        """In the order in which they were sent. The `+` keeps SQLite from choosing an index for its order alone."""
        return [
            Turn(**_read(row)) for row in self.db.all(f"SELECT * FROM turns WHERE {where} ORDER BY +rowid", *values)
        ]

    def turn(self, turn_id: str) -> Turn | None:
        return next(iter(self.turns("id = ?", turn_id)), None)

    def ended(self, chat: Chat, low: int, high: int) -> list[Turn]:
        """The head branch's finished turns that lie among the rows from `low` to before `high`."""
        where = f"{_ENDED} AND last_row >= ? AND COALESCE(user_row, after_row) BETWEEN ? AND ?"
        return self.turns(where, chat.agent, chat.head, low, low, high - 1)

    def ended_newest_first(self, chat: Chat, before: int = 2**62) -> Iterator[tuple[Turn, int]]:
        """The head branch's finished turns before a place, each with its own. They are read as they are asked for."""
        sql = f"SELECT rowid AS place, * FROM turns WHERE {_ENDED} AND rowid < ? ORDER BY rowid DESC LIMIT 1"
        while row := self.db.one(sql, chat.agent, chat.head, before):
            values = _read(row)
            before = values.pop("place")
            yield Turn(**values), before

    def troubled(self, chat: Chat, low: int) -> list[Turn]:
        """Those from row `low` on that Hermes's own history may not tell rightly."""
        where = f"{_ENDED} AND last_row >= ? AND (state != 'done' OR user_row IS NULL OR parts != '[]')"
        return self.turns(where, chat.agent, chat.head, low)

    def latest(self, chat: Chat) -> Turn | None:
        return next((turn for turn, _ in self.ended_newest_first(chat)), None)

    def paused(self, chat: Chat) -> bool:
        """Whether the chat's last turn was paused. The queue is the whole chat's, so that holds on every branch."""
        sql = "SELECT rowid FROM turns WHERE agent = ? AND chat_id = ? AND state != 'queued' ORDER BY 1 DESC LIMIT 1"
        return bool(self.db.one(f"SELECT 1 FROM turns WHERE state = 'paused' AND rowid = ({sql})", chat.agent, chat.id))

    def waiting_chats(self) -> list[tuple[str, str]]:
        """The agent and id of each chat that has a queue."""
        sql = "SELECT DISTINCT agent, chat_id FROM turns WHERE state IN ('queued', 'running') AND state = 'queued'"
        return [(agent, chat_id) for agent, chat_id in self.db.all(sql)]

    def queue(self, chat: Chat) -> list[Turn]:
        """In the order in which they will run. A round stays together, and one that has begun goes first."""
        waiting = self.turns("agent = ? AND chat_id = ? AND state = 'queued'", chat.agent, chat.id)
        places = {turn.id: index for index, turn in enumerate(waiting)}
        return sorted(waiting, key=lambda turn: (not turn.options.get("urgent"), places.get(turn.round, -1)))

    def begin(self, turn: Turn) -> None:
        """Save a turn that starts to run as the newest, since it may have passed others in the queue."""
        with self.db.transaction():
            self.drop(turn)
            self.save(turn)

    def drop(self, turn: Turn) -> None:
        self.db.run("DELETE FROM turns WHERE id = ?", turn.id)

    def rest_of_round(self, turn: Turn) -> list[Turn]:
        """The turns of the speakers who are still to answer the same message."""
        waiting = self.turns("agent = ? AND chat_id = ? AND state = 'queued'", turn.agent, turn.chat_id)
        return [other for other in waiting if other.follows == turn.round]

    def drop_round(self, turn: Turn) -> None:
        for waiting in self.rest_of_round(turn):
            self.drop(waiting)

    def note(self, turn: Turn, seq: int, kind: str, data: dict[str, Any], hermes_seq: int | None) -> None:
        self.db.run("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", turn.id, seq, kind, json.dumps(data), hermes_seq)

    def journal(self, turn: Turn) -> list[sqlite3.Row]:
        return self.db.all("SELECT * FROM journal WHERE turn_id = ? ORDER BY seq", turn.id)

    def touch(self, turn: Turn) -> None:
        self.db.run(
            "UPDATE chats SET last_active = ? WHERE agent = ? AND id = ?", time.time(), turn.agent, turn.chat_id
        )

    def settle(self, turn: Turn) -> None:
        with self.db.transaction():
            self.save(turn)
            self.touch(turn)
            self.db.run("DELETE FROM journal WHERE turn_id = ?", turn.id)
