"""The records in Hermes's log files. The UI writes its own log in the same format."""

from __future__ import annotations

import re

LEVELS = ("debug", "info", "warning", "error")
TIME_LENGTH = len("2027-01-03 01:37:34,119")

RECORD_START = r"\n(?=\d{4}-\d\d-\d\d[ T]\d\d:)"
_PROBE = re.compile(
    r'\S+ \S+ INFO aiohttp\.access: [^"]*"GET '
    r"(?:/p/-/health |(?:/p/[\w-]+)?/(?:health\S*|v1/models|v1/capabilities) \S+ 200 )"
)
_LEVEL_BY_WORD = {" DEBU": "debug", " WARN": "warning", " ERRO": "error", " CRIT": "error"}


def split_records(text: str) -> list[str]:
    """A record is a line that starts with a time, and the lines that follow it, such as a traceback."""
    return re.split(RECORD_START, text) if text else []


def level_of(record: str) -> str:
    return _LEVEL_BY_WORD.get(record[TIME_LENGTH : TIME_LENGTH + 5], "info")


def is_probe(record: str) -> bool:
    """Whether it only notes that the gateway answered a question about its state, as the UI asks every few seconds."""
    return bool(_PROBE.match(record))
