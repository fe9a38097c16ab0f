"""Search over an agent's titles and all that was said, whether Hermes or only ui.db holds it."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Iterator, NamedTuple

from ..chat import unstored_texts
from ..hermes.rows import read_row
from ..hermes.search import candidates
from ..http import Json
from ..store import Database
from .channel_index import channel_texts
from .listing import ChatList
from .matching import Words
from .snapshot import CHANNELS, Entry, View

MATCHES = 3
"""The most messages shown of one chat."""


@dataclass
class Result:
    entry: Entry
    title_match: bool = False
    matches: list[Json] = field(default_factory=list)


class _Candidate(NamedTuple):
    session_id: str
    at: Json
    role: str
    text: str


def search(chats: ChatList, db: Database, view: View, query: str, count: int) -> list[Result]:
    """Up to `count` chats: those whose title matches, then those with the newest matching messages.

    It reads no further than that takes, so a common word costs no more in a long history than in a short one.
    """
    words, snapshot = Words(query), chats.snapshot()
    longest, titles = words.folded[0], snapshot.titles()
    listed = snapshot.view(View(None)) if longest in "\n".join(titles.values()) else []
    named = (entry for entry in listed if longest in titles.get(entry.id, ""))
    titled = (entry for entry in named if view.shows(entry) and words.all_in(titles[entry.id]))
    results = {entry.id: Result(entry, True) for entry in islice(titled, count)}
    with_matches = 0
    skipped: set[str] = set()
    for candidate in _candidates(chats, db, words, view.source, skipped):
        entry = snapshot.by_session.get(candidate.session_id)
        result = entry and (results.get(entry.id) or Result(entry))
        if not entry or not result or not view.shows(entry) or len(result.matches) == MATCHES:
            skipped.add(candidate.session_id)
            continue
        if not (snippet := words.snippet(candidate.text)):
            continue
        if not result.matches and (with_matches := with_matches + 1) > count:
            break
        # A compaction stores copies of messages, and a row can be in both of Hermes's indexes.
        if entry.source == CHANNELS or all(snippet != match["snippet"] for match in result.matches):
            result.matches.append(
                {"session_id": candidate.session_id, "at": candidate.at, "role": candidate.role, "snippet": snippet}
            )
        results[entry.id] = result
    return list(results.values())[:count]


def _candidates(
    chats: ChatList, db: Database, words: Words, source: str | None, skipped: set[str]
) -> Iterator[_Candidate]:
    agent = chats.profile.name
    for said in chain(unstored_texts(db, agent), channel_texts(db, agent, words, skipped)):
        yield _Candidate(said.chat_id, {"message": said.message_id}, said.role, said.text)
    if source == CHANNELS:
        return
    for stored in candidates(chats.profile, words.typed, source, skipped):
        if stored["session_id"] in skipped:
            continue
        row = read_row(stored)
        if row.kind != "filler":
            yield _Candidate(stored["session_id"], {"row": row.id}, row.role, " ".join([row.text, *row.steers]))
    sql = "SELECT * FROM imported_texts WHERE agent = ? AND instr(folded, ?) ORDER BY rowid DESC"
    for old in db.all(sql, chats.profile.name, words.folded[0]):
        yield _Candidate(old["chat_id"], {"message": old["message_id"]}, old["role"], old["text"])
