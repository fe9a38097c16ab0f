"""The board's route: its filters, and the watch that keeps it live."""

from __future__ import annotations

import math
import time

from ..core import Core
from ..errors import Invalid
from ..hermes import Profile
from ..http import Json, Request, Route
from .board import Board
from .cards import KINDS, STATUSES


def _one_of(request: Request, name: str, allowed: tuple[str, ...]) -> str:
    value = request.query.get(name, "")
    if value and value not in allowed:
        raise Invalid(f"`{name}` must be one of: {', '.join(allowed)}.")
    return value


def _watched(core: Core, profile: Profile) -> list[Json]:
    service = core.use(Board)
    core.watch("tasks", lambda: service.stamp(profile), profile.name, every=0.25)
    tasks, due = service.tasks(profile)
    if due < math.inf:
        core.watch("tasks", lambda: time.time() > due, (profile.name, due))
    return [{**task, "agent": profile.name} for task in tasks]


def board(request: Request, core: Core) -> Json:
    """Takes `agents` (names, with commas) and the filters `q`, `chat`, `kind` and `status`. Gives `{tasks, chats}`;
    `chats` are all that have a card."""
    wanted = {
        "kind": _one_of(request, "kind", KINDS),
        "status": _one_of(request, "status", STATUSES),
        "session_id": request.query.get("chat", ""),
    }
    profiles = core.profiles(request)
    tasks = [task for profile in profiles for task in _watched(core, profile)]
    if len(profiles) > 1:
        tasks.sort(key=lambda task: (task["kind"] != "approval", -task["time"]))
    words = request.query.get("q", "").casefold().split()

    def matches(task: Json) -> bool:
        command = task.get("approval", {}).get("command", "")
        text = f"{task['title']} {task['detail']} {task['chat']} {command}".casefold()
        return all(word in text for word in words) and all(value in ("", task[name]) for name, value in wanted.items())

    chats = {task["session_id"]: task["chat"] for task in tasks}
    return {
        "tasks": list(filter(matches, tasks)),
        "chats": [{"id": chat_id, "title": title} for chat_id, title in chats.items()],
    }


ROUTES = [Route("GET", "/api/tasks", board)]
