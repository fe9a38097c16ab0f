"""The hook that lets one gateway serve several agents soundly. scripts/start_hook.py says how."""

from __future__ import annotations

from pathlib import Path

from ..store import read_record, write_atomic

_FOLDER = "hooks/hermes-ui"
_MANIFEST = b"name: hermes-ui\ndescription: Lets one gateway serve several profiles\nevents: ['gateway:startup']\n"


def install(home: Path) -> None:
    """It runs from the gateway's next start."""
    handler = (Path(__file__).parent / "scripts/start_hook.py").read_bytes()
    for name, data in (("handler.py", handler), ("HOOK.yaml", _MANIFEST)):
        file = home / _FOLDER / name
        if not file.exists() or file.read_bytes() != data:
            write_atomic(file, data)


def has_run(home: Path) -> bool:
    """Whether it has, in the gateway that runs now."""
    mark = home / _FOLDER / "pid"
    return mark.exists() and mark.read_text("ascii") == str(read_record(home / "gateway.pid").get("pid"))
