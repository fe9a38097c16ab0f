"""A profile's MCP servers: their entries in config.yaml, and what the gateway's log says of them."""

from __future__ import annotations

import re
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from . import generation
from .config_file import Change
from .profile import Profile

SECTION = "mcp_servers"
PROBE_SECONDS = 60

_BLOCK_BYTES = 32 * 1024
_LOGGER = b" tools.mcp_tool"
_LINE = re.compile(r"(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),(\d{3}) ")
_CONNECTED = re.compile(r"MCP server '(.+?)'(?: \(\w+\): registered \d+ tool|: revived)")
_FAILED = re.compile(
    r"Failed to connect to MCP server '(.+?)'(?: \(command=.*?\))?: (.*)"
    r"|MCP server '(.+?)' (failed after \d+ reconnection attempts)"
)
_DROPPED = re.compile(r"MCP server\(s\) (.+) no longer in config")


def entries(profile: Profile) -> dict[str, dict[str, Any]]:
    section = profile.config.get(SECTION)
    found = section.items() if isinstance(section, dict) else ()
    return {name: entry if isinstance(entry, dict) else {} for name, entry in found}


def save(profile: Profile, name: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Only the keys that differ are written."""
    if changes := _differences((SECTION, name), old, new):
        profile.config.edit(*changes)


def _differences(path: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    changes = [Change("delete", (*path, key)) for key in old if key not in new]
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            changes += _differences((*path, key), old[key], value)
        elif key not in old or old[key] != value:
            changes.append(Change("set", (*path, key), value))
    return changes


def remove(profile: Profile, name: str) -> None:
    profile.config.edit(Change("delete", (SECTION, name)))


def connected_once(profile: Profile) -> bool:
    """Whether the running gateway connects its servers only when it starts."""
    return generation.is_old(profile)


def definition(entry: dict[str, Any]) -> dict[str, Any]:
    """All of an entry but its switch."""
    return {key: value for key, value in entry.items() if key != "enabled"}


def is_enabled(entry: dict[str, Any]) -> bool:
    return str(entry.get("enabled", True)).strip().lower() not in ("false", "0", "no", "off")


def probe(profile: Profile, name: str, entry: dict[str, Any]) -> Any:
    """The server's tools, from a connection of its own. Raises with the cause if there is none."""
    limit = str(entry.get("connect_timeout"))
    seconds = min(max(int(limit), 1), 600) if limit.isdecimal() else PROBE_SECONDS
    return profile.script("mcp_probe", {"name": name, "entry": entry, "seconds": seconds}, seconds + 60)


class Report(NamedTuple):
    time: float
    connected: bool
    error: str | None = None


class ConnectionLog:
    """The gateway has no route for its MCP connections, but logs each one. Only new lines are read."""

    def __init__(self, profile: Profile) -> None:
        self._file = profile.home / "logs" / "agent.log"
        self._read: dict[int, int] = {}
        self._reports: dict[str, Report] = {}
        self._lock = threading.Lock()

    def since(self, start: float) -> dict[str, Report]:
        """The last word on each server since then."""
        with self._lock:
            read = {}
            for file in self._files():
                with suppress(OSError):
                    stat = file.stat()
                    done = self._read.get(stat.st_ino, 0)
                    read[stat.st_ino] = done = done if done <= stat.st_size else 0
                    if stat.st_mtime >= start and done < stat.st_size:
                        read[stat.st_ino] = self._scan(file, done)
            self._read = read
            return {name: report for name, report in self._reports.items() if report.time >= start}

    def reaches(self, start: float) -> bool:
        """Whether the log still goes back to then. A gateway that has run for months has rotated its start away."""
        for file in self._files():
            with suppress(OSError), open(file, encoding="utf-8", errors="replace") as opened:
                first = _time_of(opened.readline(100))
                return first is not None and first <= start + (0 if file != self._file else 60)
        return False

    def _files(self) -> list[Path]:
        return sorted(self._file.parent.glob("agent.log*"), reverse=True)

    def _scan(self, file: Path, offset: int) -> int:
        with open(file, "rb") as opened:
            opened.seek(offset)
            while block := opened.read(_BLOCK_BYTES) + opened.readline():
                whole, end, unfinished = block.rpartition(b"\n")
                offset += len(whole) + len(end)
                for line in whole.split(b"\n") if _LOGGER in whole else ():
                    if _LOGGER in line and b"MCP server" in line:
                        self._note(line.decode("utf-8", "replace").strip())
                if unfinished:
                    break
        return offset

    def _note(self, line: str) -> None:
        when = _time_of(line)
        if when is None:
            return
        if found := _CONNECTED.search(line):
            self._reports[found[1]] = Report(when, True)
        elif found := _FAILED.search(line):
            self._reports[found[1] or found[3]] = Report(when, False, found[2] or found[4])
        elif found := _DROPPED.search(line):
            self._reports.update(dict.fromkeys(found[1].split(", "), Report(when, False)))


def _time_of(line: str) -> float | None:
    found = _LINE.match(line)
    return time.mktime(time.strptime(found[1], "%Y-%m-%d %H:%M:%S")) + int(found[2]) / 1000 if found else None
