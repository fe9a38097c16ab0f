"""Parses and edits YAML text as Hermes reads it: version 1.1, where a bare `off` is false.

An edit splices the text at the parser's own positions, so every byte outside the changed values stays as it was.
"""

from __future__ import annotations

import json
import re
from difflib import SequenceMatcher
from typing import Any, Iterator, Tuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

Splice = Tuple[int, int, str]
MAX_REPEATED = 1_000_000
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def reader() -> Any:
    made = YAML(typ="safe", pure=True)
    made.version = (1, 1)
    # YAML 1.1 has `y` and `n` as booleans, and Hermes's reader does not.
    made.constructor.add_constructor(
        "tag:yaml.org,2002:bool",
        lambda loader, node: node.value if len(node.value) == 1 else loader.construct_yaml_bool(node),
    )
    # Of two equal keys Hermes takes the last, and this library the first.
    made.allow_duplicate_keys = True
    made.constructor.check_mapping_key = lambda *_: True
    return made


def parse(text: str) -> Any:
    return reader().load(text)


class Node:
    """A value's place in the text. Only a block mapping or list is entered; the others are replaced whole."""

    def __init__(self, text: str, event: Any, rest: Iterator[Any]) -> None:
        self.start: int = event.start_mark.index
        self.column: int = event.start_mark.column
        self.children: list[Node] = []
        self.block: type | None = None
        if isinstance(event, events.CollectionStartEvent):
            if not event.flow_style:
                self.block = dict if isinstance(event, events.MappingStartEvent) else list
            while not isinstance(event := next(rest), events.CollectionEndEvent):
                self.children.append(Node(text, event, rest))
        self.end: int = self.start + len(text[self.start : event.end_mark.index].rstrip())
        if self.block:
            if self.block is dict:
                for key, value in zip(self.children[::2], self.children[1::2]):
                    if value.start == value.end:
                        value.start = value.end = text.index(":", key.end) + 1
            self.end = self.children[-1].end

    def leaves(self) -> Iterator[Node]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    if isinstance(value, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_./-]+", value) and parse(value) == value:
        return value
    text = json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float):
        return re.sub(r"^(-?\d+)e", r"\1.0e", text)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.newline = "\r\n" if "\r\n" in text else "\n"
        nested = re.search(r"^[^\s#-].*:\s*\n( +)[^\s#-]", text, re.MULTILINE)
        self.step = len(nested[1]) if nested else 2

    def lines(self, value: Any, column: int) -> str:
        """A mapping or list as whole lines."""
        margin = " " * column
        if isinstance(value, list):
            return "".join(f"{margin}- {inline(item)}{self.newline}" for item in value)
        return "".join(
            f"{margin}{inline(key)}:{self.newline}{self.lines(item, column + self.step)}"
            if item and isinstance(item, (dict, list))
            else f"{margin}{inline(key)}: {inline(item)}{self.newline}"
            for key, item in value.items()
        )

    def next_line(self, index: int) -> int:
        return self.text.index("\n", index) + 1

    def comments(self, start: int, end: int, *nodes: Node) -> str:
        """The comments in a stretch that is being removed, as lines of their own."""
        bare = list(self.text[start:end])
        for leaf in (leaf for node in nodes for leaf in node.leaves()):
            if leaf.start >= start:
                bare[leaf.start - start : leaf.end - start] = "x" * (leaf.end - leaf.start)
        found = re.findall(r"^( *)[^#\n]*(#[^\r\n]*)", "".join(bare), re.MULTILINE)
        return "".join(margin + comment + self.newline for margin, comment in found)

    def without(self, first: int, *nodes: Node) -> Splice:
        start, end = self.text.rfind("\n", 0, first) + 1, self.next_line(nodes[-1].end)
        return start, end, self.comments(start, end, *nodes)

    def mapping(self, node: Node, old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[Splice]:
        pairs = [
            (next(iter(parse(self.text[key.start : key.end] + ": 0")), None), key, value)
            for key, value in zip(node.children[::2], node.children[1::2])
            if self.text[key.start : key.end] != "<<"
        ]
        last = {name: key for name, key, _ in pairs}
        for name, key, value in pairs:
            if name not in new:
                yield self.without(key.start, key, value)
            elif key is last[name] and repr(old[name]) != repr(new[name]):
                yield from self.entry(key, value, old[name], new[name])
        added = {name: new[name] for name in new if name not in last and repr(old.get(name, ...)) != repr(new[name])}
        if added:
            end = self.next_line(node.end)
            yield end, end, self.lines(added, node.children[0].column)

    def sequence(self, node: Node, old: list[Any], new: list[Any]) -> Iterator[Splice]:
        dashes = [self.text.rindex("-", 0, item.start) for item in node.children]
        column = dashes[0] - self.text.rfind("\n", 0, dashes[0]) - 1
        places = [self.text.rfind("\n", 0, dashes[0]) + 1, *(self.next_line(item.end) for item in node.children)]
        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
        for tag, first, last, new_first, new_last in matcher.get_opcodes():
            if tag != "equal":
                yield from (self.without(dashes[index], node.children[index]) for index in range(first, last))
                yield places[last], places[last], self.lines(new[new_first:new_last], column)

    def entry(self, key: Node, value: Node, old: Any, new: Any) -> Iterator[Splice]:
        colon = self.text.index(":", key.end) + 1
        grows = bool(new) and isinstance(new, (dict, list))
        if grows and value.block is dict and isinstance(new, dict):
            yield from self.mapping(value, old, new)
        elif grows and value.block is list and isinstance(new, list):
            yield from self.sequence(value, old, new)
        elif value.block or "\n" in self.text[colon : value.end] or (grows and not value.children):
            end = self.next_line(value.end)
            head = self.lines(new, key.column + self.step) if grows else ""
            comments = self.comments(colon, end, value)
            yield colon, end, ("" if grows else " " + inline(new)) + self.newline + comments + head
        else:
            yield value.start, value.end, " " * (value.start == colon) + inline(new)


def copied(value: Any) -> Any:
    """A copy in which an anchor and its aliases are no longer one object."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    return [copied(item) for item in value] if isinstance(value, list) else value


def apply(root: Any, op: str, path: list[str], value: Any) -> None:
    *parents, name = path
    for key in parents:
        if not isinstance(root.get(key), dict):
            if op in ("delete", "remove"):
                return
            if root.get(key) not in (None, ""):
                raise ValueError(f"`{key}` is not a section, so `{'.'.join(path)}` cannot be set")
            root[key] = {}
        root = root[key]
    if op == "set":
        root[name] = copied(value)
    elif op == "delete":
        root.pop(name, None)
    else:
        items = root.get(name) or []
        items = items if isinstance(items, list) else [items]
        if op == "add" and value not in items:
            root[name] = [*items, value]
        elif op == "remove" and value in items:
            root[name] = [item for item in items if item != value]


def edit(text: str, changes: list[list[Any]]) -> str:
    old = parse(text) or {}
    if not isinstance(old, dict):
        raise ValueError("its top level is not a set of keys")
    new = copied(old)
    for change in changes:
        apply(new, *change)
    if repr(new) == repr(old):
        return text
    editor = Editor(text)
    if text and not text.endswith("\n"):
        editor.text = text = text + editor.newline
    stream = iter(reader().parse(text))
    root = next((Node(text, event, stream) for event in stream if isinstance(event, events.NodeEvent)), None)
    if root and root.block:
        splices = list(editor.mapping(root, old, new))
    elif root and root.start < root.end:
        splices = [(root.start, root.end, inline(new) if old else editor.lines(new, 0).rstrip())]
    else:
        splices = [(len(text), len(text), editor.lines(new, 0))]
    for start, end, replacement in reversed(sorted(splices, key=lambda splice: splice[:2])):  # noqa: C413
        text = text[:start] + replacement + text[end:]
    result = attempt(text)
    written = result.get("value") or {}
    # What a changed anchor does to its aliases is the file's own meaning, so only the edited sections are compared.
    if "error" in result or any(written.get(path[0]) != new.get(path[0]) for _, path, _ in changes):
        raise ValueError("that setting is tied to another by a YAML anchor, so it has to be edited as text")
    return text


def describe(error: YAMLError) -> str:
    """The parser's own message quotes the line, which may hold a key."""
    mark = getattr(error, "problem_mark", None)
    problem = str(getattr(error, "problem", None) or type(error).__name__).partition(" with value")[0]
    return f"line {mark.line + 1}: {problem}" if mark else problem


def check_aliases(text: str) -> None:
    """An alias stands for all of its anchor's values, so a few lines can stand for billions, or hold themselves."""
    sizes: dict[str | None, int] = {}
    count, entered = 0, []
    for event in reader().parse(text) if "*" in text else ():
        if isinstance(event, events.AliasEvent):
            count += sizes.get(event.anchor, 0)
            if count > len(text) + MAX_REPEATED:
                raise ValueError(f"its aliases repeat more than {MAX_REPEATED:,} characters")
        elif isinstance(event, events.CollectionStartEvent):
            entered.append((event.anchor, count))
            count, sizes[event.anchor] = count + 1, len(text) + MAX_REPEATED
        elif isinstance(event, events.CollectionEndEvent):
            anchor, before = entered.pop()
            sizes[anchor] = count - before
        elif isinstance(event, events.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            count += sizes[event.anchor]


def attempt(text: str) -> dict[str, Any]:
    """One text's fault must not fail the others. A key that JSON has no form for, such as a date, is left out."""
    try:
        check_aliases(text)
        return {"value": json.loads(json.dumps(parse(text), skipkeys=True, default=str))}
    except YAMLError as error:
        return {"error": describe(error)}
    except Exception as error:  # the library lets Python's own errors through, for a value that belies its tag
        return {"error": str(error)}


def main(payload: dict[str, Any]) -> Any:
    """`{texts}` gives `[{value} or {error}]`; `{text, changes}` gives the edited `{text, value}`."""
    if "texts" in payload:
        return [attempt(text) for text in payload["texts"]]
    try:
        text = edit(payload["text"], payload["changes"])
    except YAMLError as error:
        raise ValueError(describe(error)) from error
    return {"text": text, "value": parse(text) or {}}
