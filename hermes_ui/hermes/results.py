"""What Hermes's tools mean by their arguments and results."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from .rows import loads
from .state import StateDb

TODO_TOOLS = ("todo", "todo_list")
DELEGATE_TOOL = "delegate_task"
_HEADLINE_ARGUMENTS = ("command", "path", "query", "pattern", "url", "urls", "goal", "code", "name", "action")
# Only these words, which are meant for the model, tell why a call was not run. Hermes 0.19 has a stop read as a denial.
_SUBJECT = r"(?:Command|Action|execute_code script|write to .{,1000}?\)(?: approval prompt| was)?)"
_REFUSALS = (
    ("denied", re.compile(rf"BLOCKED: (?:User denied|{_SUBJECT} denied by (?:the )?user)")),
    ("expired", re.compile(rf"BLOCKED: {_SUBJECT} timed out without")),
    ("withdrawn", re.compile(rf"BLOCKED: {_SUBJECT} approval was withdrawn")),
    ("blocked", re.compile(r"BLOCKED\b")),
)


class Outcome(NamedTuple):
    failed: bool
    diff: str | None
    refusal: str | None
    """Why a call that failed was never run: `denied`, `expired`, `withdrawn`, or `blocked` by a rule."""


def headline(args: dict[str, Any]) -> str:
    """The argument that says best what a call does."""
    value = next((args[name] for name in _HEADLINE_ARGUMENTS if args.get(name)), "")
    return " ".join((", ".join(map(str, value)) if isinstance(value, list) else str(value))[:300].split())


def outcome(name: str, args: dict[str, Any], result: str) -> Outcome:
    data = _object(result)
    failed = bool(data.get("error") or data.get("exit_code") or data.get("success") is False)
    failed = failed or result.startswith(("Error executing tool", "[Tool execution cancelled"))
    diff = data.get("diff")
    if name == "write_file" and not failed and isinstance(args.get("content"), str):
        # Hermes does not say what the file held before, so all of it shows as new.
        lines = args["content"].splitlines()
        head = [f"--- a/{args.get('path')}", f"+++ b/{args.get('path')}", f"@@ -0,0 +1,{len(lines)} @@"]
        diff = "\n".join([*head, *("+" + line for line in lines), ""])
    refusal = next((kind for kind, words in _REFUSALS if words.match(str(data.get("error")))), None)
    return Outcome(failed, diff if isinstance(diff, str) and diff else None, refusal)


def todos(result: str) -> list[dict[str, str]] | None:
    """The whole list, which each call of the todo tool answers with."""
    items = _object(result).get("todos")
    if not isinstance(items, list):
        return None
    return [
        {key: str(item.get(key, "")) for key in ("id", "content", "status")} for item in items if isinstance(item, dict)
    ]


def subagents(args: dict[str, Any], result: str | None) -> list[dict[str, Any]]:
    """The `goal`, `state`, `summary` and `delegation_id` of each task of a delegation."""
    tasks = args["tasks"] if isinstance(args.get("tasks"), list) else [args] if args.get("goal") else []
    data = _object(result or "")
    waiting = result is None or data.get("status") == "dispatched"
    return [
        {
            "goal": str(task.get("goal", "") if isinstance(task, dict) else task),
            "delegation_id": data.get("delegation_id"),
            **({"state": "running", "summary": None} if waiting else _ending(_ends(data).get(index, data))),
        }
        for index, task in enumerate(tasks)
    ]


def background_outcome(state: StateDb, delegation_id: str, index: int) -> dict[str, Any]:
    """The `state` and `summary` of one task of a background delegation; nothing while it runs."""
    found = state.one("SELECT state, result_json FROM async_delegations WHERE delegation_id = ?", delegation_id)
    if not found:  # Hermes removes the record some days after it has delivered the result
        return {"state": "done"}
    data = _object(found["result_json"] or "")
    end = _ends(data).get(index)
    if end is None and found["state"] in ("running", "finalizing"):
        return {}
    return _ending(end or data)


def _ends(data: dict[str, Any]) -> dict[object, dict[str, Any]]:
    return {item.get("task_index"): item for item in data.get("results") or [] if isinstance(item, dict)}


def _ending(end: dict[str, Any]) -> dict[str, Any]:
    return {
        "state": "done" if end.get("status") == "completed" else "failed",
        "summary": end.get("summary") or end.get("error"),
    }


def _object(text: str) -> dict[str, Any]:
    data = loads(text) if text.startswith("{") else None
    return data if isinstance(data, dict) else {}
