"""What is in a folder, and finding a file by its name."""

from __future__ import annotations

import os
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
from ..store import file_stamp
from .kinds import kind_by_name
from .ordering import Names, children

PAGE = 1000
MAX_PAGE = 100_000
SEARCH_SECONDS = 1.5
_UNSEARCHED = frozenset(("node_modules", "__pycache__", "site-packages", "venv"))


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
    (names, total), base = core.use(Names).span(folder, start, end), os.path.join(folder, "")
    return {
        "path": str(folder),
        "crumbs": crumbs(core, folder),
        "entries": [_shown(base + name, guard) for name in names],
        "total": total,
        "next": str(end) if end < total else None,
    }


def _folded(text: str) -> str:
    """macOS stores é as two characters, and a keyboard types one."""
    return unicodedata.normalize("NFC", text).casefold()


def _walk(top: Path, guard: Guard) -> Iterator[list[str]]:
    """Each folder's paths, shallow ones first. It enters no link, hidden folder, installed package or closed place."""
    waiting = deque([str(top)])
    while waiting:
        with suppress(OSError):
            entries = children(waiting.popleft())
            yield [entry.path for entry in entries]
            for entry in entries:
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
    for paths in _walk(folder, guard):
        found = list(zip(_folded("\0".join([path[cut:] for path in paths])).split("\0"), paths))
        for word in words:
            found = [pair for pair in found if word in pair[0]]
        for relative, path in found:
            name = relative.rpartition(os.sep)[2]
            hits.append(((not name.startswith(last), last not in name, relative.count(os.sep), relative), path))
        if time.monotonic() > deadline or (not words and len(hits) > PAGE):
            unfinished = True
            break
    hits.sort()
    shown = [{**_shown(path, guard), "relative": path[cut:]} for _, path in hits[:limit]]
    return {"entries": [entry for entry in shown if "closed" not in entry], "more": unfinished or len(hits) > limit}
