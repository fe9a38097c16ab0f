"""The chat list at one moment. A change makes a new one, at the cost of the chats that changed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Sequence

from .marks import Mark
from .matching import fold, tidy

CHANNELS = "channel"
"""The source of channels, which the page lists apart from an agent's chats."""


class Entry(NamedTuple):
    id: str
    sessions: tuple[str, ...]
    """Every Hermes session that belongs to it: rotations, branches and side questions."""
    source: str
    title: str | None
    """None until the user, Hermes or the model has named it."""
    opening: str | None
    last_active: float
    archived: bool
    mark: Mark


class View(NamedTuple):
    """A part of the list. `archived` None is both kinds, and `pinned_first` lifts the pinned above the newest."""

    archived: bool | None = False
    source: str | None = None
    folder: str | None = None
    pinned_first: bool = False
    channels: bool = True

    def shows(self, entry: Entry) -> bool:
        return (
            entry.mark.deleted_at is None
            and self.archived in (None, entry.archived)
            and self.source in (None, entry.source)
            and (self.channels or entry.source != CHANNELS)
            and self.folder in (None, entry.mark.folder)
        )

    def rank(self, entry: Entry) -> tuple[int, float, str]:
        return entry.mark.pinned if self.pinned_first else 0, entry.last_active, entry.id

    def after(self, entries: Sequence[Entry], rank: tuple[Any, ...]) -> int:
        """Where, among entries in this view's order, those that rank lower start."""
        low, high = 0, len(entries)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if self.rank(entries[middle]) < rank else (middle + 1, high)
        return low


@dataclass
class Snapshot:
    """Views and titles are worked out when first asked for, and then carried from each snapshot to the next."""

    by_id: dict[str, Entry] = field(default_factory=dict)
    by_session: dict[str, Entry] = field(default_factory=dict)
    _folders: Counter[str | None] = field(default_factory=Counter)
    _sources: Counter[str] = field(default_factory=Counter)
    _views: dict[View, list[Entry]] = field(default_factory=dict)
    _titles: dict[str, str] | None = None

    @property
    def folders(self) -> list[str]:
        return sorted(filter(None, self._folders), key=fold)

    @property
    def sources(self) -> list[str]:
        return sorted(self._sources)

    def view(self, view: View) -> list[Entry]:
        if view not in self._views:
            shown = sorted(filter(view.shows, self.by_id.values()), key=view.rank, reverse=True)
            if not shown and (view.folder or view.source not in (None, CHANNELS)):
                return shown  # not kept, or any made-up name would be
            self._views[view] = shown
        return self._views[view]

    def titles(self) -> dict[str, str]:
        """The title of each named chat, folded for searching."""
        if self._titles is None:
            self._titles = _folded_titles(list(self.by_id.values()))
        return self._titles

    def replacing(self, gone: Sequence[Entry], come: Sequence[Entry]) -> Snapshot:
        by_id, by_session, titles = self.by_id.copy(), self.by_session.copy(), self._titles and self._titles.copy()
        for entry in gone:
            del by_id[entry.id]
            for session in entry.sessions:
                by_session.pop(session, None)
            if titles:
                titles.pop(entry.id, None)
        by_id.update({entry.id: entry for entry in come})
        by_session.update({session: entry for entry in come for session in entry.sessions})
        left, added = ([entry for entry in each if entry.mark.deleted_at is None] for each in (gone, come))
        return Snapshot(
            by_id,
            by_session,
            self._folders - Counter(one.mark.folder for one in left) + Counter(one.mark.folder for one in added),
            self._sources - Counter(one.source for one in left) + Counter(one.source for one in added),
            {view: _moved(view, entries, gone, come) for view, entries in self._views.copy().items()},
            {**titles, **_folded_titles(come)} if titles else None,
        )


def _folded_titles(entries: Sequence[Entry]) -> dict[str, str]:
    return {entry.id: fold(tidy(entry.title)) for entry in entries if entry.title}


def _moved(view: View, entries: list[Entry], gone: Sequence[Entry], come: Sequence[Entry]) -> list[Entry]:
    entries = entries.copy()
    for entry in filter(view.shows, gone):
        del entries[view.after(entries, view.rank(entry)) - 1]
    for entry in filter(view.shows, come):
        entries.insert(view.after(entries, view.rank(entry)), entry)
    return entries
