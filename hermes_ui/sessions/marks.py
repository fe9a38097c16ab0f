"""What the user has done with a chat: its name, pin, folder, and whether it is archived, read or deleted."""

from __future__ import annotations

import json
from typing import Collection, Iterable, NamedTuple

from ..store import Database


class Mark(NamedTuple):
    title: str | None = None
    """Held here only while Hermes does not have it: its titles are unique, and need its gateway."""
    pinned: int = 0
    archived: int | None = None
    """None leaves it to Hermes."""
    folder: str | None = None
    read_at: float | None = None
    """The chat's last activity when it was last seen here."""
    deleted_at: float | None = None


class Marks:
    def __init__(self, db: Database, agent: str) -> None:
        self._db = db
        self._agent = agent

    def of(self, chat_ids: Collection[str] | None = None) -> dict[str, Mark]:
        """Those of all chats, or of these."""
        sql = f"SELECT chat_id, {', '.join(Mark._fields)} FROM chat_marks WHERE agent = ?"
        if chat_ids is None:
            rows = self._db.all(sql, self._agent)
        else:
            rows = self._db.all(
                f"{sql} AND chat_id IN (SELECT value FROM json_each(?))", self._agent, json.dumps([*chat_ids])
            )
        return {row[0]: Mark(*row[1:]) for row in rows}

    def set(self, chat_ids: Iterable[str], **values: object) -> None:
        names = [name for name in Mark._fields if name in values]
        sql = f"""INSERT INTO chat_marks (agent, chat_id, {", ".join(names)}) VALUES (?, ?{", ?" * len(names)})
                  ON CONFLICT (agent, chat_id) DO UPDATE SET {", ".join(f"{n} = excluded.{n}" for n in names)}"""
        with self._db.transaction():
            for chat_id in chat_ids if names else ():
                self._db.run(sql, self._agent, chat_id, *(values[name] for name in names))

    def deleted_at(self, chat_id: str) -> float | None:
        row = self._db.one("SELECT deleted_at FROM chat_marks WHERE agent = ? AND chat_id = ?", self._agent, chat_id)
        return row[0] if row else None

    def drop(self, chat_id: str) -> None:
        self._db.run("DELETE FROM imported_texts WHERE agent = ? AND chat_id = ?", self._agent, chat_id)
        self._db.run("DELETE FROM chat_marks WHERE agent = ? AND chat_id = ?", self._agent, chat_id)

    def drop_title(self, chat_id: str, title: str | None) -> None:
        """Unless the chat was renamed again meanwhile."""
        sql = "UPDATE chat_marks SET title = NULL WHERE agent = ? AND chat_id = ? AND title = ?"
        self._db.run(sql, self._agent, chat_id, title)

    def rename_folder(self, folder: str, name: str | None) -> int:
        sql = "UPDATE chat_marks SET folder = ? WHERE agent = ? AND folder = ?"
        return self._db.run(sql, name, self._agent, folder)
