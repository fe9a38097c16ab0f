"""The life of a deck: changes from any device, and telling its chat of each exactly once."""

from __future__ import annotations

import logging
import shutil
import threading
import time
from contextlib import contextmanager, suppress
from typing import Iterator

from ..bridge import leave_note, withdraw_notes
from ..chat import Chat, Chats, Send
from ..core import Core
from ..errors import ApiError, Invalid, NotFound
from . import media, report, store
from .store import Deck

log = logging.getLogger(__name__)

QUIET_SECONDS = 10
"""Changes to a finished deck are reported together, this long after the last."""


class Decks:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._chats = core.use(Chats)
        self.changes = self._chats.changes
        """Chat's own lock, since each calls the other: held while a deck changes, and notified afterwards."""
        self._timers: dict[str, threading.Timer] = {}

    def get(self, deck_id: str, agent: str | None = None) -> Deck:
        for deck in store.find(self._core.db, "id = ?", deck_id):
            if agent in (None, deck.agent):
                return deck
        raise NotFound("There is no such deck. It may have been deleted, or belong to another agent.", "unknown_deck")

    def save(self, deck: Deck) -> None:
        with self.changes:
            deck.revision += 1
            deck.unsent = deck.finished and deck.judgement() != deck.reported
            store.save(self._core.db, deck)
            self.changes.notify_all()
        self._core.changed("decks")

    @contextmanager
    def editing(self, deck_id: str) -> Iterator[Deck]:
        with self.changes:
            deck = self.get(deck_id)
            yield deck
            self.save(deck)
            self._cancel_timer(deck)
            if deck.unsent:
                timer = self._timers[deck.id] = threading.Timer(QUIET_SECONDS, self._report_unasked, [deck.id])
                timer.daemon = True
                timer.start()

    def finish(self, deck_id: str) -> Deck:
        """Tell the deck's chat what it has not been told. Calling it again tells nothing twice."""
        with self.changes:
            deck = self.get(deck_id)
            if not deck.finished:
                if not deck.note and not any(card.verdict or card.note for card in deck.cards):
                    raise Invalid("There is nothing to send yet. Judge a card, or write a note.")
                deck.finished = True
                self.save(deck)
            if deck.unsent:
                # After a crash between these steps, the same key makes the repeat harmless.
                self._deliver(deck, f"{_key(deck)}{deck.reports + 1:06}", report.message(deck))
                self._told(deck)
            return deck

    def hand_over(self, deck: Deck) -> None:
        """Its chat is getting a finished deck as a tool's result: take back what is still on its way there.

        The caller has held `changes` since it read the deck.
        """
        self._withdraw(deck)
        if deck.unsent:
            self._told(deck)

    def recover(self) -> None:
        for deck in store.find(self._core.db, "unsent"):
            self._report_unasked(deck.id)

    def remove(self, deck: Deck) -> None:
        with self.changes:
            self._cancel_timer(deck)
            self._core.db.run("DELETE FROM decks WHERE id = ?", deck.id)
            self.changes.notify_all()
        shutil.rmtree(media.folder_of(self._core, deck.id), ignore_errors=True)
        self._core.changed("decks")

    def forget(self, chat: Chat) -> None:
        for member in self._chats.family(chat):
            for deck in store.find(self._core.db, "agent = ? AND chat_id = ?", member.agent, member.id):
                self._withdraw(deck)
                self.remove(deck)

    def forget_agent(self, agent: str) -> None:
        for deck in store.find(self._core.db, "agent = ?", agent):
            self.remove(deck)

    def wait(self, deck: Deck, seconds: float) -> Deck:
        """The deck once it has changed, or as it is after that long."""
        deadline = time.monotonic() + seconds
        with self.changes:
            while self._revision(deck) == deck.revision and (left := deadline - time.monotonic()) > 0:
                self.changes.wait(left)
            return deck if self._revision(deck) == deck.revision else self.get(deck.id)

    def _revision(self, deck: Deck) -> int | None:
        row = self._core.db.one("SELECT revision FROM decks WHERE id = ?", deck.id)
        return row[0] if row else None

    def _deliver(self, deck: Deck, key: str, text: str) -> None:
        profile = self._core.hermes.profile(deck.agent)
        if deck.in_ui:
            self._chats.send(profile, Send(text, self._chats.chat(profile, deck.chat_id).id, key))
        else:
            leave_note(profile, deck.chat_id, key, text)

    def _withdraw(self, deck: Deck) -> None:
        if not deck.in_ui:
            withdraw_notes(self._core.hermes.profile(deck.agent), deck.chat_id, _key(deck))
            return
        self._chats.withdraw(_key(deck))

    def _told(self, deck: Deck) -> None:
        deck.reports, deck.reported = deck.reports + 1, deck.judgement()
        self.save(deck)
        self._cancel_timer(deck)

    def _report_unasked(self, deck_id: str) -> None:
        try:
            self.finish(deck_id)
        except (ApiError, OSError) as error:
            log.warning("The verdicts on deck %s stay unsent: %s", deck_id, error)

    def _cancel_timer(self, deck: Deck) -> None:
        with suppress(KeyError):
            self._timers.pop(deck.id).cancel()


def _key(deck: Deck) -> str:
    return f"deck-{deck.id}-"
