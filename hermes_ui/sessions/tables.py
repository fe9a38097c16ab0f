"""The chat list's tables in ui.db."""

from __future__ import annotations

from ..store import Database

MIGRATIONS = [
    """
    CREATE TABLE chat_marks (
        agent TEXT NOT NULL,
        chat_id TEXT NOT NULL,
        title TEXT,
        pinned INTEGER NOT NULL DEFAULT 0,
        archived INTEGER,
        folder TEXT,
        read_at REAL,
        deleted_at REAL,
        PRIMARY KEY (agent, chat_id)
    );
    CREATE TABLE imported_texts (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, message_id TEXT NOT NULL, role TEXT NOT NULL,
        folded TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE TABLE chat_milestones (name TEXT PRIMARY KEY, time REAL NOT NULL);
    INSERT INTO chat_milestones VALUES ('first_start', (julianday('now') - 2440587.5) * 86400)
    """
]


def milestone(db: Database, name: str) -> float | None:
    """When something that happens once did."""
    row = db.one("SELECT time FROM chat_milestones WHERE name = ?", name)
    return row[0] if row else None
