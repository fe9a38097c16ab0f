"""What is in a folder, and finding a file by its name."""

from __future__ import annotations

import os
import re
import stat
import time
import unicodedata
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Iterator

from ..core import Core
from ..errors import Forbidden
from ..http import Json, Request
from ..paths import Guard
from ..spaces import Spaces
from ..store import DRAFT, file_stamp
from .kinds import kind_by_name

PAGE = 1000
MAX_PAGE = 100_000
SEARCH_SECONDS = 1.5
_UNSEARCHED = frozenset(("node_modules", "__pycache__", "site-packages", "venv"))
_NUMBER_START = re.compile(r"(?<![0-9])(?=[0-9])")
_EXCESS_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9]{12})")


def _children(folder: str | Path) -> Iterator[os.DirEntry[str]]:
    """Without git's own folder, and the drafts of saves and uploads that are under way."""
    with os.scandir(folder) as entries:
        yield from (entry for entry in entries if entry.name != ".git" and not entry.name.startswith(DRAFT))


def _ordered(folder: Path) -> list[str]:
    """The names in a folder: folders first, and as a person counts, 2 before 10."""
    marked = sorted(
        ("a" if (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()) else "b") + entry.name
        for entry in _children(folder)
    )
    # Every number is padded to 12 digits, in one pass over all names, which is faster than a call for each.
    keys = _EXCESS_ZEROS.sub("", _NUMBER_START.sub("0" * 11, "\0".join(marked).casefold())).split("\0")
    return [marked[index][1:] for index in sorted(range(len(marked)), key=keys.__getitem__)]


def _shown(path: str, guard: Guard) -> Json:
    """A closed entry shows its name and the reason, and nothing about its target."""
    name = os.path.basename(path)
    shown: Json = {"name": name, "path": path, "kind": kind_by_name(name) or "file"}
    with suppress(OSError):  # a broken link, or a file that has just gone
        found = os.lstat(path)
        if stat.S_ISLNK(found.st_mode):
            shown["link"] = True
            try:
                found = guard.writable(path).stat()
            except Forbidden as refusal:
                return {**shown, "closed": refusal.code}
        elif guard.credentials.name_covered(path) or guard.credentials.is_key(found):
            return {**shown, "closed": "credentials"}
        shown["modified"] = found.st_mtime
        shown.update({"kind": "folder"} if stat.S_ISDIR(found.st_mode) else {"size": found.st_size})
    return shown


def crumbs(core: Core, folder: Path) -> list[Json]:
    """The way from its space down to a folder; empty outside every space."""
    space = core.use(Spaces).holding(folder)
    if not space:
        return []
    below = [folder, *folder.parents][: len(folder.parts) - len(space.path.parts)]
    steps = [(space.name, space.path), *((step.name, step) for step in reversed(below))]
    return [{"name": name, "path": str(path)} for name, path in steps]


def requested_folder(request: Request, core: Core, guard: Guard) -> Path:
    return guard.folder(request.query.get("path") or core.use(Spaces).default().path)


def index(request: Request, core: Core) -> Json:
    """Takes `path` (default: the first space), `limit` (1,000) and `cursor`. Gives `{path, crumbs, total, next,
    entries: [{name, path, kind, size?, modified?, link?, closed?}]}`, folders first."""
    guard = Guard(core)
    folder = requested_folder(request, core, guard)
    start = request.number("cursor", 0)
    end = start + request.number("limit", PAGE, 1, MAX_PAGE)
    core.watch("files", lambda: file_stamp(folder), folder)
    names, base = _ordered(folder), os.path.join(folder, "")
    return {
        "path": str(folder),
        "crumbs": crumbs(core, folder),
        "entries": [_shown(base + name, guard) for name in names[start:end]],
        "total": len(names),
        "next": str(end) if end < len(names) else None,
    }


def _folded(text: str) -> str:
    """macOS stores é as two characters, and a keyboard types one."""
    return unicodedata.normalize("NFC", text).casefold()


def _walk(top: Path, guard: Guard) -> Iterator[os.DirEntry[str]]:
    """Shallow entries first. It does not enter links, hidden folders, installed packages or closed places."""
    waiting = deque([str(top)])
    while waiting:
        with suppress(OSError):
            for entry in _children(waiting.popleft()):
                yield entry
                wanted = entry.is_dir(follow_symlinks=False) and entry.name not in _UNSEARCHED
                if wanted and not entry.name.startswith(".") and not guard.credentials.name_covered(entry.path):
                    waiting.append(entry.path)


def find(request: Request, core: Core) -> Json:
    """Takes `q`, `path` and `limit` (100). Gives `{entries, more}`: those under `path` whose relative path has every
    word of `q`, best first, each with `relative`."""
    guard = Guard(core)
    folder = requested_folder(request, core, guard)
    limit, words = request.number("limit", 100, 1, PAGE), _folded(request.query.get("q", "")[:200]).split()
    last = words[-1].rpartition("/")[2] if words else ""
    cut, deadline = len(os.path.join(folder, "")), time.monotonic() + SEARCH_SECONDS
    hits, unfinished = [], False
    for entry in _walk(folder, guard):
        relative = _folded(entry.path[cut:])
        if all(word in relative for word in words):
            name = _folded(entry.name)
            hits.append(((not name.startswith(last), last not in name, relative.count(os.sep), relative), entry.path))
        if time.monotonic() > deadline or (not words and len(hits) > PAGE):
            unfinished = True
            break
    hits.sort()
    shown = [{**_shown(path, guard), "relative": path[cut:]} for _, path in hits[:limit]]
    return {"entries": [entry for entry in shown if "closed" not in entry], "more": unfinished or len(hits) > limit}
