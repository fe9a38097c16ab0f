"""A path is judged by where it really leads: inside a space, and not to a credential."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path

from ..core import Core
from ..errors import Forbidden, Invalid, NotFound
from ..hermes.private_files import media_folders
from ..spaces import Credentials, Spaces, absolute, inside
from ..store import exists


class Guard:
    """Make one for each request. Each check gives the resolved path: use that, and never the one passed in.

    A refusal is a `Forbidden` whose code is `outside` or `credentials`.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._spaces = core.use(Spaces)
        self.roots = [space.path for space in self._spaces.all()]
        self.credentials = Credentials(core, self.roots)

    def readable(self, path: str | Path) -> Path:
        """In a space, in one of Hermes's media caches, or a file that the user allowed. It need not exist."""
        real = self.harmless(path)
        if self.in_space(real) or any(inside(real, folder) for folder in self.media):
            return real
        if str(real) in self._spaces.allowed_files() and not real.is_dir():
            return real
        raise _outside(path)

    def file(self, path: str | Path) -> Path:
        """A readable regular file that exists."""
        return regular(self.readable(path))

    def writable(self, path: str | Path) -> Path:
        """In a space. It need not exist."""
        real = self.harmless(path)
        if not self.in_space(real):
            raise _outside(path)
        return real

    def folder(self, path: str | Path) -> Path:
        """A folder in a space that exists."""
        real = self.writable(path)
        if not exists(real):
            raise NotFound(f"There is no folder {real}. It may have been moved or deleted.")
        if not real.is_dir():
            raise Invalid(f"{real} is not a folder.")
        return real

    def movable(self, path: str | Path) -> Path:
        """An entry to rename or delete, or the name to give one. A link stands for itself, not for its target."""
        given = absolute(path, self._core.options.user_home)
        if given.name in ("", ".."):
            raise Invalid(f"{given} does not end in a name.")
        entry = Path(os.path.realpath(given.parent)) / given.name
        if any(inside(root, entry) for root in self.roots):
            raise Forbidden(f"{entry} is or holds a space. Remove that on the Spaces screen first.", "space")
        self.writable(entry.parent)
        if self.credentials.cover(entry) or self.credentials.lie_under(entry):
            raise _closed(path)
        return entry

    def harmless(self, path: str | Path) -> Path:
        """Anywhere, so long as it is no credential: for a file that the user is about to allow."""
        real = self._spaces.resolve(path)
        if self.credentials.cover(real):
            raise _closed(path)
        return real

    def refuse_credential(self, entry: Path) -> None:
        """For a name about to be created in a resolved folder."""
        if self.credentials.name_covered(entry):
            raise _closed(entry)

    def in_space(self, real: Path) -> bool:
        return any(inside(real, root) for root in self.roots)

    @cached_property
    def media(self) -> list[Path]:
        """Every agent's media caches."""
        return media_folders([Path(os.path.realpath(profile.home)) for profile in self._core.hermes.profiles()])


def regular(real: Path) -> Path:
    """Refuse what is missing, and folders, pipes and devices: reading a pipe would never end."""
    if not exists(real):
        raise NotFound(f"There is no file {real}. It may have been moved or deleted.")
    if not real.is_file():
        raise Invalid(f"{real} is not a regular file.")
    return real


def _outside(path: str | Path) -> Forbidden:
    return Forbidden(f"{path} leads outside every space. Add its folder on the Spaces screen.", "outside")


def _closed(path: str | Path) -> Forbidden:
    return Forbidden(f"{path} may hold credentials, so Hermes UI keeps it closed. Use a terminal.", "credentials")
