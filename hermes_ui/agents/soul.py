"""An agent's SOUL.md: its persona, and the name and role that the page and the team brief take from it."""

from __future__ import annotations

import re

from ..errors import Conflict, Stale
from ..hermes import Profile
from ..paths import digest
from ..store import write_atomic

MAX_BYTES = 200_000
_ROLE = re.compile(r"^[ \t>*_-]*role[*_]*:[*_ \t]*(\S.*)", re.IGNORECASE)


def raw(profile: Profile) -> bytes:
    try:
        return (profile.home / "SOUL.md").read_bytes()
    except FileNotFoundError:
        return b""


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise Conflict("SOUL.md is not UTF-8 text. Save it as UTF-8, then open it again.") from error


def save(profile: Profile, text: str, expected: str | None = None) -> str:
    """Keeps the file's line ends and byte order mark. Gives the new version."""
    before = raw(profile)

    def unchanged() -> None:
        if expected is not None and digest(raw(profile)) != expected:
            raise Stale("SOUL.md was changed by something else since it was opened. Copy your text, and open it again.")

    text = text.replace("\r\n", "\n").replace("\n", "\r\n" if b"\r\n" in before else "\n")
    data = text.encode("utf-8-sig" if before.startswith(b"\xef\xbb\xbf") else "utf-8")
    write_atomic(profile.home / "SOUL.md", data, check=unchanged)
    return digest(data)


def role_of(profile: Profile) -> str:
    """Its `Role:` line, or else its first sentence."""
    text = re.sub(r"<!--.*?(-->|\Z)", "", raw(profile)[:8000].decode("utf-8-sig", "replace"), flags=re.DOTALL)
    named = next(filter(None, map(_ROLE.match, text.splitlines())), None)
    prose = (line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith(("#", "---")))
    return (named[1].strip("*_ \t") if named else re.split(r"(?<=[.!?])\s", next(prose, ""))[0])[:160]
