"""Choosing a folder for a new space. It shows the names of folders, and never a file."""

from __future__ import annotations

import os
import string
from pathlib import Path

from ..core import Core
from ..errors import Forbidden
from ..http import Json, Request
from .credentials import Credentials
from .store import Spaces

MAX_FOLDERS = 2000
USUAL_FOLDERS = ("Desktop", "Documents", "Downloads")


def places(user_home: Path) -> list[Json]:
    """Where a person would start to look: Home and its usual folders, OneDrive, drives, the root."""
    found = [("Home", user_home), *((name, user_home / name) for name in USUAL_FOLDERS)]
    for pattern in ("OneDrive*", "Library/CloudStorage/OneDrive*"):
        found += [(path.name, path) for path in sorted(user_home.glob(pattern))]
    if os.name == "nt":
        found += [(f"{letter}:", Path(f"{letter}:/")) for letter in string.ascii_uppercase]
    else:
        for pattern in ("mnt/?", "Volumes/*", f"media/{user_home.name}/*", f"run/media/{user_home.name}/*"):
            found += [(path.name, path) for path in sorted(Path("/").glob(pattern))]
        found.append(("Root", Path("/")))
    return [{"name": name, "path": os.path.realpath(path)} for name, path in found if os.path.isdir(path)]


def browse(request: Request, core: Core) -> Json:
    """Takes `path` (default: Home). Gives `{path, parent, folders, more, places}`, for choosing a new space."""
    folder = core.use(Spaces).resolve(request.query.get("path") or "~")
    credentials = Credentials(core, [])
    if credentials.cover(folder):
        raise Forbidden(f"{folder} may hold credentials, so it stays closed.", "credentials")
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if not entry.name.startswith(".") and os.path.isdir(entry)]
    names = sorted((name for name in names if not credentials.name_covered(folder / name)), key=str.casefold)
    return {
        "path": str(folder),
        "parent": None if folder.parent == folder else str(folder.parent),
        "folders": [{"name": name, "path": str(folder / name)} for name in names[:MAX_FOLDERS]],
        "more": len(names) > MAX_FOLDERS,
        "places": places(core.options.user_home),
    }
