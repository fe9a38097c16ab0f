"""The wall clock can be set forwards or back at any moment.

A duration inside one process is measured with `time.monotonic`. These are for times that are stored.
"""

from __future__ import annotations

import time

_OFFSET = time.time() - time.monotonic()


def within(moment: float, seconds: float) -> bool:
    """Whether a moment is this recent. One far ahead is not, or setting the clock back would prolong what it began."""
    return abs(time.time() - moment) < seconds


def readings() -> tuple[float, float]:
    """The wall clock, and what it would show had it not jumped since the start. Either may be the true time."""
    return time.time(), _OFFSET + time.monotonic()
