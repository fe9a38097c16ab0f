"""Finds a reply's promise to come back to something. Hermes cannot keep one: it speaks only when spoken to."""

from __future__ import annotations

import re

LOOKED_AT = 2000
"""Characters at a reply's end."""
_LATER = (
    r"(?:later|soon|shortly|tomorrow|tonight|periodically|when|once|after|as soon as|in (?:a|an|about|around|\d))\b"
)
_PROMISE = re.compile(
    rf"(?:^|\b(?:please|then|so|can) |[,;—] ?)check back\b.{{0,40}}?\b{_LATER}"
    r"|\b(?:I|we)(?:['’]ll| will) (?:\w+ly )?(?:check back|circle back|get back to you|keep you (?:posted|updated))"
    rf"|\b(?:I|we)(?:['’]ll| will) (?:follow up|report back|let you know|notify you|check (?:again|on))\b"
    rf".{{0,60}}?\b{_LATER}",
    re.IGNORECASE,
)
# Each kind starts with its mark, so that the search skips from one mark to the next.
_QUOTED = re.compile(r'```.*?(?:```|\Z)|`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|>(?<![^\n]>)[^\n]*', re.DOTALL)
_IN_EVERY_PROMISE = ("ll ", "back")
"""Far quicker to look for."""


def follow_up(text: str) -> str | None:
    """The sentence that makes the promise."""
    for sentence in re.split(r"(?<=[.!?])\s+|\n", _QUOTED.sub("…", text)[-LOOKED_AT:]):
        plain = sentence.replace("*", "").strip(" -")
        likely = any(word in plain.lower() for word in _IN_EVERY_PROMISE)
        if likely and _PROMISE.search(plain) and not plain.endswith("?"):
            return plain
    return None
