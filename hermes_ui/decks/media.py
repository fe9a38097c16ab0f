"""A card's picture, film or sound: an https address, or a copy of a local file that may be shown."""

from __future__ import annotations

import os
import re
import stat
from pathlib import Path
from typing import Any, BinaryIO, Iterator, Sequence
from urllib.parse import urlsplit

from ..core import Core
from ..errors import Forbidden, Invalid, TooLarge
from ..http.body import BLOCK
from ..paths import HEAD, PICTURES, Guard, regular, type_by_signature
from ..spaces import Spaces, inside
from ..store import write_atomic
from .store import Card

FOLDERS = "deck_folders"
MAX_BYTES = 10**9
KINDS = ("image", "video", "audio")

_SIGNATURES = {
    **PICTURES,
    "image/avif": rb"....ftypavi[fs]",
    "audio/mp4": rb"....ftypM4[AB] ",
    "video/mp4": rb"....ftyp(iso[m2-9]|mp4[12]|avc1|M4V |qt  |dash|MSNV|XAVC)",
    "video/webm": rb"\x1a\x45\xdf\xa3",
    "audio/wav": rb"RIFF....WAVE",
    "audio/ogg": rb"OggS\x00",
    "audio/flac": rb"fLaC",
    "audio/mpeg": rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
_ALLOWED = "PNG, JPEG, GIF, WebP, AVIF, MP4, MOV, WebM, MP3, M4A, WAV, Ogg or FLAC"
_ENDINGS = {"video": (".mp4", ".m4v", ".mov", ".webm"), "audio": (".mp3", ".m4a", ".wav", ".ogg", ".opus", ".flac")}
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


def parse_folders(values: Sequence[Any]) -> list[str]:
    if not all(isinstance(value, str) and "\0" not in value and _is_full(Path(value)) for value in values):
        raise ValueError("each folder must be a full path, which starts with / or ~/.")
    return list(dict.fromkeys(values))


def _is_full(path: Path) -> bool:
    return path.is_absolute() or path.parts[:1] == ("~",)


def folder_of(core: Core, deck_id: str) -> Path:
    return core.options.folder / "media" / "decks" / deck_id


class Intake:
    """Takes in the media of one deck. `check` every card before `copy`, so that a refusal is quick."""

    def __init__(self, core: Core, workspace: str | None) -> None:
        spaces = core.use(Spaces)
        self._guard = Guard(core)
        self._workspace = Path(workspace or spaces.default().path)
        temporary = [core.options.env.get(name, "") for name in ("TMPDIR", "TEMP")] + ["/tmp"]
        named = [folder for folder in [*temporary, *core.settings.get(FOLDERS)] if _is_full(Path(folder))]
        self._folders = [*self._guard.roots, *self._guard.media, *map(spaces.resolve, named)]
        self._local: list[tuple[Card, Path]] = []
        self._announced = self._copied = 0

    def check(self, card: Card, source: str, kind: str | None) -> None:
        """Complete a card with its media, or refuse it."""
        source = re.sub(r"^MEDIA:\s*", "", source)
        if _ADDRESS.match(source):
            card.source, card.kind = source, _remote_kind(source, kind)
            return
        real = self._allowed(Path(source) if _is_full(Path(source)) else self._workspace / source)
        with _opened(regular(real)) as file:
            card.type = _type_of(file, real)
            self._announced = _within_limit(self._announced + os.fstat(file.fileno()).st_size)
        card.source, card.kind = str(real), card.type.partition("/")[0]
        if card.kind == "video" and (kind == "audio" or real.suffix.lower() == ".m4a"):
            card.kind = "audio"  # the container does not tell
        self._local.append((card, real))

    def copy(self, folder: Path) -> None:
        for card, real in self._local:
            with _opened(self._allowed(real)) as file:
                card.type = _type_of(file, real)
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomic(folder / str(card.number), self._blocks(file), private=True)

    def _blocks(self, file: BinaryIO) -> Iterator[bytes]:
        while block := file.read(BLOCK):
            self._copied = _within_limit(self._copied + len(block))  # it may have grown since it was checked
            yield block

    def _allowed(self, path: Path) -> Path:
        way_out = f"Put the file in {self._workspace} and publish again."
        try:
            real = self._guard.harmless(path)
        except Forbidden as error:
            raise Forbidden(f"{path} is in a place that may hold credentials. {way_out}") from error
        if not any(inside(real, folder) for folder in self._folders):
            raise Forbidden(
                f"{path} leads outside the folders that decks may use. {way_out} "
                "The user can allow more folders in Settings > Decks."
            )
        return real


def _opened(real: Path) -> BinaryIO:
    """Never a link or a pipe that has taken the checked file's place."""
    guarded = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    file = open(real, "rb", opener=lambda path, flags: os.open(path, flags | guarded))  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise Invalid(f"{real} is not a regular file.")
    return file


def _type_of(file: BinaryIO, real: Path) -> str:
    found = type_by_signature(file.read(HEAD), _SIGNATURES)
    file.seek(0)
    if not found:
        raise Invalid(f"By its first bytes, {real} is not {_ALLOWED}. Convert it to one of those.")
    return found


def _within_limit(size: int) -> int:
    if size > MAX_BYTES:
        raise TooLarge("A deck holds at most 1 GB of media. Use smaller files, or publish several decks.")
    return size


def _remote_kind(address: str, kind: str | None) -> str:
    if not re.fullmatch(r"https://[^\s/\\?#@]+([/?#]\S*)?", address, re.IGNORECASE):
        raise Invalid("Remote media needs an https address with no spaces or password. Or give a local file's path.")
    try:
        path = urlsplit(address).path.lower()
    except ValueError as error:
        raise Invalid(f"Its address cannot be read: {error}.") from error
    return kind or next((name for name, endings in _ENDINGS.items() if path.endswith(endings)), "image")
