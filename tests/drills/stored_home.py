"""A home as a release left it, kept as text in `stored/<format>/`, and a server on a copy of it.

`ui.sql` is all of ui.db, `state.sql` the rows of Hermes's that it points to, and `home.json` has the other files, the
throwaway secrets, and what that release answered on opening the copy. `ROOT` stands for the user's home folder.
"""

import json
import sqlite3
import time
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hermes_ui.demo.state import create_state
from tests.drills.world import Clock
from tests.support.machine import installed

STORED = Path(__file__).with_name("stored")
ROOT = "/stored"


@lru_cache(maxsize=None)
def blank_state():
    """The bytes of a state.db that Hermes 0.22 has just made."""
    with TemporaryDirectory() as folder:
        create_state(installed("hermes-0.22", "hermes"), {"HOME": folder, "HERMES_HOME": f"{folder}/home"})
        return Path(folder, "home/state.db").read_bytes()


def unpack(folder, hermes):
    """Fill the home of a Hermes that has never run. Gives home.json, and a clock that shows the time of the record."""

    def read(name):
        return (folder / name).read_text("utf-8").replace(ROOT, str(hermes.root))

    kept = json.loads(read("home.json"))
    for name, text in kept["files"].items():
        (hermes.root / name).parent.mkdir(parents=True, exist_ok=True)
        (hermes.root / name).write_text(text, "utf-8")
    (hermes.home / "state.db").write_bytes(blank_state())
    for database, script in (("state.db", "state.sql"), ("hermes-ui/ui.db", "ui.sql")):
        with closing(sqlite3.connect(hermes.home / database)) as db:
            db.executescript(read(script))
    clock = Clock(hermes.root, DRILL_SEALED="1")
    clock.jump(kept["time"] - time.time())
    return kept, clock


def tables(home):
    """Every row of ui.db, by table."""
    with closing(sqlite3.connect(home / "hermes-ui/ui.db")) as db:
        db.row_factory = sqlite3.Row
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: [dict(row) for row in db.execute(f"SELECT * FROM {name}")] for name in names}


def like(found, kept):
    """`found` without the keys that `kept` lacks, since a later version may say more."""
    if isinstance(found, dict) and isinstance(kept, dict):
        return {key: like(found[key], kept[key]) for key in kept if key in found}
    if isinstance(found, list) and isinstance(kept, list) and len(found) == len(kept):
        return list(map(like, found, kept))
    return found


def check_answers(server, leaving_out=()):
    """The chat that was running is left out of the list, since its turn soon gives up on the gateway."""
    running = server.kept["secrets"]["running"]
    for path, kept in server.kept["answers"].items():
        if not path.startswith(leaving_out):
            found, kept = server.get(path), dict(kept)
            for answer in (found, kept) if "sessions" in kept else ():
                answer["sessions"] = [chat for chat in answer["sessions"] if chat["id"] != running]
            assert like(found, kept) == kept, path
