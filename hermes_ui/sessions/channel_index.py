"""Finds the turns of channels that may hold some words. Only ui.db has those turns, so Hermes's index lacks them.

The index is made from the turns, and catches up as one ends and before a search. It is no migration, since SQLite may
lack FTS5.
"""

from __future__ import annotations

import re
import sqlite3
import threading
from contextlib import suppress
from typing import Iterator

from ..chat import CHANNEL, Chat, Said, said_in
from ..store import Database
from .matching import Words, fold, tidy

BATCH = 20
TOKEN_LENGTH = 5
"""Each shorter length is in the table's `prefix`. For any other prefix, SQLite reads all matches before the first."""
_RUN = re.compile(r"[^\W_]+")
_TABLE = """CREATE VIRTUAL TABLE IF NOT EXISTS channel_index
            USING fts5(tokens, turn_id UNINDEXED, tokenize = ascii, detail = none, prefix = '1 2 3 4')"""
_ENDED = "agent = ? AND chat_id = ? AND state NOT IN ('queued', 'running')"
_indexing = threading.Lock()


def channel_texts(db: Database, agent: str, words: Words, skipped: set[str]) -> Iterator[Said]:
    """Those of ended turns, newest first. The caller checks each, and adds to `skipped` the chats it has enough of."""
    channels = [row[0] for row in db.all(f"SELECT id FROM chats WHERE agent = ? AND id GLOB '{CHANNEL}*'", agent)]
    wanted = " ".join(map(_query, _RUN.findall(" ".join(words.folded))))
    indexed = bool(wanted and channels) and catch_up(db, agent, channels)
    before = 2**62
    while left := [channel for channel in channels if channel not in skipped]:
        if indexed:
            query = f"({wanted}) AND ({' OR '.join(map(_token, left))})"
            sql = f"""SELECT i.rowid AS place, t.* FROM channel_index i CROSS JOIN turns t ON t.id = i.turn_id
                      WHERE channel_index MATCH ? AND i.rowid < ? ORDER BY i.rowid DESC LIMIT {BATCH}"""
            rows = db.all(sql, query, before)
        else:
            sql = f"""SELECT rowid AS place, * FROM turns WHERE rowid < ? AND +chat_id GLOB '{CHANNEL}*'
                      AND state NOT IN ('queued', 'running') ORDER BY rowid DESC LIMIT {BATCH}"""
            rows = db.all(sql, before)
        yield from (said for row in rows if row["chat_id"] not in skipped for said in said_in(row))
        if len(rows) < BATCH:
            return
        before = rows[-1]["place"]


def forget(db: Database, chat: Chat) -> None:
    if chat.id.startswith(CHANNEL):
        with _indexing, suppress(sqlite3.OperationalError):  # there is no index
            db.run("DELETE FROM channel_index WHERE channel_index MATCH ?", _token(chat.id))


def _token(channel: str) -> str:
    """Too long to be taken for a part of a word."""
    return "".join(_RUN.findall(channel))


def _query(run: str) -> str:
    parts = (run[start : start + TOKEN_LENGTH] for start in range(len(run) - TOKEN_LENGTH + 1))
    return " ".join(f'"{part}"' for part in parts) or f'"{run}"*'


def _tokens(turn: sqlite3.Row) -> str:
    """Every word from each of its letters on, so that any part of a word can be found."""
    runs = {run for said in said_in(turn) for run in _RUN.findall(fold(tidy(said.text)))}
    parts = {run[start : start + TOKEN_LENGTH] for run in runs for start in range(len(run))}
    return " ".join([_token(turn["chat_id"]), *parts])


def catch_up(db: Database, agent: str, channels: list[str]) -> bool:
    """Gives False without FTS5, or on a full disk."""
    try:
        with _indexing:
            db.run(_TABLE)
            for channel in channels:
                while turns := _unindexed(db, agent, channel):
                    entries = [(_tokens(turn), turn["id"]) for turn in turns]
                    with db.transaction():
                        for entry in entries:
                            db.run("INSERT INTO channel_index VALUES (?, ?)", *entry)
    except sqlite3.OperationalError:
        return False
    return True


def _unindexed(db: Database, agent: str, channel: str) -> list[sqlite3.Row]:
    """The next few. A channel's turns end in the order of their rows, and do not change afterwards."""
    last = "SELECT turn_id FROM channel_index WHERE channel_index MATCH ? ORDER BY rowid DESC LIMIT 1"
    after = f"COALESCE((SELECT rowid FROM turns WHERE id = ({last})), 0)"
    sql = f"SELECT * FROM turns WHERE {_ENDED} AND rowid > {after} ORDER BY rowid LIMIT {BATCH}"
    return db.all(sql, agent, channel, _token(channel))
