"""What a viewer asks about one file."""

from __future__ import annotations

import os

from ..core import Core
from ..http import Json, Request
from ..http.reply import file_etag
from ..paths import MAX_EDITED, Guard, regular
from ..spaces import Spaces
from ..store import file_stamp
from .kinds import kind_of
from .listing import crumbs
from .table import read_table, read_table_file

WINDOW = 128 * 1024
LONGEST_LINE = 16 * 1024


def info(request: Request, core: Core) -> Json:
    """Takes `path`. Gives `{path, name, kind, size, modified, version, large, writable, crumbs}`, also of a folder."""
    guard = Guard(core)
    path = guard.readable(request.arg("path"))
    core.watch("files", lambda: file_stamp(path), path, every=0.5)
    kind = "folder" if path.is_dir() else kind_of(regular(path))
    stat = path.stat()
    return {
        "path": str(path),
        "name": path.name,
        "kind": kind,
        "size": stat.st_size,
        "modified": stat.st_mtime,
        "version": file_etag(stat).strip('"'),
        "large": stat.st_size > MAX_EDITED,
        "writable": guard.in_space(path) and os.access(path, os.W_OK),
        "crumbs": crumbs(core, path.parent),
    }


def allow(request: Request, core: Core) -> Json:
    """Takes `{path}`: the user's consent to read this one file outside every space. Credentials stay closed."""
    file = regular(Guard(core).harmless(request.field("path", str)))
    core.use(Spaces).allow_file(file)
    core.changed("files")
    return {"path": str(file)}


def window(request: Request, core: Core) -> Json:
    """Takes `path` and `page` (from 0). Gives `{text, pages}`: the lines that begin in that 128 KiB of a large text."""
    file = Guard(core).file(request.arg("path"))
    pages = max(1, -(-file.stat().st_size // WINDOW))
    start = min(request.number("page", 0), pages - 1) * WINDOW
    with open(file, "rb") as opened:

        def next_line(offset: int) -> int:
            if not offset:
                return 0
            opened.seek(offset - 1)
            rest = opened.readline(LONGEST_LINE)
            return offset - 1 + len(rest) if len(rest) < LONGEST_LINE else offset

        first, end = next_line(start), next_line(start + WINDOW)
        opened.seek(first)
        return {"text": opened.read(max(0, end - first)).decode("utf-8-sig", "replace"), "pages": pages}


def table(request: Request, core: Core) -> Json:
    """Takes `path` of a CSV file. Gives `{notes, columns, numeric, rows, more, damaged}` for its first 5,000 rows."""
    with open(Guard(core).file(request.arg("path")), "rb") as opened:
        return read_table_file(opened)


def table_of_text(request: Request, core: Core) -> Json:
    """Takes CSV as raw bytes. Gives the same."""
    return read_table(request.body())
