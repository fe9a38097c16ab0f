"""The chat list, and finding, organising, exporting and deleting chats."""

from ..chat import CHANNEL, Chats
from ..core import Core, Feature
from ..events import Event
from ..hermes import Profile
from . import channel_index, importing
from .listing import ChatList, ChatLists
from .routes import ROUTES
from .snapshot import CHANNELS, Entry, View
from .tables import MIGRATIONS
from .titles import Titles
from .trash import Trash

CHANGES_THE_LIST = {"start", "approval", "approval_closed", "done", "cancel", "error", "transcript"}


def chat_title(core: Core, profile: Profile, chat_id: str) -> str:
    """A chat's name or first words, as the list shows it."""
    chats = core.use(ChatLists).of(profile)
    return chats.title(chats.find(chat_id))


def _start(core: Core) -> None:
    def announce(event: Event) -> None:
        if event.type in CHANGES_THE_LIST:
            core.changed("sessions")
        if event.type == "done" and event.data["session_id"].startswith(CHANNEL):
            core.spawn(channel_index.catch_up, core.db, event.data["agent"], [event.data["session_id"]])

    core.use(ChatLists)  # here, where no transaction is open
    core.events.listeners += [announce, core.use(Titles).on_event]
    core.use(Chats).checks.append(core.use(Trash).revive)
    core.use(Chats).forgetters.append(lambda chat: channel_index.forget(core.db, chat))
    core.use(Trash).start()
    importing.start(core)


FEATURE = Feature(routes=ROUTES, migrations=MIGRATIONS, start=_start)

__all__ = ["CHANNELS", "FEATURE", "ChatList", "ChatLists", "Entry", "View", "chat_title"]
