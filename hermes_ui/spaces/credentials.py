"""What no space opens: Hermes's credentials and the user's."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Sequence

from ..core import Core
from ..hermes import private_files

_FOLDER_NAMES = frozenset((".ssh", ".gnupg", ".aws", ".azure", ".kube", ".password-store", ".git"))
_FILE_NAME = re.compile(
    r"\.env(\.(?!example$|sample$|template$|dist$).+|~)?|\.envrc|\.netrc|\.pgpass|\.pypirc|\.git-credentials"
    r"|\.credentials\.json|id_(rsa|dsa|ecdsa|ed25519)(_sk)?",
    re.DOTALL,
)
_IN_USER_HOME = (
    *(".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".gcloud", ".config/gcloud", ".config/gh"),
    *(".config/rclone", ".config/systemd", ".config/hermes-ui", ".local/share/keyrings", ".local/share/opencode"),
    *(".mozilla", ".config/google-chrome", ".config/chromium", "Library/Keychains", "Library/LaunchAgents"),
    *(".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".bash_history", ".zsh_history", ".claude.json"),
    *(".codex/auth.json", ".qwen/oauth_creds.json", ".gemini/oauth_creds.json", ".cargo/credentials.toml"),
    *(".cache/huggingface/token", ".openclaw"),
)
_IN_SYSTEM = ("/proc", "/sys", "/dev", "/etc/shadow", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private", "/run/secrets")


def is_key_name(name: str) -> bool:
    """Whether a file of this name is a credential, wherever it lies."""
    return bool(_FILE_NAME.fullmatch(name.casefold()))


def _folded(path: str | Path) -> str:
    """A form in which a prefix means "inside". macOS and Windows take any case, so denial does too."""
    return os.path.join(path, "").casefold()


class Credentials:
    """The closed places as they are now. Make one for each request; every path given to it must be resolved."""

    def __init__(self, core: Core, spaces: Sequence[Path]) -> None:
        user_home = core.options.user_home
        homes = core.hermes.homes()
        keys = [home / name for home in homes for name in private_files.KEY_FILES]
        places = [*keys, core.options.folder, *(user_home / name for name in _IN_USER_HOME), *map(Path, _IN_SYSTEM)]
        self._places = tuple(_folded(os.path.realpath(place)) for place in places)
        self._homes = sorted({_folded(os.path.realpath(home)) for home in homes}, reverse=True)  # innermost first
        self._chosen = tuple(
            folded
            for folded in map(_folded, spaces)
            if (parts := self._in_hermes(folded)) is not None and not private_files.is_profile_root(parts)
        )
        with suppress(OSError):
            keys += (user_home / ".ssh").iterdir()
        self._inodes = {inode for inode in map(_inode, keys) if inode}

    def cover(self, path: str | Path) -> bool:
        """Whether the path is, or is inside, something closed. A hard link to a key counts as the key."""
        return self.name_covered(path) or _inode(path) in self._inodes

    def is_key(self, found: os.stat_result) -> bool:
        return (found.st_dev, found.st_ino) in self._inodes

    def name_covered(self, path: str | Path) -> bool:
        """As `cover`, by name alone: it does not touch the disk."""
        folded = _folded(path)
        names = folded.split(os.sep)[:-1]
        if folded.startswith(self._places) or not _FOLDER_NAMES.isdisjoint(names):
            return True
        if is_key_name(names[-1]) and not os.path.isdir(path):  # a folder `.env` is a virtualenv
            return True
        parts = self._in_hermes(folded)
        return parts is not None and private_files.is_private(parts, folded.startswith(self._chosen))

    def lie_under(self, folder: Path) -> bool:
        """Whether moving this folder would carry a closed place out from under its name."""
        folded = _folded(folder)
        parts = self._in_hermes(folded)
        if parts is not None and private_files.holds_private(parts):
            return True
        return any(place.startswith(folded) for place in (*self._places, *self._homes)) and folder.is_dir()

    def _in_hermes(self, folded: str) -> list[str] | None:
        home = next((home for home in self._homes if folded.startswith(home)), None)
        return None if home is None else folded[len(home) :].split(os.sep)[:-1]


def _inode(path: str | Path) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if found.st_ino else None
