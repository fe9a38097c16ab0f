"""The rows of state.db's `messages`, with Hermes's own markup taken apart."""

from __future__ import annotations

import json
import re
import sqlite3
from dataclasses import dataclass, field
from typing import Any, NamedTuple

COLUMNS = {
    *("id", "role", "timestamp", "content", "reasoning", "reasoning_content"),
    *("tool_call_id", "tool_calls", "display_kind"),
}
"""Those that `read_row` looks at. 0.19 lacks the last."""

_PARTS_PREFIX = "\0json:"
_DECODER = json.JSONDecoder(parse_constant=str)
_STEER = re.compile(
    r"^\[OUT-OF-BAND USER MESSAGE[^\n]*\]\n(.*?)\n\[/OUT-OF-BAND USER MESSAGE\]", re.DOTALL | re.MULTILINE
)
_SUMMARY_END = re.compile(r"^--- END OF CONTEXT SUMMARY.*$", re.MULTILINE)
_STOCK_REPLY = re.compile(
    r"Operation interrupted(\.|(: (waiting for|handling API|retrying)| during retry)[^\n]*)"
    r"|Your request was not processed\. Send it again[^\n]*"
)
_NUDGES = (
    "[System: The previous response was cut off",
    "[System: Your previous ",
    "[System: Continue now.",
    "[System: You are a Hermes kanban worker.",
    "[System: the previous turn ended UNFINISHED",
    "You've reached the maximum number of tool-calling iterations allowed.",
    "Continue from the compressed conversation context above. This marker",
    "[Your active task list was preserved",
)
"""What Hermes tells the model in the user's name, inside a turn. Nothing but the words marks such a row."""
_RESULTS = ("[ASYNC DELEGATION COMPLETE", "[ASYNC DELEGATION BATCH COMPLETE", "[IMPORTANT: Background process ")
"""How the outcome of background work begins. 0.19 stores it as the user's, with no mark."""
_KINDS = {
    "steer": "steer",
    "async_delegation_complete": "delegation",
    "process_complete": "delegation",
    "skill_invocation": "",
}


class Call(NamedTuple):
    id: str
    name: str
    args: dict[str, Any]


@dataclass
class Row:
    id: int
    role: str
    time: float
    text: str
    """What was really said, without any summary or steer that Hermes merged in."""
    kind: str = ""
    """`steer`, `delegation` (a background result), or `filler`: words that Hermes put in someone's mouth."""
    reasoning: str = ""
    calls: list[Call] = field(default_factory=list)
    call_id: str = ""
    summary: str = ""
    """The whole text of a compaction's summary row."""
    steers: list[str] = field(default_factory=list)

    @property
    def opens_turn(self) -> bool:
        return self.role == "user" and not self.kind


def read_row(stored: sqlite3.Row) -> Row:
    record = dict(zip(stored.keys(), stored))
    row = Row(record["id"], record["role"], record["timestamp"], plain_text(record["content"]))
    row.reasoning = record.get("reasoning") or record.get("reasoning_content") or ""
    row.call_id = record.get("tool_call_id") or ""
    if record.get("tool_calls"):
        listed = loads(record["tool_calls"])
        row.calls = [_call(call) for call in listed if isinstance(call, dict)] if isinstance(listed, list) else []
    if kind := record.get("display_kind"):
        row.kind = _KINDS.get(kind, "filler")
    elif row.role == "user" and row.text.startswith(_RESULTS):
        row.kind = "delegation"
    if row.role != "tool" and row.text.startswith(("[CONTEXT COMPACTION", "[CONTEXT SUMMARY]", "[PRIOR CONTEXT")):
        row.summary, row.text = row.text, _beside_summary(row.text)
        row.kind = "filler" if row.role == "user" and not row.text else ""
    elif row.kind == "steer":
        row.steers, row.text = _STEER.findall(row.text) or [row.text], ""
    elif row.role == "tool" and row.text.endswith("[/OUT-OF-BAND USER MESSAGE]"):
        row.steers, row.text = _STEER.findall(row.text), _STEER.sub("", row.text).rstrip()
    elif (row.role == "assistant" and _STOCK_REPLY.fullmatch(row.text)) or (
        row.role == "user" and row.text.startswith(_NUDGES)
    ):
        row.kind = "filler"
    return row


def plain_text(content: str | bytes | None) -> str:
    text = content.decode("utf-8", "replace") if isinstance(content, bytes) else str(content or "")
    if not text.startswith(_PARTS_PREFIX):
        return text
    parts = loads(text[len(_PARTS_PREFIX) :])
    if not isinstance(parts, list):
        return text[len(_PARTS_PREFIX) :]
    return "\n".join(str(part.get("text", "[image]") if isinstance(part, dict) else part) for part in parts)


def summary_words(summary: str) -> str:
    """A summary as a person would read it: without the orders to the model around it."""
    body = summary[max(summary.find("[CONTEXT COMPACTION"), 0) :].partition("\n")[2]
    return _SUMMARY_END.split(body)[0].strip()


def delegation_words(text: str) -> str:
    """A background result without the briefing to the model before it, and with a plain heading for each task."""
    results = re.search(r"^--- .*", text, re.MULTILINE | re.DOTALL)
    words = re.sub(r"(?m)^(Full live transcript.*|--- RESULT ---$)\n?", "", results[0] if results else text)
    return re.sub(r"(?m)^--- (\S) TASK \d+/\d+: (.+)  \(status=[^()\n]*\) ---$", r"#### \1 \2", words).strip()


def loads(text: str) -> Any:
    """The JSON value that `text` starts with, or None. Hermes appends hints to some results."""
    try:
        return _DECODER.raw_decode(text)[0]
    except (ValueError, RecursionError):
        return None


def _beside_summary(text: str) -> str:
    if text.startswith("[PRIOR CONTEXT"):
        return text.partition("\n")[2].partition("[END OF PRIOR CONTEXT")[0].strip()
    return "".join(_SUMMARY_END.split(text)[1:]).strip()


def _call(call: dict[str, Any]) -> Call:
    function = call.get("function") or call
    name, args = str(function.get("name", "")), _arguments(function.get("arguments"))
    if name == "tool_call" and isinstance(args.get("name"), str):  # 0.22 wraps its deferred tools
        name, args = args["name"], _arguments(args.get("arguments"))
    return Call(str(call.get("id", "")), name, args)


def _arguments(given: object) -> dict[str, Any]:
    value = loads(given) if isinstance(given, str) else given
    return value if isinstance(value, dict) else {"arguments": given} if given else {}
