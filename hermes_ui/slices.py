"""Cutting a long text, byte string or list into pieces."""

from __future__ import annotations

from typing import Any, Iterator, Sequence, TypeVar, cast

Whole = TypeVar("Whole", bound=Sequence[Any])


def slices(whole: Whole, size: int) -> Iterator[Whole]:
    """Pieces of the same type as the whole, each copied only as it is asked for."""
    if 0 < len(whole) <= size:  # by far the most usual, and far cheaper than a generator
        return iter((whole,))
    return (cast("Whole", whole[start : start + size]) for start in range(0, len(whole), size))
