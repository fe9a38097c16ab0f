"""A profile's .env."""

from __future__ import annotations

import re
import threading
from pathlib import Path
from typing import Mapping

from ..errors import Conflict, Invalid
from ..store import exists, write_atomic

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_SPACE = r"[^\S\r\n]"
# As python-dotenv reads it for Hermes: a quoted value may span lines, and with `junk` after it the line counts for
# nothing. All that follows the value always matches, so the search never goes back into it.
_ASSIGNMENT = re.compile(
    rf"(?<![^\r\n])(?P<lead>{_SPACE}*(?:export{_SPACE}+)?)(?P<name>'[^']+'|[^=#'\s][^=#\s]*){_SPACE}*={_SPACE}*"
    r"""(?:"(?P<double>(?:\\"|[^"])*)"|'(?P<single>(?:\\'|[^'])*)'"""
    rf"""|(?!["']|{_SPACE})(?P<bare>(?:\S|{_SPACE}+(?=[^\s#]))*))"""
    rf"(?P<tail>{_SPACE}*(?:#[^\r\n]*)?)(?P<junk>[^\r\n]*)(?P<end>\r\n?|\n|\Z)"
)
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v"))
_writing = threading.Lock()


def parse_env(text: str) -> dict[str, str]:
    return {found["name"].strip("'"): _value(found) for found in _ASSIGNMENT.finditer(text) if not found["junk"]}


def _value(found: re.Match[str]) -> str:
    if found["bare"] is not None:
        return found["bare"]
    escapes = r"\\([\\'])" if found["double"] is None else r"""\\([\\'"abfnrtv])"""
    quoted = re.sub(r"\r\n?", "\n", found["double"] or found["single"] or "")
    return re.sub(escapes, lambda escape: _ESCAPED.get(escape[1], escape[1]), quoted)


def assignment(name: str, value: str) -> str:
    if not re.fullmatch(_NAME, name) or re.search(r"[\x00-\x1f\x85\u2028\u2029]", value):
        raise Invalid(f"{name[:80]} cannot be saved: a name has only letters, digits and _, and a value is one line.")
    quoted = re.search(r"""[\s#"']""", value)
    if re.search(r"\$\{.*\}", value) or (quoted and value.endswith("\\")):
        raise Invalid(f"{name[:80]} cannot be saved: Hermes would misread ${{...}} or a final backslash in its value.")
    if quoted:
        value = '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'
    return f"{name}={value}"


class EnvFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _text(self) -> str:
        return self.path.read_bytes().decode("utf-8-sig", "surrogateescape") if exists(self.path) else ""

    def read(self) -> dict[str, str]:
        return parse_env(self._text())

    def update(self, values: Mapping[str, str | None]) -> None:
        """Set these names, or with None remove them. Every other line, and every comment, stays as it is."""
        new = {name: assignment(name, value) for name, value in values.items() if value is not None}

        def rewritten(found: re.Match[str]) -> str:
            name, comment = found["name"].strip("'"), found["tail"].strip()
            if name not in values or found["junk"]:
                return found[0]
            if name not in new:
                return comment and comment + found["end"]
            gap = " " if found["tail"].startswith("#") else ""
            return found["lead"] + new[name] + gap + found["tail"] + found["end"]

        def unchanged() -> None:
            if self._text() != before:
                raise Conflict(".env was changed by something else at the same moment. Try again.")

        with _writing:
            before = self._text()
            if "\0" in before:
                raise Conflict(f"{self.path} is not UTF-8 text. Save it as UTF-8, then try again.", "not_utf8")
            end = "\r\n" if "\r\n" in before else "\n"
            present = parse_env(before)
            added = "".join(line + end for name, line in new.items() if name not in present)
            after = _ASSIGNMENT.sub(rewritten, before)
            if added and after and not after.endswith("\n"):
                after += end
            read_back = parse_env(after + added)
            if read_back != {name: value for name, value in {**present, **values}.items() if value is not None}:
                raise Conflict(f"{self.path} has a quote that is never closed, and would swallow this value. Close it.")
            if after + added != before:
                data = (after + added).encode("utf-8", "surrogateescape")
                write_atomic(self.path, data, private=True, check=unchanged)
