"""Waiting for a condition, in place of sleeping."""

import inspect
import time

TIMEOUT = 60


def wait_for(condition, timeout=TIMEOUT):
    """Call `condition` until it gives something true, and return that."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        if waited > timeout:
            what = inspect.getsource(condition).strip() if inspect.isfunction(condition) else condition
            raise AssertionError(f"Still {value!r} after {timeout} s: {what}")
        time.sleep(min(0.02 + waited / 10, 0.3))  # asking takes CPU from what is being waited for
    return value
