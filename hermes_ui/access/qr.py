"""A QR code (ISO/IEC 18004) for a link, for the page and for a terminal: byte mode, level L, versions 1 to 9."""

from __future__ import annotations

from itertools import cycle, islice, product, zip_longest
from typing import Dict, Iterator, Tuple

from ..slices import slices

_VERSIONS = ((19, 7, 1), (34, 10, 1), (55, 15, 1), (80, 20, 1), (108, 26, 1),
             (68, 18, 2), (78, 20, 2), (97, 24, 2), (116, 30, 2))  # fmt: skip
"""Data bytes in a block, check bytes in a block, and blocks."""
_LEVEL_L_MASK_0 = 0b01000
QUIET = 4

_Grid = Dict[Tuple[int, int], bool]


def encode(text: str) -> list[str]:
    """Rows of `1` for dark and `0` for light, with the quiet border. There are none for a text over 230 bytes."""
    data = text.encode()
    for version, (length, checks, count) in enumerate(_VERSIONS, 1):
        if len(data) + 2 <= length * count:
            stream = bytes.fromhex(f"4{len(data):02x}{data.hex()}0")
            stream += bytes(islice(cycle(b"\xec\x11"), length * count - len(stream)))
            columns = zip(*(block + _check_bytes(block, checks) for block in slices(stream, length)))
            return _draw(version, "".join(f"{byte:08b}" for column in columns for byte in column))
    return []


def for_terminal(rows: list[str]) -> str:
    """Two rows to a line, black on white whatever the terminal's colours."""
    lines = [
        "".join(" ▄▀█"[int(top + bottom, 2)] for top, bottom in zip_longest(upper, lower, fillvalue="0"))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]
    return "\n".join(f"\x1b[30;107m{line}\x1b[0m" for line in lines)


def _times(a: int, b: int) -> int:
    """The product in GF(256)."""
    result = 0
    for bit in f"{b:08b}":
        result = (result << 1) ^ (0x11D if result & 0x80 else 0) ^ (a if bit == "1" else 0)
    return result


def _check_bytes(block: bytes, count: int) -> bytes:
    """The Reed-Solomon remainder."""
    generator, root = [1], 1
    for _ in range(count):
        generator = [high ^ _times(low, root) for high, low in zip([*generator, 0], [0, *generator])]
        root = _times(root, 2)
    rest = [*block, *bytes(count)]
    for _ in block:
        rest = [byte ^ _times(factor, rest[0]) for byte, factor in zip_longest(rest, generator, fillvalue=0)][1:]
    return bytes(rest)


def _with_check_bits(value: int, generator: int) -> int:
    degree = generator.bit_length() - 1
    rest = value << degree
    while rest.bit_length() > degree:
        rest ^= generator << (rest.bit_length() - degree - 1)
    return value << degree | rest


def _patterns(version: int, size: int) -> _Grid:
    """The fixed modules, by (row, column)."""
    grid: _Grid = {}

    def rings(row: int, column: int, pattern: str) -> None:
        for down, right in product(range(1 - len(pattern), len(pattern)), repeat=2):
            if 0 <= row + down < size and 0 <= column + right < size:
                grid[row + down, column + right] = pattern[max(abs(down), abs(right))] == "1"

    for centre in ((3, 3), (3, size - 4), (size - 4, 3)):
        rings(*centre, "11010")
    for row, column in product([6, size - 7] if version < 7 else [6, size // 2, size - 7], repeat=2):
        if version > 1 and (row, column) not in grid:
            rings(row, column, "101")
    for index in range(8, size - 8):
        grid[6, index] = grid[index, 6] = index % 2 == 0
    grid[size - 8, 8] = True

    near = [0, 1, 2, 3, 4, 5, 7, 8]
    first = [(row, 8) for row in near] + [(8, column) for column in near[-2::-1]]
    second = [(8, size - 1 - step) for step in range(8)] + [(size - 7 + step, 8) for step in range(7)]
    form = _with_check_bits(_LEVEL_L_MASK_0, 0x537) ^ 0x5412
    for bit, (here, there) in enumerate(zip(first, second)):
        grid[here] = grid[there] = bool(form >> bit & 1)
    for bit in range(18 if version >= 7 else 0):
        row, column = bit // 3, size - 11 + bit % 3
        grid[row, column] = grid[column, row] = bool(_with_check_bits(version, 0x1F25) >> bit & 1)
    return grid


def _zigzag(size: int) -> Iterator[tuple[int, int]]:
    columns = [column for column in reversed(range(size)) if column != 6]
    for turn, pair in enumerate(zip(columns[::2], columns[1::2])):
        yield from product(range(size)[:: 1 if turn % 2 else -1], pair)


def _draw(version: int, bits: str) -> list[str]:
    size = 17 + 4 * version
    grid = _patterns(version, size)
    for (row, column), bit in zip((spot for spot in _zigzag(size) if spot not in grid), bits + "0" * 7):
        grid[row, column] = (bit == "1") != ((row + column) % 2 == 0)
    span = range(-QUIET, size + QUIET)
    return ["".join("1" if grid.get((row, column)) else "0" for column in span) for row in span]
