"""Backups. The complete one holds keys, so it stays on this machine; the download is a copy without them."""

from __future__ import annotations

import copy
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from ..core import Core
from ..errors import NotFound, Upstream
from ..hermes.backup_archive import backup_command, is_incomplete, kind_of
from ..http import Json, Reply, Request, attachment, file_reply
from ..jobs import Job, Jobs
from ..spaces import is_key_name
from .masking import Masker

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

KEPT = 3
BACKUP_SECONDS = 3600
_NAME = re.compile(r"hermes-[0-9-]{17}")
_COPY = "-no-keys.zip"
_FEATURES_WITH_SECRETS = ("access", "remote", "alerts", "bridge", "maintenance")
_UI_DOCUMENTS = ("hermes-ui/attachments/",)


def _folder(core: Core) -> Path:
    """`hermes backup` skips every folder of this name."""
    return core.options.folder / "backups"


def _names(core: Core) -> list[str]:
    found = (path.name[: -len(_COPY)] for path in _folder(core).glob("*" + _COPY))
    return sorted(filter(_NAME.fullmatch, found), reverse=True)


def _write_database(core: Core, target: ZipFile, scratch: Path) -> None:
    """ui.db, with no device token, password hash or push key."""
    core.db.back_up(scratch)
    schema = " ".join(script for name in _FEATURES_WITH_SECRETS for script in core.features[name].migrations)
    with closing(sqlite3.connect(str(scratch), isolation_level=None)) as database:
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if re.search(rf"CREATE TABLE {table}\b", schema):
                database.execute(f"DELETE FROM {table}")
        database.executescript("PRAGMA journal_mode = DELETE; VACUUM")
    target.write(scratch, "hermes-ui/ui.db")


def _copy(core: Core, source: ZipFile, entry: ZipInfo, target: ZipFile) -> None:
    kind = "document" if entry.filename.startswith(_UI_DOCUMENTS) else kind_of(entry.filename)
    if kind == "config":
        # Under another name, so that `hermes import` never replaces working keys with stand-ins.
        masked = core.use(Masker).mask(source.read(entry).decode("utf-8-sig", "replace"))
        target.writestr(entry.filename.replace("config.yaml", "config.masked.yaml"), masked)
    elif kind == "document" and not is_key_name(entry.filename.rpartition("/")[2]):
        with source.open(entry) as reading, target.open(copy.copy(entry), "w", force_zip64=True) as writing:
            shutil.copyfileobj(reading, writing)


def _make(core: Core, job: Job) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile

    profile, folder, name = core.hermes.default, _folder(core), time.strftime("hermes-%Y-%m-%d-%H%M%S", time.gmtime())
    draft = folder / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    draft.mkdir()
    complete, keyless = draft / f"{name}.zip", draft / (name + _COPY)
    try:
        done = job.run(backup_command(profile, complete), profile.install.env, BACKUP_SECONDS)
        if not complete.exists():
            raise Upstream("`hermes backup` made no archive. Its output says why.")
        job.write("\nMaking the copy without keys…\n")
        with ZipFile(complete) as source, ZipFile(keyless, "w", ZIP_DEFLATED) as target:
            for entry in source.infolist():
                if job.cancel.is_set():
                    raise Upstream("The backup was cancelled.")
                _copy(core, source, entry, target)
            _write_database(core, target, draft / "ui.db")
        for path in (complete, keyless):
            path.chmod(0o600)
            path.replace(folder / path.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    core.changed("backups")
    if done.status or is_incomplete(done.output):
        raise Upstream("The backup was kept, but it lacks the files that the output above names.")
    for old in [other for other in _names(core) if other != name][KEPT - 1 :]:  # the clock may have been set back
        for suffix in (_COPY, ".zip"):
            (folder / (old + suffix)).unlink(missing_ok=True)
    core.changed("backups")


def create(request: Request, core: Core) -> Json:
    """Runs `hermes backup` for all agents and gives `{job}`. The newest three backups are kept."""
    core.hermes.install.command()
    return {"job": core.use(Jobs).start("Back up Hermes", lambda job: _make(core, job)).id}


def listing(request: Request, core: Core) -> Json:
    """Gives `{backups: [{name, time, size, path}]}`. `path` is the complete archive on the server."""
    backups = []
    for name in _names(core):
        stat, complete = (_folder(core) / (name + _COPY)).stat(), _folder(core) / f"{name}.zip"
        path = str(complete) if complete.exists() else None
        backups.append({"name": name, "time": stat.st_mtime, "size": stat.st_size, "path": path})
    return {"backups": backups}


def download(request: Request, core: Core) -> Reply:
    """Gives the zip without keys, sign-ins, device tokens or logs."""
    name = request.params["name"]
    if name not in _names(core):
        raise NotFound("There is no such backup. GET /api/backups lists them.")
    return file_reply(
        request, _folder(core) / (name + _COPY), {**attachment(name + _COPY), "Cache-Control": "no-store"}
    )
