"""What the model gets of an attached file."""

from __future__ import annotations

from pathlib import Path

from ..http.reply import content_type_of
from ..paths import HEAD, PICTURES, type_by_signature
from ..text import fenced
from .rtf import rtf_text

MAX_RTF = 16 * 1024 * 1024

_SIGNATURES = {
    **PICTURES,
    "image/heic": rb"....ftyphei[cx]",
    "application/pdf": rb"%PDF-",
    "application/rtf": rb"\{\\rtf",
}


def type_of(file: Path) -> str:
    """By its first bytes where they decide how it is sent, since a provider refuses an image of another type."""
    with open(file, "rb") as opened:
        head = opened.read(HEAD)
    named = content_type_of(file.name).partition(";")[0]
    otherwise = "application/octet-stream" if named in _SIGNATURES else named
    return type_by_signature(head, _SIGNATURES) or otherwise


def describe(file: Path, kind: str, extract: Path, room: int) -> str:
    """A line that names the file, and up to `room` characters of its text. `extract` may hold the text of a PDF."""
    label = f"[Attached file: {file} ({kind}, {file.stat().st_size} bytes)"
    if kind in PICTURES:
        return f"{label}. If you cannot see this image, call vision_analyze with its path.]"
    source = extract if kind == "application/pdf" else file
    text = _rtf(file, room) if kind == "application/rtf" else _utf8(source, room)
    if text is None or (source == extract and not text):
        return f"{label}. Its content is not shown here: use a tool to read it.]"
    if len(text) > room:
        text = text[:room].rpartition("\n")[0] or text[:room]
        label += f". Only its first {len(text)} characters follow: read the rest from {source}"
    return f"{label}]\n" + fenced(text.rstrip("\n"))


def _rtf(file: Path, room: int) -> str | None:
    return rtf_text(file.read_bytes(), room) if file.stat().st_size <= MAX_RTF else None


def _utf8(file: Path, room: int) -> str | None:
    try:
        with open(file, encoding="utf-8-sig") as opened:
            text = opened.read(room + 1)
    except (UnicodeDecodeError, FileNotFoundError):
        return None
    return None if "\0" in text else text
