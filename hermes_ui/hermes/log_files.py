"""Which log records are whose.

A shared gateway writes to the default agent's files: on 0.19 everything, and on 0.22 what it does outside an agent's
turn. There a record is an agent's only if it names that agent or one of its sessions. The rest is the gateway's own.
"""

from __future__ import annotations

import re
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Callable, NamedTuple, Sequence

from .home import Hermes
from .profile import Profile

NAMES = ("errors", "gateway", "agent")
"""The last repeats what the two before it hold."""

_HEAD = r"\S+ \S+ \w+ "
# Hermes never clears a thread's tag, so it holds only for the code of a turn.
_SESSION = re.compile(
    rf"{_HEAD}(?:\[([\w-]+)\] (?:agent\.|tools\.|run_agent:|model_tools:)"
    r"""|[^\n'"]{0,300}?\bsession(?:_id)?[= ]([\w-]{8,}))"""
)
_AGENT = re.compile(
    rf"{_HEAD}(?:\[[\w-]+\] )?"
    r"""(?:aiohttp\.access: [^\n"]*"\w+ /p/|gateway\.run: [^\n'"]*?(?:\(profile: |[Pp]rofile '))([\w-]+)"""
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


def shared_log(hermes: Hermes) -> list[Log]:
    """What a shared gateway logged for no agent in particular. Empty if there is no such gateway."""
    return [Log(_file(hermes.home, "agent"), partial(_select, hermes.profiles(), False))] if _is_shared(hermes) else []


def _file(home: Path, name: str) -> Path:
    return home / "logs" / f"{name}.log"


def _is_shared(hermes: Hermes) -> bool:
    """Also once every agent has left for a gateway of its own, since their records stay."""
    root, *others = hermes.profiles()
    multiplexed = root.config.get("gateway", "multiplex_profiles") is True
    return any(multiplexed or other.host() is root for other in others)


def _select(profiles: Sequence[Profile], theirs: bool, records: list[str]) -> list[str]:
    """The records of these agents, or else all the other records."""
    # A quiet agent's records are looked for in the whole file, and these words spare most records the patterns.
    hinted = [one for one in records if "] " in one or "session" in one or "/p/" in one or "rofile" in one]
    sessions = [(found[1] or found[2]) if (found := _SESSION.match(record)) else "" for record in hinted]
    sql = "SELECT 1 FROM sessions WHERE id = ?"
    owned = {one for one in set(sessions) if one and any(profile.state.one(sql, one) for profile in profiles)}
    names = {profile.name for profile in profiles}

    def is_theirs(record: str, session: str) -> bool:
        named = _AGENT.match(record)
        return named[1] in names if named else session in owned

    own = [record for record, session in zip(hinted, sessions) if is_theirs(record, session)]
    return own if theirs else list(filterfalse(set(own).__contains__, records))
