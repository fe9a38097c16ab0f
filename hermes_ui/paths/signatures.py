"""What a file is, by its first bytes."""

from __future__ import annotations

import re
from typing import Mapping

HEAD = 64
"""The bytes that decide."""

PICTURES = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}
"""What every browser shows and every vision model takes."""


def type_by_signature(head: bytes, signatures: Mapping[str, bytes]) -> str | None:
    """The first type whose pattern the bytes start with."""
    return next((kind for kind, pattern in signatures.items() if re.match(pattern, head, re.DOTALL)), None)
