"""Files and chats: `@` mentions, and what the agent's tools change."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress

from ..chat import Chats, Outgoing
from ..core import Core
from ..errors import ApiError
from ..events import Event
from ..hermes.saved_files import COMMAND_TOOLS, FILE_TOOLS
from ..paths import Guard
from ..spaces import Spaces

MAX_MENTIONS = 30
_MENTION = re.compile(r'(?<![\w@])@(?:"([^"\n]{1,500})"|(\S{1,500}))')


def explain_mentions(core: Core, outgoing: Outgoing) -> None:
    """Tell the model the full path behind each `@name`. The message itself stays as it was typed."""
    chats = core.use(Chats)
    own = chats.turn(outgoing.stream_id)
    turn = own and chats.turn(own.round)  # as typed: without attached files and skills
    mentions = _MENTION.findall(turn.text)[:MAX_MENTIONS] if turn else []
    if not mentions:
        return
    guard, folder = Guard(core), outgoing.workspace or core.use(Spaces).default().path
    paths = {}
    for quoted, bare in mentions:
        name = quoted or bare.rstrip(".,;:!?)，。")
        with suppress(ApiError):
            if name and os.path.exists(path := guard.readable(os.path.join(folder, name))):
                paths[f"@{name}"] = str(path)
    if paths:
        listed = json.dumps(paths, ensure_ascii=False)
        outgoing.instructions.append(f"The user's message mentions these files, which you can read: {listed}")


def notice_tools(core: Core, event: Event) -> None:
    """A write deep in a folder changes git's marks, and no watch would see it."""
    if event.type == "tool_complete" and event.data["value"]["name"] in (*FILE_TOOLS, *COMMAND_TOOLS):
        core.changed("files")
