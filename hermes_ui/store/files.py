"""The one way to write a file, to tell that one has changed, and to read one that may be damaged."""

from __future__ import annotations

import json
import os
import stat
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, Iterable

DRAFT = ".hermes-ui-"
_replacing = threading.Lock()


def exists(path: Path) -> bool:
    """Raises if there is no telling. From Python 3.14, `Path.exists` takes what is out of reach for absent."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return False
    return True


def file_stamp(*paths: Path) -> tuple[tuple[int, int, int] | None, ...]:
    """A value that changes when any of the files is written, replaced, created or removed."""
    stamps: list[tuple[int, int, int] | None] = []
    for path in paths:
        try:
            found = path.stat()
            stamps.append((found.st_ino, found.st_mtime_ns, found.st_size))
        except OSError:
            stamps.append(None)
    return tuple(stamps)


def read_record(path: Path) -> dict[str, Any]:
    """The JSON object in a file of notes. One that is missing or damaged has none."""
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(record := json.loads(path.read_bytes()), dict):
            return record
    return {}


def read_end(path: Path, size: int) -> bytes:
    """The last bytes of a log. One that cannot be read has none."""
    with suppress(OSError), open(path, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - size))
        return file.read()
    return b""


def draft_in(folder: Path) -> Path:
    """A name for something that is not whole yet."""
    return folder / f"{DRAFT}{os.urandom(6).hex()}.tmp"


def write_atomic(
    path: Path,
    data: bytes | Iterable[bytes],
    private: bool = False,
    check: Callable[[], None] | None = None,
) -> None:
    """Replace a file whole or not at all, through any symlink, keeping its mode and owner.

    `private` makes a new file readable by its owner alone. `check` runs at the last moment, and raises to refuse a
    stale save.
    """
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_in(target.parent)
    old = target.stat() if target.exists() else None
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(draft, flags, 0o600 if private or old else 0o666), "wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if old:
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        with _replacing:
            if check:
                check()
            os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename in (draft, str(draft)):
            error.filename = str(target.parent)  # the user knows no draft, and it is the folder that refused it
        raise
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
