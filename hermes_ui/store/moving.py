"""The one way to move a file or folder, and to remove one for good."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import threading
from pathlib import Path

from ..errors import Conflict
from .files import draft_in

_moving = threading.Lock()


def relocate(source: Path, target: Path) -> None:
    """Rename to a free name. To another disk it is a copy, and the source goes only once that is whole."""
    try:
        with _moving:
            if os.path.lexists(target) and not _respelled(source, target):
                raise taken(target)
            os.rename(source, target)
        return
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    draft = draft_in(target.parent)
    try:
        if _is_folder(source):
            shutil.copytree(source, draft, symlinks=True)
        else:
            shutil.copy2(source, draft, follow_symlinks=False)
        relocate(draft, target)
    except (shutil.Error, shutil.SpecialFileError) as error:
        raise Conflict(f"Part of {source.name} cannot be copied to the other disk, so nothing was changed.") from error
    finally:
        erase(draft)
    erase(source)


def erase(entry: Path) -> None:
    """Remove whatever is there, also read-only folders such as those of a module cache. A link is never followed."""
    if not _is_folder(entry):
        entry.unlink(missing_ok=True)
        return
    waiting = [entry]
    while waiting:
        folder = waiting.pop()
        if folder.stat().st_mode & stat.S_IRWXU != stat.S_IRWXU:
            folder.chmod(stat.S_IRWXU)
        with os.scandir(folder) as children:
            waiting += [Path(child) for child in children if child.is_dir(follow_symlinks=False)]
    shutil.rmtree(entry)


def taken(path: Path) -> Conflict:
    return Conflict(f"{path.parent.name or path.parent} already has {path.name}. Choose another name.", "exists")


def _is_folder(entry: Path) -> bool:
    return entry.is_dir() and not entry.is_symlink()


def _respelled(source: Path, target: Path) -> bool:
    """Whether the target only seems to exist, because this disk ignores the case of names."""
    return os.path.samestat(source.lstat(), target.lstat()) and target.name not in os.listdir(target.parent)
