"""The Hermes home and its profiles."""

from __future__ import annotations

import os
import re
import threading
from pathlib import Path
from typing import Mapping

from ..config import Options
from ..errors import NotFound
from .install import Install
from .profile import DEFAULT, Profile
from .secrets import Redactor

PROFILE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_MARKS = ("config.yaml", ".env", "SOUL.md", "profile.yaml", "auth.json", "state.db")


def find_home(env: Mapping[str, str], platform: str) -> Path:
    """Where Hermes itself would look."""
    if named := env.get("HERMES_HOME", "").strip():
        return Path(named).expanduser().absolute()
    if platform == "win32":
        return Path(env.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "hermes"
    return Path.home() / ".hermes"


class Hermes:
    def __init__(self, options: Options) -> None:
        self.home = options.home
        self.install = Install(options)
        self.default = Profile(DEFAULT, options.home, self.install, options.gateway_url)
        self.redact = Redactor(self.profiles, options)
        """The one redactor: `redact(text)` removes known key shapes and the user's configured secrets."""
        self._profiles = {DEFAULT: self.default}
        self._lock = threading.Lock()

    def has(self, name: str) -> bool:
        """A gateway that still holds a deleted profile may make its folder again, for a log or a lock."""
        folder = self.home / "profiles"
        return name == DEFAULT or bool(
            PROFILE_NAME.fullmatch(name)
            and any(os.path.exists(folder / name / mark) for mark in _MARKS)  # false in another account's folder
            and not os.path.exists(folder / ".deleted" / name)
        )

    def profile(self, name: str | None) -> Profile:
        if not name or name == DEFAULT:
            return self.default
        if not self.has(name):
            self.forget(name)
            raise NotFound(f"There is no agent named {name[:64]!r}.", "unknown_agent")
        return self._named(name)

    def _named(self, name: str) -> Profile:
        with self._lock:
            if name not in self._profiles:
                self._profiles[name] = Profile(name, self.home / "profiles" / name, self.install, None, self.default)
            return self._profiles[name]

    def forget(self, name: str) -> None:
        with self._lock:
            self._profiles.pop(name, None)

    def homes(self) -> list[Path]:
        """Each profile's, and those of the user's that this server does not serve: they hold keys too."""
        above = [self.home.parent.parent] if self.default.cli_name != DEFAULT else []
        served = [profile.home for profile in self.profiles()]
        return list(dict.fromkeys([*served, *above, self.install.user_home / ".hermes"]))

    def profiles(self) -> list[Profile]:
        found = sorted(path.name for path in (self.home / "profiles").glob("*"))
        return [self.default, *(self._named(name) for name in found if name != DEFAULT and self.has(name))]
