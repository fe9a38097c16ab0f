"""Chat: runs, the journal, the transcript, repair and branches."""

from ..config import Setting
from ..core import Core, Feature
from .catalog import Known, Said, holds_replies, known_chats, said_in, unstored_texts
from .controls import halt, mark_aside
from .keeper import LOOK_SECONDS, Keeper
from .parts import text_of, tool_part
from .routes import ROUTES
from .run import Run
from .service import Chats, Plugin
from .store import MIGRATIONS
from .types import CHANNEL, Chat, Message, Outgoing, Part, Send, Turn


def _start(core: Core) -> None:
    chats = core.use(Chats)
    chats.preparers.append(lambda outgoing: mark_aside(chats, outgoing))
    chats.scheduler.recover()
    core.repeat(Keeper(chats).look, LOOK_SECONDS)


FEATURE = Feature(
    routes=ROUTES,
    migrations=MIGRATIONS,
    settings=[Setting("base_system_prompt", "", "Instructions that go to Hermes with every message from the UI.")],
    start=_start,
)

__all__ = [
    "CHANNEL",
    "FEATURE",
    "Chat",
    "Chats",
    "Known",
    "Message",
    "Outgoing",
    "Part",
    "Plugin",
    "Run",
    "Said",
    "Send",
    "Turn",
    "halt",
    "holds_replies",
    "known_chats",
    "said_in",
    "text_of",
    "tool_part",
    "unstored_texts",
]
