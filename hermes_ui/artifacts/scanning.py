"""What a reply's text holds: pages, drawings and tables, and things that look like paths."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote

_FENCE = re.compile(r"( *)(`{3,}|~{3,}) *([^`]*)")
_LANGUAGES = {"html": "html", "htm": "html", "svg": "svg", "csv": "csv", "tsv": "csv"}
_BEGINNINGS = {
    "html": re.compile(r"^[ \t]*(<!doctype html|<html[\s>])", re.IGNORECASE | re.MULTILINE),
    "svg": re.compile(r"^[ \t]*(<\?xml[^>]{0,200}>\s{0,20})?<svg[\s>]", re.IGNORECASE | re.MULTILINE),
}
_TITLE = re.compile(r"<title>([^<]{1,80})</title>", re.IGNORECASE)
_EXTENSION = r"\.[A-Za-z][A-Za-z0-9]{0,7}"
_ANY_EXTENSION = re.compile(_EXTENSION)
_QUOTED = re.compile(rf"""[`"'“「(<*]([^`"“”「」<>*\n]{{1,500}}?{_EXTENSION})(?=[`"'”」)>*])""")
_WORD = re.compile(r"""[^\s`"'“”「」()\[\]<>*,;=|，。：；！？（）]+""")
_PATH = re.compile(rf".*[^/.]{_EXTENSION}")
_TO_LINE_END = re.compile(rf"(?<![\w/:.])~?/[^\n]{{1,300}}?{_EXTENSION}(?![\w/])")
_EMBEDDED = re.compile(r"MEDIA:[^\n]{1,500}|!\[[^\]\n]{0,200}\]\((?:[~/<]|file:|sandbox:)[^\n]{1,500}?\)")
_SCHEME = re.compile(r"^(?:MEDIA:\s*|sandbox:|file://)")


class Block(NamedTuple):
    kind: str
    code: str

    @property
    def name(self) -> str:
        """A name to list it and save it under."""
        title = _TITLE.search(self.code[:20_000])
        words = " ".join(re.findall(r"[\w-]+", title[1])) if title else ""
        return f"{words or {'html': 'page', 'svg': 'drawing', 'csv': 'table'}[self.kind]}.{self.kind}"

    @property
    def whole(self) -> bool:
        """Whether it is a finished page or drawing, and not a fragment that illustrates a point."""
        return _kind_by_content(self.code) is not None


def _kind_by_content(code: str) -> str | None:
    return next((kind for kind, beginning in _BEGINNINGS.items() if beginning.match(code.lstrip())), None)


def split(text: str) -> tuple[str, list[Block]]:
    """The prose outside code fences, and the blocks that can be previewed. An unclosed fence is not yet one."""
    prose, blocks = [], []
    lines = iter(text.replace("\r\n", "\n").split("\n"))
    for line in lines:
        opening = _FENCE.fullmatch(line[:200])
        if not opening:
            prose.append(line)
            continue
        indent, fence, info = opening.groups()
        language = info.lower().replace(":", " ").partition(" ")[0]
        body: list[str] = []
        for inner in lines:
            if inner.strip().startswith(fence) and not inner.strip().strip(fence[0]):
                code = "\n".join(body)
                kind = _LANGUAGES.get(language) or (_kind_by_content(code) if language in ("", "xml") else None)
                if kind and code.strip():
                    blocks.append(Block(kind, code))
                elif len(body) == 1:  # a path set apart on a line of its own
                    prose.append(code)
                break
            body.append(inner[len(indent) :] if inner.startswith(indent) else inner)
    rest = "\n".join(prose)
    for kind, beginning in _BEGINNINGS.items():
        closing = rest.rfind(f"</{kind}>")
        if closing > 0 and (start := beginning.search(rest, 0, closing - 1)):
            end = closing + len(f"</{kind}>")
            blocks.append(Block(kind, rest[start.start() : end].strip()))
            rest = rest[: start.start()] + rest[end:]
    return rest, blocks


def embedded(text: str) -> str:
    """The pieces of a text that the transcript turns into a picture, a player or a card."""
    return "\n".join(_EMBEDDED.findall(text))


def named_paths(text: str) -> list[str]:
    """Whatever could be the path of a file with an extension, once each. Only the disk can tell which of them are."""
    text = "\n".join([line for line in text.split("\n") if _ANY_EXTENSION.search(line)])  # most lines have none
    paths = []
    words = (word.rstrip(".:!?") for word in _WORD.findall(text) if len(word) < 500 and "." in word)
    for found in (*words, *_QUOTED.findall(text), *_TO_LINE_END.findall(text)):
        path = _SCHEME.sub("", found)
        if "://" not in path and _PATH.fullmatch(path):
            paths += [path, unquote(path)]
    return list(dict.fromkeys(paths))
