"""A home as a release left it, kept as text in `stored/<format>/`, and a server on a copy of it.

`ui.sql` is all of ui.db, `state.sql` the rows of Hermes's that it points to, and `home.json` has the other files, the
throwaway secrets, and what that release answered on opening the copy. `ROOT` stands for the user's home folder.
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from hermes_ui.demo.state import create_state
from tests.drills.world import Clock

STORED = Path(__file__).with_name("stored")
ROOT = "/stored"
_empty_state = bytearray()


def unpack(folder, hermes):
    """Fill the home of a Hermes that has never run. Gives home.json, and a clock that shows the time of the record."""

    def read(name):
        return (folder / name).read_text("utf-8").replace(ROOT, str(hermes.root))

    kept = json.loads(read("home.json"))
    for name, text in kept["files"].items():
        (hermes.root / name).parent.mkdir(parents=True, exist_ok=True)
        (hermes.root / name).write_text(text, "utf-8")
    if not _empty_state:
        create_state(hermes.cli, hermes.env)
        _empty_state.extend((hermes.home / "state.db").read_bytes())
    (hermes.home / "state.db").write_bytes(_empty_state)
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
    for path, kept in server.kept["answers"].items():
        if not path.startswith(leaving_out):
            assert like(server.get(path), kept) == kept, path
