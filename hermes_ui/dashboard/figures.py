"""The dashboard's totals and charts, and the monitor's list."""

from __future__ import annotations

import re
import time
from bisect import bisect_right
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Iterable

from ..chat import Chats, Run
from ..core import Core
from ..errors import Invalid
from ..hermes import Profile, usage
from ..hermes.session import Session
from ..hermes.usage import QUIET_SECONDS, Spend, Tallies
from ..http import Json, Request
from ..sessions import ChatLists

MAX_DAYS = 366
TOP_TOOLS = 12


def _sum(spends: Iterable[Spend]) -> Json:
    """`cost` is None where nothing has a price; `unpriced` counts the tokens that it leaves out."""
    total: Json = {"input": 0, "output": 0, "cost": None, "unpriced": 0}
    for spend in spends:
        total["input"] += spend.input
        total["output"] += spend.output
        if spend.cost is None:
            total["unpriced"] += spend.input + spend.output
        else:
            total["cost"] = (total["cost"] or 0) + spend.cost
    return total


def _ranked(groups: dict[str, list[Spend]]) -> list[Json]:
    rows = [{"name": name, **_sum(spends)} for name, spends in groups.items() if spends]
    return sorted(rows, key=lambda row: -row["input"] - row["output"])


def _midnights(request: Request) -> list[int]:
    """The browser sends them, since only it knows its time zone and when the clocks change there."""
    text = request.query.get("days")
    if not text:
        return [int(time.mktime((date.today() - timedelta(back)).timetuple())) for back in reversed(range(30))]
    if not re.fullmatch(rf"[0-9]{{1,11}}(,[0-9]{{1,11}}){{0,{MAX_DAYS - 1}}}", text):
        raise Invalid(f"`days` must list when each day starts, in epoch seconds with commas: at most {MAX_DAYS}.")
    return sorted(set(map(int, text.split(","))))


def figures(request: Request, core: Core) -> Json:
    """Takes `days`, the start of each (default: the last 30). Gives `{totals, days, models, sources, tools}`."""
    profile, midnights = core.profile(request), _midnights(request)
    core.watch("dashboard/usage", profile.state.version, profile.name, every=3)
    sessions = usage.started_since(profile.state, midnights[0])
    spends = usage.spends(profile.state, sessions)
    tallies = profile.use(Tallies).of(list(spends)).values()
    days: list[list[Spend]] = [[] for _ in midnights]
    models: dict[str, list[Spend]] = defaultdict(list)
    sources: dict[str, list[Spend]] = defaultdict(list)
    for session in sessions:
        for spend in spends[session["id"]]:
            days[bisect_right(midnights, session["started_at"]) - 1].append(spend)
            models[spend.model].append(spend)
            sources[session["source"]].append(spend)
    tools: Counter[str] = Counter()
    for tally in tallies:
        tools.update(tally.tools)
    return {
        "totals": {
            "sessions": usage.count(profile.state, midnights[0]),
            "messages": sum(tally.messages for tally in tallies),
            "tool_calls": sum(tools.values()),
            **_sum(spend for day in days for spend in day),
        },
        "days": [{"time": midnight, **_sum(day)} for midnight, day in zip(midnights, days)],
        "models": _ranked(models),
        "sources": _ranked(sources),
        "tools": [{"name": name, "count": count} for name, count in tools.most_common(TOP_TOOLS)],
    }


def _ended_here(core: Core, profile: Profile, session_id: str, last_row_time: float) -> bool:
    """A turn of the UI's that failed or was cut off leaves its rows open, but is known to be over."""
    chat = core.use(Chats).find(profile, session_id)
    return chat is not None and chat.last_active >= last_row_time


def monitor(request: Request, core: Core) -> Json:
    """Takes `source?` and `limit?`. Gives `{sessions, sources, more}`: active ones first, each with its counts."""
    profile, limit = core.profile(request), request.number("limit", 50, 1, 1000)

    def runs() -> list[Run]:
        return [run for run in core.use(Chats).live() if run.turn.agent == profile.name]

    def live() -> set[str]:
        return {Session(profile, run.turn.session_id or run.turn.chat_id).tip for run in runs()}

    core.watch("monitor", lambda: (profile.state.version(), live()), profile.name)
    titles = core.use(ChatLists).of(profile)
    running, found = live(), usage.latest(profile.state, titles.index, request.query.get("source") or None, limit + 1)
    spends = usage.spends(profile.state, [session for session, _, _ in found[:limit]])
    tallies = profile.use(Tallies).of(list(spends))
    chats = titles.snapshot().by_session
    sessions, ends = [], []
    for session, last, is_open in found[:limit]:
        key = session["id"]
        recent = is_open and time.time() < last + QUIET_SECONDS and not _ended_here(core, profile, key, last)
        ends += [last + QUIET_SECONDS] if recent else []
        sessions.append(
            {
                **{name: session[name] for name in ("id", "source", "model", "started_at")},
                "title": titles.title(chats[key]) if key in chats else session["title"] or key,
                "last_active": last,
                "active": key in running or recent,
                "messages": tallies[key].messages,
                "tool_calls": sum(tallies[key].tools.values()),
                **_sum(spends[key]),
            }
        )
    if ends:
        core.watch("monitor", lambda: time.time() > min(ends), (profile.name, min(ends)), every=10)
    return {
        "sessions": sorted(sessions, key=lambda session: not session["active"]),
        "sources": usage.sources(profile.state),
        "more": len(found) > limit,
    }
