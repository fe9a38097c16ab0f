"""The wall clock can be set forwards or back at any moment.

A duration inside one process is measured with `time.monotonic`. This is for times that are stored.
"""

from __future__ import annotations

import time


def within(moment: float, seconds: float) -> bool:
    """Whether a moment is this recent. One far ahead is not, or setting the clock back would prolong what it began."""
    return abs(time.time() - moment) < seconds
