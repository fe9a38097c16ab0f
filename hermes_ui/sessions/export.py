"""A whole chat as one file: Markdown, JSON or a self-contained web page.

Each is given in pieces. As one text it would be copied many times, and a single emoji would have every character take
four bytes.
"""

from __future__ import annotations

import base64
import json
import re
import time
from html import escape
from typing import Any, Callable, Iterator, Mapping, NamedTuple, Optional, Sequence

from ..hermes.names import display_name
from ..language import Language
from ..paths import PICTURES
from ..slices import slices
from ..text import fenced
from . import markdown
from .inert import inert

Message = Mapping[str, Any]
ReadImage = Callable[[str], Optional[bytes]]
"""Gives the bytes of an attached file, or None if it is gone or may not be read."""

TYPES = {"md": "text/markdown; charset=utf-8", "html": "text/html; charset=utf-8", "json": "application/json"}
_SLICE = 65536
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.6 system-ui, sans-serif; color: #172033;
  overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.25 }
h2 { margin: 0; font-size: .85rem; color: #4b5870; break-after: avoid }
h3, h4, h5, h6 { margin: 1.2em 0 .4em; font-size: 1.05rem }
article { margin: 1.25rem 0; padding: 0 1rem }
article.user { padding-block: .7rem .1rem; border-radius: 12px; background: #edf1f7 }
p, ul, ol, table, details, pre { margin: .6em 0 }
li > p { margin: .15em 0 }
code { font: .87em ui-monospace, Menlo, Consolas, monospace }
pre { padding: .7em .9em; border-radius: 8px; background: #1e3a6b0d; white-space: pre-wrap; direction: ltr }
details { padding: .3em .8em; border: 1px solid #d5dce8; border-radius: 8px; font-size: .9em }
summary, .note { color: #4b5870 }
blockquote { margin: .6em 0; padding-left: 1em; border-left: 3px solid #d5dce8 }
table { border-collapse: collapse }
th, td { padding: .3em .7em; border: 1px solid #d5dce8 }
img { max-width: 100%; max-height: 28rem; border-radius: 8px }
.avatar { display: inline-block; width: 1.7em; margin-right: .5em; border-radius: 32%; color: #15122b;
  line-height: 1.7; text-align: center; print-color-adjust: exact }
a { color: #2c4fbd }
"""


class _Piece(NamedTuple):
    """A part of a message, in terms that both documents can show. With a label it is an aside, which HTML folds."""

    label: str = ""
    prose: str = ""
    code: Sequence[str] = ()
    attachment: Message | None = None


def _state(language: Language, state: str) -> str:
    """That of a reply, a tool call or a subagent."""
    t = language.t
    return {
        "running": t("Running"),
        "streaming": t("Streaming"),
        "done": t("Done"),
        "stopped": t("Stopped"),
        "paused": t("Paused"),
        "interrupted": t("Interrupted"),
        "failed": t("Failed"),
        "unknown": t("Unknown"),
        "denied": t("Denied"),
        "blocked": t("Blocked"),
        "expired": t("Not approved in time"),
        "withdrawn": t("Not run"),
    }.get(state, state.capitalize())


def _pieces(message: Message, language: Language) -> Iterator[_Piece]:
    t = language.t

    def with_state(label: str, state: str) -> str:
        return t("{what} ({state})", what=label, state=_state(language, state).lower())

    for part in message["parts"]:
        kind = part["kind"]
        if kind == "text" or part.get("notice") == "kickoff":
            yield _Piece(prose=part["text"])
        elif kind == "tool":
            arguments = json.dumps(part["args"], indent=2, ensure_ascii=False) if part["args"] else part["preview"]
            label = t("Tool: {name}", name=part["name"])
            label = label if part["state"] == "done" else with_state(label, part.get("refusal", part["state"]))
            yield _Piece(label, code=[text for text in (arguments, part["result"]) if text])
        elif kind == "subagent":
            yield _Piece(with_state(t("Subagent: {goal}", goal=part["goal"]), part["state"]), part["summary"] or "")
        elif kind == "attachment":
            yield _Piece(t("Attached: {name}", name=part["name"]), attachment=part)
        else:
            labels = {"reasoning": t("Reasoning"), "steer": t("You added"), "compressed": t("Context compressed")}
            yield _Piece(labels.get(part.get("notice", kind), t("Notice")), part["text"])
    if message.get("status", "done") != "done":
        ending, error = _state(language, message["status"]), message.get("error")
        yield _Piece(t("{what}: {detail}", what=ending, detail=language.named(error)) if error else ending)


def _heading(message: Message, language: Language) -> str:
    t, role = language.t, message["role"]
    unnamed = "Hermes" if role == "assistant" else t("You") if role == "user" else t("Notice")
    speaker = display_name(message["speaker"]) if "speaker" in message else unnamed
    return f"{speaker} · {time.strftime('%Y-%m-%d %H:%M %Z', time.localtime(message['time']))}"


def _avatar(message: Message) -> str:
    """A speaker's initial, on the hue that the page gives it."""
    if "speaker" not in message:
        return ""
    hue = 0
    for letter in message["speaker"]:
        hue = (hue * 37 + ord(letter)) % 360
    initial = escape(display_name(message["speaker"])[0])
    return f'<span class="avatar" style="background: oklch(.8 .12 {hue + 20})" aria-hidden="true">{initial}</span>'


def _literal(text: str) -> str:
    """One line that Markdown shows as it is."""
    return re.sub(r"[\\`*\[\]<>&~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def as_markdown(title: str, messages: Sequence[Message], language: Language) -> Iterator[str]:
    yield f"# {_literal(title)}\n"
    for message in messages:
        yield f"\n## {_literal(_heading(message, language))}\n"
        for piece in _pieces(message, language):
            prose = inert(piece.prose.strip("\n"))
            if piece.label:
                yield f"\n*{_literal(piece.label)}*\n"
                prose = prose and re.sub("(?m)^", "> ", prose)
            for block in filter(None, [prose, *map(fenced, piece.code)]):
                yield from ("\n", block, "\n")


def as_json(chat_id: str, title: str, messages: Sequence[Message]) -> Iterator[str]:
    yield json.dumps({"id": chat_id, "title": title, "messages": messages}, indent=2, ensure_ascii=False)
    yield "\n"


def _piece_html(piece: _Piece, read_image: ReadImage, unfolded: bool) -> Iterator[str]:
    file = piece.attachment
    if file and file["type"] in PICTURES and (image := read_image(file["path"])):
        source = f"data:{file['type']};base64,{base64.b64encode(image).decode()}"
        yield f'<p><img alt="{escape(file["name"])}" src="{source}"></p>'
        return
    prose = markdown.to_html(piece.prose)
    if not piece.label:
        yield prose
    elif not prose and not piece.code:
        yield f'<p class="note">{escape(piece.label)}</p>'
    else:
        yield f"<details{' open' * unfolded}><summary>{escape(piece.label)}</summary>{prose}"
        for code in piece.code:
            yield "<pre><code>"
            yield from map(escape, slices(code, _SLICE))
            yield "</code></pre>"
        yield "</details>"


def as_html(
    title: str, messages: Sequence[Message], language: Language, read_image: ReadImage, unfolded: bool
) -> Iterator[str]:
    yield (
        f'<!doctype html>\n<html lang="{language.tag}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>\n"
        f'<body><h1 dir="auto">{escape(title)}</h1>\n'
    )
    for message in messages:
        heading = _avatar(message) + escape(_heading(message, language))
        yield f'<article class="{escape(message["role"])}"><h2>{heading}</h2>\n'
        for piece in _pieces(message, language):
            yield from _piece_html(piece, read_image, unfolded)
        yield "</article>\n"
    yield "</body></html>\n"
