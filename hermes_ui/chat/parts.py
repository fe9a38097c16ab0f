"""A reply's parts, built from Hermes's rows, and cut down for the page."""

from __future__ import annotations

from typing import Any

from ..hermes import results
from ..hermes.rows import Call, Row, summary_words
from .types import Message, Part

SHOWN = 4000
"""Characters of a tool's result, or of one argument, that go to the page unasked."""
SHOWN_DIFF = 40_000


def tool_part(name: str, call_id: str = "", args: dict[str, Any] | None = None, preview: str = "") -> Part:
    return {
        "kind": "tool",
        "call_id": call_id,
        "name": name,
        "preview": results.headline(args or {}) or preview,
        "args": args,
        "state": "running",
        "result": None,
        "clipped": False,
        "duration": None,
        "diff": None,
    }


class ReplyParts:
    """Takes the rows of one reply in order."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self._open: dict[str, list[tuple[Part, list[Part], float]]] = {}
        self._nudged = False
        self._uses: dict[str, int] = {}

    def add(self, row: Row) -> None:
        if row.summary:
            self.parts.append({"kind": "notice", "notice": "compressed", "text": summary_words(row.summary)})
        if row.role == "tool":
            self._complete(row)
        elif row.role == "assistant" and not row.kind:
            if row.reasoning.strip():
                self.parts.append({"kind": "reasoning", "text": row.reasoning})
            if row.text.strip():
                self._write(row.text)
            for call in row.calls:
                self._open.pop(call.id, None)  # an earlier call of that id was never answered
            for call in row.calls:
                self._call(call, row.time)
        self.parts += [{"kind": "steer", "text": text} for text in row.steers]
        self._nudged = row.role == "user" and row.kind == "filler"

    def _write(self, text: str) -> None:
        """Hermes has the model go on with a text that was cut off, and strips the space between the two."""
        if self._nudged and self.parts and self.parts[-1]["kind"] == "text":
            self.parts[-1]["text"] = f"{self.parts[-1]['text'].rstrip()} {text.lstrip()}"
        else:
            self.parts.append({"kind": "text", "text": text})

    def _call(self, call: Call, time: float) -> None:
        """Some models use one id for many calls, and a call is found by its id."""
        uses = self._uses[call.id] = self._uses.get(call.id, 0) + 1
        call_id = call.id if call.id and uses == 1 else f"{call.id}~{uses}"
        tool = tool_part(call.name, call_id, call.args)
        tasks = results.subagents(call.args, None) if call.name == results.DELEGATE_TOOL else []
        children = [
            {"kind": "subagent", "id": f"{call_id}-{n}", "session_id": None, **task} for n, task in enumerate(tasks)
        ]
        self.parts += [tool, *children]
        self._open.setdefault(call.id, []).append((tool, children, time))

    def _complete(self, row: Row) -> None:
        if not self._open.get(row.call_id):
            return
        tool, children, started = self._open[row.call_id].pop(0)
        failed, diff, refusal = results.outcome(tool["name"], tool["args"], row.text)
        duration = round(max(row.time - started, 0), 3)
        tool.update(state="failed" if failed else "done", result=row.text, diff=diff, duration=duration)
        if refusal:
            tool["refusal"] = refusal
        for child, task in zip(children, results.subagents(tool["args"], row.text) if children else ()):
            child.update(task)


def abandoned(part: Part) -> Part:
    """A part of a reply that is over: a tool that has not answered never will."""
    if part["kind"] == "tool" and part["state"] == "running":
        return {**part, "state": "unknown"}
    if part["kind"] == "subagent" and part["state"] == "running" and not part["delegation_id"]:
        return {**part, "state": "failed"}
    return part


def shown_part(part: Part) -> Part:
    if part["kind"] != "tool":
        return {name: value for name, value in part.items() if name != "content"}  # a document's text, for the model
    cut = {
        "args": _clip(part["args"], SHOWN),
        "result": _clip(part["result"], SHOWN),
        "diff": _clip(part["diff"], SHOWN_DIFF),
    }
    return {**part, **cut, "clipped": any(part[name] != value for name, value in cut.items())}


def shown(message: Message) -> Message:
    return {**message, "parts": [shown_part(part) for part in message["parts"]]}


def text_of(message: Message) -> str:
    return "\n\n".join(part["text"] for part in message["parts"] if part["kind"] == "text")


def _clip(value: Any, length: int) -> Any:
    if isinstance(value, dict):
        return {name: _clip(item, length) for name, item in value.items()}
    if isinstance(value, list):
        return [_clip(item, length) for item in value]
    return value[:length] if isinstance(value, str) else value
