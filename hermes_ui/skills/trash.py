"""Deleted skills and files. The trash is outside skills/, where Hermes would still find them."""

from __future__ import annotations

import json
import os
import re
import time
from pathlib import Path

from ..core import Core
from ..errors import Conflict, NotFound
from ..hermes import Profile
from ..http import Json
from ..store import erase, read_record, relocate, write_atomic


class Trash:
    """Each entry is a folder with the `item` and a `note.json` that says where it came from."""

    def __init__(self, core: Core, profile: Profile) -> None:
        self._folder = _folder_of(core, profile.name)

    def put(self, path: Path, name: str, description: str) -> str:
        """Gives the entry's id. Of a link, only the link moves."""
        entry = self._folder / os.urandom(8).hex()
        note = {"name": name, "description": description, "path": str(path), "deleted": time.time()}
        write_atomic(entry / "note.json", json.dumps(note).encode())
        relocate(path, entry / "item")
        return entry.name

    def entries(self) -> list[Json]:
        notes = {note.parent: read_record(note) for note in self._folder.glob("*/note.json")}
        found = [{**note, "id": entry.name} for entry, note in notes.items() if note and _holds(entry)]
        return sorted(found, key=lambda entry: entry["deleted"], reverse=True)

    def restore(self, entry_id: str) -> None:
        entry = self._entry(entry_id)
        path = Path(read_record(entry / "note.json")["path"])
        if os.path.lexists(path):
            raise Conflict(f"Something new is at {path}. Delete that first; this stays in the trash.", "exists")
        path.parent.mkdir(parents=True, exist_ok=True)
        relocate(entry / "item", path)
        erase(entry)

    def purge(self, entry_id: str) -> None:
        erase(self._entry(entry_id))

    def _entry(self, entry_id: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{16}", entry_id) or not _holds(self._folder / entry_id):
            raise NotFound("That is no longer in the trash.")
        return self._folder / entry_id


def forget_agent(core: Core, agent: str) -> None:
    erase(_folder_of(core, agent))


def _folder_of(core: Core, agent: str) -> Path:
    return core.options.folder / "skill-trash" / agent


def _holds(entry: Path) -> bool:
    return os.path.lexists(entry / "item")
