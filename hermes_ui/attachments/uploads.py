"""What the UI keeps for attached files, and removes again: uploads, and the text of PDFs."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..core import Core
from ..errors import ApiError
from ..paths import Guard
from ..store import file_stamp

MIGRATIONS = [
    """
    CREATE TABLE attachments (
        key TEXT PRIMARY KEY, path BLOB NOT NULL, uploaded INTEGER NOT NULL, sent INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE attachment_uses (
        agent TEXT NOT NULL, chat_id TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (agent, chat_id, key))
    """
]


def _key(file: Path) -> str:
    """Names one version of a file, so that what was changed or replaced since is never taken for it."""
    return hashlib.sha256(ascii((str(file), file_stamp(file))).encode()).hexdigest()[:32]


class Uploads:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._db = core.db

    def extract_of(self, file: Path) -> Path:
        """Where the text that a browser took from this file is kept."""
        return self._extract(_key(file))

    def add(self, file: Path, uploaded: bool) -> None:
        """`uploaded`: the file exists only to be attached. One that was also attached from Files stays."""
        self._db.run(
            """INSERT INTO attachments (key, path, uploaded) VALUES (?, ?, ?)
               ON CONFLICT (key) DO UPDATE SET uploaded = uploaded AND excluded.uploaded""",
            _key(file),
            os.fsencode(file),
            uploaded,
        )

    def mark_sent(self, file: Path) -> None:
        self._db.run("UPDATE attachments SET sent = 1 WHERE key = ?", _key(file))

    def mark_used(self, file: Path, agent: str, chat_id: str) -> None:
        self._db.run("INSERT OR IGNORE INTO attachment_uses VALUES (?, ?, ?)", agent, chat_id, _key(file))

    def discard(self, file: Path) -> None:
        """The user took the file out of the composer."""
        self._remove("key = ? AND NOT sent", _key(file))

    def forget(self, agent: str, chat_id: str) -> None:
        """A chat is gone for good: remove its uploads, unless they have changed or another chat has them."""
        used = self._db.all("SELECT key FROM attachment_uses WHERE agent = ? AND chat_id = ?", agent, chat_id)
        self._db.run("DELETE FROM attachment_uses WHERE agent = ? AND chat_id = ?", agent, chat_id)
        for row in used:
            self._remove("key = ? AND key NOT IN (SELECT key FROM attachment_uses)", row["key"])

    def forget_agent(self, agent: str) -> None:
        for row in self._db.all("SELECT DISTINCT chat_id FROM attachment_uses WHERE agent = ?", agent):
            self.forget(agent, row["chat_id"])

    def _remove(self, where: str, key: str) -> None:
        row = self._db.one(f"SELECT path, uploaded FROM attachments WHERE {where}", key)
        if not row:
            return
        file = Path(os.fsdecode(row["path"]))
        if row["uploaded"] and _key(file) == key:
            with suppress(ApiError, OSError):  # its space was removed, or is read-only now
                Guard(self._core).writable(file).unlink()
            self._core.changed("files")
        self._extract(key).unlink(missing_ok=True)
        self._db.run("DELETE FROM attachments WHERE key = ?", key)

    def _extract(self, key: str) -> Path:
        return self._core.options.folder / "attachments" / f"{key}.txt"
