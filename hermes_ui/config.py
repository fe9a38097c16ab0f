"""How the server was started (options), and what the user can change while it runs (settings)."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping

from .errors import Invalid
from .store import Database

MIGRATIONS = ["CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"]
MAX_SETTING = 100_000
PROGRAM = "python3 serve_lite.py" if (Path(__file__).parent.parent / "serve_lite.py").exists() else "hermes-ui"
"""What the user types to run this copy: an installed one has no serve_lite.py."""


@dataclass(frozen=True)
class Options:
    home: Path
    """The Hermes home."""
    env: Mapping[str, str]
    """The environment of every program that the UI runs. It never holds the UI's password."""
    port: int = 3333
    host: str | None = None
    allow_hosts: tuple[str, ...] = ()
    password: str | None = field(default=None, repr=False)
    gateway_url: str | None = None
    open_browser: bool = False
    models: tuple[str, ...] = ()
    cli: Path | None = None
    demo_prompts: list[dict[str, str]] | None = None
    """Set only under --demo."""

    @property
    def user_home(self) -> Path:
        """`~`, which under --demo is a throwaway folder."""
        return Path(self.env.get("HOME") or Path.home())

    @property
    def folder(self) -> Path:
        """Where the UI keeps its own files."""
        return self.home / "hermes-ui"


@dataclass(frozen=True)
class Setting:
    """A value has the type of its default. `parse` may tidy it, or raise ValueError saying what it must be."""

    name: str
    default: Any
    help: str
    parse: Callable[[Any], Any] = lambda value: value


class Settings:
    """The one table of settings, kept in ui.db. Every signed-in device can read them, so none is a secret."""

    def __init__(self, db: Database, declared: Iterable[Setting]) -> None:
        self.declared = {setting.name: setting for setting in declared}
        self.listeners: list[Callable[[Mapping[str, Any]], None]] = []
        """Each is called with the values that were just saved."""
        self._db = db

    def get(self, name: str) -> Any:
        row = self._db.one("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(row["value"]) if row else self.declared[name].default

    def all(self) -> dict[str, Any]:
        return {name: self.get(name) for name in self.declared}

    def update(self, values: Mapping[str, Any]) -> None:
        parsed = {name: self._parse(name, value) for name, value in values.items()}
        with self._db.transaction():
            for name, value in parsed.items():
                self._db.run(
                    "INSERT OR REPLACE INTO settings VALUES (?, ?)",
                    name,
                    json.dumps(value),
                )
        for listener in self.listeners:
            listener(parsed)

    def _parse(self, name: str, value: Any) -> Any:
        setting = self.declared.get(name)
        if not setting:
            raise Invalid(f"There is no setting `{name[:80]}`. docs/configuration.md lists them.")
        if type(value) is not type(setting.default):
            raise Invalid(f"`{name}` must be of the same type as its default, {json.dumps(setting.default)}.")
        if len(json.dumps(value, ensure_ascii=False)) > MAX_SETTING:
            raise Invalid(f"`{name}` is longer than the limit of {MAX_SETTING:,} characters.")
        try:
            return setting.parse(value)
        except ValueError as error:
            raise Invalid(f"`{name}`: {error}") from error
