"""The names in a folder, in order: folders first, and as a person counts, 2 before 10."""

from __future__ import annotations

import os
import re
import time
from itertools import repeat
from pathlib import Path

from ..core import Core
from ..store import DRAFT

MANY = 2000
SETTLED_SECONDS = 3
"""Some file systems keep times to two seconds, so a change this soon after another may leave the folder's as it is."""
KEPT_SECONDS = 30
"""For a mount that keeps no times of folders at all."""
_NUMBER = re.compile(r"([0-9]+)")


def children(folder: str | Path) -> list[os.DirEntry[str]]:
    """Without git's own folder, and the drafts of saves and uploads that are under way."""
    with os.scandir(folder) as entries:
        return [entry for entry in entries if entry.name != ".git" and not entry.name.startswith(DRAFT)]


class Names:
    """The order of the last large folder is kept, or each of its pages would cost as much as all of them."""

    def __init__(self, core: Core) -> None:
        self._kept: tuple[object, float, str] = (None, 0, "")

    def span(self, folder: Path, start: int, end: int) -> tuple[list[str], int]:
        """These of its names, and how many it has."""
        stat, (kept, until, joined) = folder.stat(), self._kept
        stamp = (folder, stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns)
        if stamp == kept and time.monotonic() < until:
            return joined.split("/", end)[start:end], joined.count("/") + 1
        settled = time.time() - max(stat.st_mtime, stat.st_ctime) > SETTLED_SECONDS
        entries = children(folder)
        names = _ordered(entries)
        # A link's place depends on its target, which can change while the folder does not.
        if settled and len(names) > MANY and not any(entry.is_symlink() for entry in entries):
            self._kept = (stamp, time.monotonic() + KEPT_SECONDS, "/".join(names))
        return names[start:end], len(names)


def _ordered(entries: list[os.DirEntry[str]]) -> list[str]:
    marked = [
        ("a" if (os.path.isdir(one) if one.is_symlink() else one.is_dir()) else "b") + one.name for one in entries
    ]
    # Every number is padded to 12 digits, in one pass over all names, which is faster than a call for each.
    pieces = _NUMBER.split("/".join(marked).casefold())
    pieces[1::2] = map(str.zfill, pieces[1::2], repeat(12))
    return [line.partition("\0")[2][1:] for line in sorted(map("\0".join, zip("".join(pieces).split("/"), marked)))]
