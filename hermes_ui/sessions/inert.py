"""A message's Markdown for a file that any viewer may open: no HTML, no image that loads, and no link but to the web.

Viewers disagree on the edges of code and links. So those that stay are written in one plain form, and every other
mark that could begin or end one is escaped.
"""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Iterator

from ..text import fenced
from .markdown import FENCE, closes

_MARK = (
    r"(?P<escaped>\\\\)"
    r"|(?P<link>\]\((?:https?://|mailto:)(?:[^\s()<>`\\]|\([^\s()<>`\\]{0,200}\)){1,2000}\))"
    r"|(?<!`)(?P<ticks>`{1,8})(?!`)(?P<code>.{1,1000}?)(?<!`)(?P=ticks)(?!`)"
    r"|\\?(?:`|<(?=[A-Za-z/!?])|!(?=\[)|~(?=~~))|(?<=\])[(:]"
)
_MAY_MARK = re.compile(r"[\\\]`<!~]")
"""Every mark has one of these. Looking for them is far quicker."""
_ACTIVE = r"<[A-Za-z/!?]|!\[|\][(:]"


def inert(text: str) -> str:
    """A code block that was cut off is closed, so that it does not swallow what follows."""
    kept, lines = [], iter(re.split(r"\r\n?|\n", text))
    for line in lines:
        if not (fence := FENCE.match(line)):
            kept.append(_prose(line))
            continue
        indent, mark = fence.groups()
        inside = _until_closed(lines, mark)
        code = "\n".join(inner[len(indent) :] if inner.startswith(indent) else inner for inner in inside)
        language = re.match(r"[\w+#.-]*", line[fence.end() :].strip())
        block = fenced(code).replace("\n", f"{language and language[0]}\n", 1)
        kept += [""] * bool(kept and kept[-1]) + [indent + inner for inner in block.split("\n")]
    return "\n".join(kept)


def _until_closed(lines: Iterator[str], mark: str) -> Iterator[str]:
    return takewhile(lambda line: not closes(line, mark), lines)


def _entity(found: re.Match[str]) -> str:
    """A backslash would not do: a bare address takes it in, and lets the mark after it act."""
    return "&lt;" if found[0][-1] == "<" else f"&#{ord(found[0][-1])};"


def _prose(line: str) -> str:
    if not _MAY_MARK.search(line):
        return line
    active = re.search(_ACTIVE, line)

    def written(found: re.Match[str]) -> str:
        if found["escaped"] or found["link"]:
            return found[0]
        if not found["code"]:
            return _entity(found)
        # A table is cut at each bar first, and a bare address runs on over a backtick.
        glued = "://" in line[max(0, found.start() - 2000) : found.start()].rpartition(" ")[2]
        if glued or ("|" in found["code"] and active):
            return re.sub(r"[\\`<\[\]~]", _entity, found[0])
        return found[0]

    return re.sub(_MARK, written, line)
