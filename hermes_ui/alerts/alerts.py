"""From run events to alerts. A page that the user is looking at says so; an open stream alone proves nothing."""

from __future__ import annotations

import logging
import re
import threading
from urllib.parse import quote

from ..access import Access
from ..chat import Chats
from ..core import Core
from ..errors import ApiError, NotFound, Upstream
from ..events import Event
from ..hermes import messaging
from ..language import Language
from ..sessions import chat_title

log = logging.getLogger(__name__)

KINDS = ("done", "error", "approval")
GRACE_SECONDS = 5
"""How long a page has to say that the user saw an alert."""
MAX_PENDING = 20


def channel_name(text: str) -> str:
    if not re.fullmatch(r"([A-Za-z]\w{0,40}(:[^\x00-\x1f]{1,200})?)?", text.strip()):
        raise ValueError("must be a platform such as `telegram`, or a chat on one, such as `discord:#ops`.")
    return text.strip()


class Alerts:
    def __init__(self, core: Core) -> None:
        self.error: str | None = None
        """Why the last message was not delivered."""
        self._core = core
        self._pending: dict[str, threading.Event] = {}
        self._sending = threading.Lock()

    def hear(self, event: Event) -> None:
        if event.type not in KINDS and event.type != "approval_closed":
            return
        if event.type == "done" and "next_speaker" in event.data:  # a channel is ready when its round is
            return
        alert = f"{event.data['stream_id']}-{event.data.get('approval_id', 'end')}"
        if event.type == "approval_closed":
            self.dismiss(alert)
        else:
            self._pending[alert] = threading.Event()
            self._core.spawn(self._follow, alert, event)

    def dismiss(self, alert: str) -> None:
        if dismissed := self._pending.get(alert):
            dismissed.set()

    def send(self, channel: str, text: str, href: str) -> None:
        core = self._core
        try:
            messaging.send(core.hermes.default, channel, f"{text}\n{core.use(Access).base_url()}/{href}")
        except ApiError as error:
            raise Upstream(core.hermes.redact(error.message), error.code) from error
        self._report(None)

    def _follow(self, alert: str, event: Event) -> None:
        try:
            self._raise(alert, event.type, event.data["agent"], event.data["session_id"])
        except NotFound:
            log.info("An alert was dropped: its chat is gone.")
        except ApiError as error:
            log.warning("An alert was not delivered. %s", error.message)
            self._report(error.message)
        finally:
            self._pending.pop(alert, None)

    def _raise(self, alert: str, kind: str, agent: str, session_id: str) -> None:
        core, dismissed = self._core, self._pending[alert]
        profile = core.hermes.profile(agent)
        chat_id = core.use(Chats).chat(profile, session_id).aside_of or session_id
        title, href = chat_title(core, profile, chat_id), f"#/chat/{quote(chat_id, '')}?agent={agent}"
        channel = core.settings.get("alert_channel")
        pending = bool(channel) and len(self._pending) <= MAX_PENDING
        shown = {"id": alert, "kind": kind, "agent": agent, "session_id": chat_id, "title": title, "href": href}
        core.events.publish("alert", {**shown, "pending": pending})
        if pending and not dismissed.wait(GRACE_SECONDS):
            with self._sending:  # each send starts a whole Hermes
                if not dismissed.is_set():
                    self.send(channel, self._message(kind, title), href)

    def _message(self, kind: str, title: str) -> str:
        t = Language(self._core.settings.get("alert_language")).t
        words = {"done": t("Reply ready"), "error": t("Reply failed"), "approval": t("Approval needed")}
        return t("{what}: {detail}", what=words[kind], detail=messaging.inert(self._core.hermes.redact(title)))

    def _report(self, error: str | None) -> None:
        if error != self.error:
            self.error = error
            self._core.changed("alerts")
