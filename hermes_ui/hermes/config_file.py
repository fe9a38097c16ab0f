"""A profile's config.yaml."""

from __future__ import annotations

import codecs
import threading
from pathlib import Path
from typing import Any, Literal, NamedTuple, Sequence

from ..errors import ApiError, Conflict, Invalid, Stale
from ..store import exists, file_stamp, write_atomic
from .install import Install

ATTEMPTS = 5


class Change(NamedTuple):
    """`add` and `remove` change one item of the list at `path`."""

    op: Literal["set", "delete", "add", "remove"]
    path: Sequence[str]
    value: Any = None


class ConfigFile:
    def __init__(self, path: Path, install: Install) -> None:
        self.path = path
        self._install = install
        self._lock = threading.RLock()
        self._stamp: object = None
        self._parsed: dict[str, Any] = {}
        self._problem: str | None = None
        self._last: tuple[str, dict[str, Any]] = ("", {})
        """The text parsed last, so that reading back a save starts no second Python."""

    def data(self) -> dict[str, Any]:
        """The whole file, secrets included and `${NAMES}` unexpanded; empty while there is a `problem()`.

        Do not change it.
        """
        with self._lock:
            stamp = file_stamp(self.path)
            if stamp != self._stamp:
                try:
                    self._parsed, self._problem = self.parse(self.text()), None
                except ApiError as error:
                    self._parsed, self._problem = {}, error.message
                    if not isinstance(error, Invalid):  # Hermes may be installed by the next call
                        return self._parsed
                self._stamp = stamp
            return self._parsed

    def problem(self) -> str | None:
        """Why the file cannot be read."""
        self.data()
        return self._problem

    def get(self, *path: str, default: Any = None) -> Any:
        value: Any = self.data()
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return default if value is None else value

    def text(self) -> str:
        try:
            return self._bytes().decode("utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise Invalid(f"config.yaml cannot be read: {error}.") from error

    def parse(self, text: str) -> dict[str, Any]:
        """What Hermes would make of `text`."""
        last = self._last
        if text == last[0]:
            return last[1]
        parsed = self._install.script("yaml_text", {"texts": [text]}, self.path.parent)[0] if text.strip() else {}
        value = parsed.get("value") or {}
        if "error" in parsed or not isinstance(value, dict):
            cause = parsed.get("error", "its top level is not a set of keys")
            raise Invalid(f"config.yaml is not valid: {cause}.", "broken_config")
        self._last = (text, value)
        return value

    def replace(self, before: str, after: str) -> None:
        """Write `after`, or raise Stale if the file no longer holds `before`."""

        def unchanged() -> None:
            if self.text() != before:
                raise Stale("config.yaml was changed by something else since it was opened.")

        with self._lock:
            mark = codecs.BOM_UTF8 if self._bytes().startswith(codecs.BOM_UTF8) else b""
            write_atomic(self.path, mark + after.encode(), private=True, check=unchanged)

    def edit(self, *changes: Change) -> None:
        """Change these keys and nothing else. An edit that someone else makes meanwhile is kept."""
        with self._lock:
            for _ in range(ATTEMPTS):
                try:
                    return self._edit(changes)
                except Stale:
                    continue
        raise Conflict("config.yaml keeps changing under this edit. Try again.")

    def _edit(self, changes: Sequence[Change]) -> None:
        before = self.text()
        try:
            edited = self._install.script("yaml_text", {"text": before, "changes": changes}, self.path.parent)
        except Invalid as error:
            message = f"config.yaml was left as it is: {error.message}. Mend it in Settings, under Hermes."
            raise Conflict(message, "broken_config") from error
        self._last = (edited["text"], edited["value"])
        if edited["text"] != before:
            self.replace(before, edited["text"])

    def _bytes(self) -> bytes:
        return self.path.read_bytes() if exists(self.path) else b""
