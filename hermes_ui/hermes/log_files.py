"""Which log records are whose.

A shared gateway writes to the default agent's files: on 0.19 everything, and on 0.22 what it does outside an agent's
turn. There a record is an agent's only if it names that agent or one of its sessions. The rest is the gateway's own.
"""

from __future__ import annotations

import json
import re
from functools import partial
from pathlib import Path
from typing import Callable, NamedTuple, Sequence

from .home import Hermes
from .profile import Profile

NAMES = ("errors", "gateway", "agent")
"""The last repeats what the two before it hold."""


class _Mention:
    """A way in which a record names something: the pattern `before`, the text `word`, and the pattern `after`."""

    def __init__(self, before: str, word: str, after: str) -> None:
        self._word = word
        self._match = re.compile(rf"\S+ \S+ \w+ {before}{re.escape(word)}{after}").match

    def names(self, records: list[str]) -> dict[str, str]:
        """A quiet agent's records are looked for in the whole file, and the word spares most records the pattern."""
        word, match = self._word, self._match
        return {record: found[1] for record in records if word in record and (found := match(record))}


_TAG = r"(?:\[[\w-]+\] )?"
_NAME = r"([\w-]+)"
_SESSIONS = (
    # Hermes never clears a thread's tag, so it holds only for the code of a turn.
    _Mention(rf"\[{_NAME}", "] ", r"(?:agent\.|tools\.|run_agent:|model_tools:)"),
    _Mention(r"""[^\n'"]{0,300}?\b""", "session", r"(?:_id)?[= ]([\w-]{8,})"),
)
_AGENTS = (
    _Mention(rf'{_TAG}aiohttp\.access: [^\n"]*"\w+ ', "/p/", _NAME),
    _Mention(rf"""{_TAG}gateway\.run: [^\n'"]*?""", "(profile: ", _NAME),
    _Mention(rf"""{_TAG}gateway\.run: [^\n'"]*?[Pp]""", "rofile '", _NAME),
)


class Log(NamedTuple):
    path: Path
    select: Callable[[list[str]], list[str]] = list
    """Gives those of some records that count."""


def log_files(hermes: Hermes, profile: Profile) -> dict[str, list[Log]]:
    """The agent's logs, by name."""
    shared = _is_shared(hermes)

    def logs(name: str) -> list[Log]:
        own, theirs = Log(_file(profile.home, name)), Log(_file(hermes.home, name), partial(_select, [profile], True))
        return [own] if not shared else [theirs] if profile is hermes.default else [own, theirs]

    return {name: logs(name) for name in NAMES}


def shared_log(hermes: Hermes, name: str = "agent") -> list[Log]:
    """What a shared gateway logged for no agent in particular. Empty if there is no such gateway."""
    return [Log(_file(hermes.home, name), partial(_select, hermes.profiles(), False))] if _is_shared(hermes) else []


def _file(home: Path, name: str) -> Path:
    return home / "logs" / f"{name}.log"


def _is_shared(hermes: Hermes) -> bool:
    """Also once every agent has left for a gateway of its own, since their records stay."""
    root, *others = hermes.profiles()
    multiplexed = root.config.get("gateway", "multiplex_profiles") is True
    return any(multiplexed or other.host() is root for other in others)


def _select(profiles: Sequence[Profile], theirs: bool, records: list[str]) -> list[str]:
    """The records of these agents, or else all the other records."""
    sessions, agents = _named(_SESSIONS, records), _named(_AGENTS, records)
    sql, ids = "SELECT id FROM sessions WHERE id IN (SELECT value FROM json_each(?))", [*set(sessions.values())]
    owned = {row[0] for profile in profiles if ids for row in profile.state.all(sql, json.dumps(ids))}
    names = {profile.name for profile in profiles}
    own = {record for record, session in sessions.items() if session in owned and record not in agents}
    own.update(record for record, agent in agents.items() if agent in names)
    if not own:
        return [] if theirs else records
    return [record for record in records if (record in own) == theirs]


def _named(mentions: Sequence[_Mention], records: list[str]) -> dict[str, str]:
    """What each record names, by the first of the mentions that it has."""
    return {record: name for mention in reversed(mentions) for record, name in mention.names(records).items()}
