"""CSV as people save it, made into a table to look at. Cells stay the text that they are."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import BinaryIO, Iterator, List

from ..errors import Invalid
from ..http import Json

MAX_READ = 2 * 1024 * 1024
MAX_ROWS = 5000
MAX_COLUMNS = 200
SAMPLE_ROWS = 100
MAX_NOTES = 20
BLOCK = 32 * 1024
_ENOUGH = MAX_ROWS + MAX_NOTES + 2
"""Rows that fill a table, and show that the file has more."""
SEPARATORS = "\t;|,"
"""In a tie the comma loses, since it is also found in numbers and sentences."""

_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_FENCE = re.compile(r"```\w*[\r\n]+")
_NUMBER = re.compile(r"[-+−(]?[$€£¥]? ?[-−]?[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?[%$€£¥)]?")

Row = List[str]


def read_table_file(file: BinaryIO) -> Json:
    """It reads no further than a full table takes, unless blank rows or cells of several lines call for more."""
    blocks: list[bytes] = []
    lines = 0
    while lines <= _ENOUGH and len(blocks) * BLOCK < MAX_READ and (block := file.read(BLOCK)):
        blocks.append(block)
        lines += block.count(b"\n")
    data = b"".join(blocks)
    if lines > _ENOUGH and len((table := _table(data, cut=True))["rows"]) == MAX_ROWS:
        return table
    return read_table(data + file.read(MAX_READ + 1 - len(data)))


def read_table(data: bytes) -> Json:
    """`data` is the start of a file: one byte more than MAX_READ says that it goes on."""
    return _table(data, cut=len(data) > MAX_READ)


def _table(data: bytes, cut: bool) -> Json:
    text = data.decode("utf-8-sig", "replace").rstrip("\0\x1a")
    if 10 * text.count("\0") > len(text):
        raise Invalid("This file is not UTF-8 text. In the spreadsheet, save it as “CSV UTF-8”.", "not_utf8")
    text = text.replace("\0", "␀")
    if fence := _FENCE.match(text):  # pasted from a chat
        text = text[fence.end() :].rstrip().rstrip("`")
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() :]
    rows = _rows(text, declared[1] if declared else _separator(text), _ENOUGH)
    more = cut or len(rows) == _ENOUGH
    if cut and len(rows) > 1:
        rows.pop()  # it may have been cut short
    start = _header_index(rows)
    notes = [" ".join(filter(None, row)) for row in rows[:start] if row]
    columns, *body = [row for row in rows[start:] if row] or [[]]
    widest = max(map(len, [columns, *body]))
    width = min(widest, MAX_COLUMNS)
    more = more or len(body) > MAX_ROWS or widest > width
    del body[MAX_ROWS:]
    for row in (columns, *body):
        row[width:] = [""] * (width - len(row))  # cuts or pads it
    return {
        "notes": notes,
        "columns": columns,
        "numeric": [_is_numeric([row[index] for row in body[:SAMPLE_ROWS]]) for index in range(width)],
        "rows": body,
        "more": more,
        "damaged": "\ufffd" in text[: -1 if cut else None],
    }


def _reader(text: str, separator: str, limit: int) -> Iterator[Row]:
    csv.field_size_limit(2 * MAX_READ)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # A StringIO would go through all of it first.
    return islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), limit)


def _rows(text: str, separator: str, limit: int) -> list[Row]:
    """Without the space around cells and the empty cells that end a row, so a blank row is an empty list."""
    rows = [[cell.strip() for cell in row] for row in _reader(text, separator, limit)]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    return rows


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 1))


def _separator(text: str) -> str:
    """The one that gives the largest share of rows the same width."""

    def agreement(separator: str) -> float:
        rows = [row for row in _reader(text[:65536], separator, SAMPLE_ROWS) if any(row)]
        split = [row for row in rows if len(row) > 1]
        # Under a heading of one word, `1,5` is a number and not the names of two columns.
        if separator == "," and split and split[0] is not rows[0] and len(split[0]) == 2 and _is_numeric(split[0]):
            return 0
        return _usual_width(rows)[0] / len(rows) if 3 * len(split) > len(rows) else 0

    return max(SEPARATORS, key=agreement)


def _header_index(rows: list[Row]) -> int:
    """Past the title: rows at most half as wide as the table, or narrower ones that a blank row sets apart from it."""
    count, width = _usual_width(rows[:SAMPLE_ROWS])
    head = rows[:MAX_NOTES]
    full = next((index for index, row in enumerate(head) if len(row) >= width), None)
    if not count or full is None:
        return 0
    after_blank = max((index + 1 for index in range(full) if not head[index]), default=0)
    return next(index for index in range(after_blank, full + 1) if 2 * len(head[index]) > width)


def _is_numeric(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 5 * sum(bool(_NUMBER.fullmatch(cell[:40])) for cell in filled) >= 4 * len(filled) > 0
