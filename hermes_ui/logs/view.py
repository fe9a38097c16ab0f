"""One or several logs as the page shows them: filtered, merged by time and redacted."""

from __future__ import annotations

from functools import partial
from typing import Callable, Mapping, Sequence

from ..hermes.log_files import Log
from ..hermes.log_format import LEVELS, TIME_LENGTH, is_probe, level_of, split_records
from ..http import Json
from .tail import Tail

MAX_LINE = 4000


class LogView:
    def __init__(
        self, files: Mapping[str, Sequence[Log]], redact: Callable[[str], str], level: str, search: str, limit: int
    ) -> None:
        self._tails = [
            (source, Tail(log.path, partial(self._wanted, log))) for source in files for log in files[source]
        ]
        self._redact = redact
        self._levels = LEVELS[LEVELS.index(level) :]
        self._search = search.lower()
        self._limit = limit
        self._recent: dict[str, str] = {}

    def last(self) -> Json:
        return self._shown([(source, tail.last(self._limit)) for source, tail in self._tails])

    def added(self) -> Json | None:
        records = [(source, tail.added(self._limit)) for source, tail in self._tails]
        return self._shown(records) if any(found for _, found in records) else None

    def close(self) -> None:
        for _, tail in self._tails:
            tail.close()

    def _wanted(self, log: Log, text: str) -> list[str]:
        records = split_records(text) if self._search in text.lower() else []
        if self._search:
            records = [record for record in records if self._search in record.lower()]
        if self._levels != LEVELS:
            records = [record for record in records if level_of(record) in self._levels]
        return [record for record in log.select(records) if not is_probe(record)]

    def _merged(self, records: Sequence[tuple[str, list[str]]]) -> list[tuple[str, str]]:
        """Each record with its source. One that is in several files counts once, even if its copies arrive apart."""
        before, self._recent = self._recent, {}
        merged = [
            (record, source)
            for source, found in records
            for record in found
            if self._recent.setdefault(record, before.get(record, source)) == source
        ]
        if sum(bool(found) for _, found in records) > 1:
            merged.sort(key=lambda entry: entry[0][:TIME_LENGTH])
        return merged[-self._limit :]

    def _shown(self, records: Sequence[tuple[str, list[str]]]) -> Json:
        merged = self._merged(records)
        redacted = self._redact("\0".join(record for record, _ in merged)).split("\0")
        rows = [
            (line if len(line) <= MAX_LINE else line[:MAX_LINE] + "…", level_of(record), source)
            for (record, source), text in zip(merged, redacted)
            if self._search in text.lower()  # a search must not confirm a guess at a secret
            for line in text.split("\n")
        ][-self._limit :]
        return {name: [row[column] for row in rows] for column, name in enumerate(("lines", "levels", "sources"))}
