"""Spares a test's Hermes the collector's passes over the 2,300 modules that it imports: a seventh of a start."""

import atexit
import gc

gc.set_threshold(1_000_000)
atexit.register(gc.freeze)
