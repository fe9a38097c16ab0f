"""Markdown to HTML, for exports. All text is escaped, and nothing in the result loads from the network."""

from __future__ import annotations

import re
from html import escape
from typing import Callable, Optional, Tuple

MAX_DEPTH = 12

FENCE = re.compile(r"( *)(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r"( *)([-*+]|[0-9]{1,9}[.)]) +")
_TASK = re.compile(r"\[([ xX])\] ")
_ALIGNMENT = re.compile(r"(:?)-+(:?)")
# Each span has a longest length, so that text full of unclosed marks still takes linear time.
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,8})(?!`)(?P<code>.{1,1000}?)(?<!`)(?P=ticks)(?!`)"
    r"|!?\[(?P<label>[^\[\]]{0,500})\]\((?P<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: \"[^\"]{0,200}\")?\)"
    r"|(?P<url>https?://[^\s<>*`]{0,2000}[^\s<>*`.,;:!?)\]'\"])"
    r"|\*\*(?P<strong>[^\s*](?:[^*]|\*(?!\*)){0,1000}\*?)(?<!\s)\*\*"
    r"|~~(?P<del>[^\s~][^~]{0,1000})~~"
    r"|(?<![\w*])\*(?P<em>[^\s*][^*]{0,500})(?<!\s)\*|(?<!\w)_(?P<i>[^\s_][^_]{0,500})(?<!\s)_(?!\w)"
)
_SPAN_START = re.compile(r"[\\`!\[*~_h](?<!h(?!ttp))")
"""Quicker to look for than a span, since it starts with one set of characters."""

_Block = Optional[Tuple[str, int]]
"""A block's HTML and the index of the line after it, or None if no such block starts at that line."""


def to_html(text: str) -> str:
    return _blocks(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 0)


def closes(line: str, fence: str) -> bool:
    mark = fence.strip()
    return mark in line and line.strip().startswith(mark) and not line.strip().strip(mark[0])


def _blocks(lines: list[str], depth: int) -> str:
    if len(lines) == 1 and _is_prose(lines[0]):  # as are most items of a list
        return _paragraph(lines)
    html: list[str] = []
    paragraph: list[str] = []
    at = 0
    while at <= len(lines):
        blank = at == len(lines) or not lines[at].strip()
        block = None if blank or _is_prose(lines[at]) or depth > MAX_DEPTH else _block(lines, at, depth)
        if (blank or block) and paragraph:
            html.append(_paragraph(paragraph))
            paragraph = []
        if block:
            html.append(block[0])
        elif not blank:
            paragraph.append(lines[at])
        at = block[1] if block else at + 1
    return "\n".join(html)


def _is_prose(line: str) -> bool:
    """If so, no block starts there."""
    return line[:1].isalpha() and "|" not in line


def _paragraph(lines: list[str]) -> str:
    return f'<p dir="auto">{"<br>".join([_inline(line.strip()) for line in lines])}</p>'


def _block(lines: list[str], at: int, depth: int) -> _Block:
    for read in (_code, _line, _quote, _list, _table):
        if block := read(lines, at, depth):
            return block
    return None


def _until(lines: list[str], at: int, ends: Callable[[str], object]) -> int:
    while at < len(lines) and not ends(lines[at]):
        at += 1
    return at


def _code(lines: list[str], at: int, depth: int) -> _Block:
    if not (fence := FENCE.match(lines[at])):
        return None
    indent, mark = fence.groups()
    end = _until(lines, at + 1, lambda line: closes(line, mark))
    code = "\n".join(line[len(indent) :] if line.startswith(indent) else line for line in lines[at + 1 : end])
    return f"<pre><code>{escape(code)}</code></pre>", min(end + 1, len(lines))


def _line(lines: list[str], at: int, depth: int) -> _Block:
    if heading := _HEADING.match(lines[at]):
        tag = f"h{min(6, len(heading[1]) + 2)}"
        return f'<{tag} dir="auto">{_inline(heading[2])}</{tag}>', at + 1
    return ("<hr>", at + 1) if _RULE.match(lines[at]) else None


def _quote(lines: list[str], at: int, depth: int) -> _Block:
    end = _until(lines, at, lambda line: not _QUOTE.match(line))
    inner = [_QUOTE.sub("", line, count=1) for line in lines[at:end]]
    return (f"<blockquote>{_blocks(inner, depth + 1)}</blockquote>", end) if inner else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _list(lines: list[str], at: int, depth: int) -> _Block:
    if not (first := _ITEM.match(lines[at])):
        return None
    numbered = first[2][0].isdigit()
    items = []
    while at < len(lines) and (item := _ITEM.match(lines[at])) and item[2][0].isdigit() == numbered:
        end = _until(lines, at + 1, lambda line: line.strip() and _indent(line) < len(first[1]) + 2)
        head = lines[at][item.end() :]
        if task := _TASK.match(head):
            head = ("☐ " if task[1] == " " else "☑ ") + head[task.end() :]
        rest = [line[min(item.end(), _indent(line)) :] for line in lines[at + 1 : end]]
        items.append(f"<li>{_blocks([head, *rest], depth + 1)}</li>")
        at = end
    body = "".join(items)
    return f'<ol start="{int(first[2][:-1])}">{body}</ol>' if numbered else f"<ul>{body}</ul>", at


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def _table(lines: list[str], at: int, depth: int) -> _Block:
    if "|" not in lines[at] or at + 1 == len(lines) or "|" not in lines[at + 1]:
        return None
    marks = [_ALIGNMENT.fullmatch(cell) for cell in _cells(lines[at + 1])]
    if not all(marks):
        return None
    aligns = {column: "center" if mark[1] else "right" for column, mark in enumerate(marks) if mark and mark[2]}

    def row(line: str, tag: str) -> str:
        cells = (
            f'<{tag} align="{aligns.get(column, "left")}">{_inline(cell)}</{tag}>'
            for column, cell in enumerate(_cells(line))
        )
        return f"<tr>{''.join(cells)}</tr>"

    end = _until(lines, at + 2, lambda line: "|" not in line)
    return f"<table>{row(lines[at], 'th')}{''.join(row(line, 'td') for line in lines[at + 2 : end])}</table>", end


def _inline(text: str) -> str:
    html, at, onwards = [], 0, 0
    while start := _SPAN_START.search(text, onwards):
        onwards = start.end()
        if span := _INLINE.match(text, start.start()):
            html += [escape(text[at : span.start()]), _span(span)]
            at = onwards = span.end()
    return "".join(html) + escape(text[at:])


def _span(span: re.Match[str]) -> str:
    kind = str(span.lastgroup)
    if kind == "escaped":
        return escape(span[kind])
    if kind == "code":
        return f"<code>{escape(span[kind])}</code>"
    if kind not in ("target", "url"):
        return f"<{kind}>{_inline(span[kind])}</{kind}>"
    if not re.match(r"https?://|mailto:", span[kind]):
        return escape(span[0])
    label = (
        _inline(span["label"]) if span["label"] and "://" not in span["label"] else escape(span["label"] or span[kind])
    )
    return f'<a href="{escape(span[kind])}" rel="noreferrer">{label}</a>'
