"""Who answers a message in a channel: all its members in order, or those that it names with `@`."""

from __future__ import annotations

import re
from typing import Sequence

from ..chat import CHANNEL, Chats, Send
from ..core import Core
from ..errors import Conflict, Invalid
from ..hermes import Profile
from ..hermes.names import display_name
from .channels import Channels

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
# Not an address (pip@example.com), a file (@luna.md, @luna/notes) or a link (/@luna).
_MENTION = re.compile(r"(?<![\w@/.-])@([a-z0-9][a-z0-9_-]{0,63})(?![\w@/-]|\.\w)", re.IGNORECASE | re.ASCII)


def mentioned(text: str, agents: Sequence[str]) -> list[str]:
    """Those of `agents` that the text names outside code, in their own order."""
    words = {word.lower() for word in _MENTION.findall(_CODE.sub(" ", text))}
    shown_as = words.difference(agents)
    return [name for name in agents if name in words or display_name(name).lower() in shown_as]


def choose_speakers(core: Core, profile: Profile, send: Send) -> None:
    chat = core.use(Chats).find(profile, send.chat_id) if send.chat_id else None
    chat_id = chat.id if chat else send.chat_id
    if not chat_id or not chat_id.startswith(CHANNEL):
        return
    channels = core.use(Channels)
    channel = channels.get(chat_id)
    if profile is not core.hermes.default:
        raise Invalid("A channel belongs to no one agent. Leave `agent` out, and ask one with `@name`.")
    if send.choices["model"] or send.choices["reasoning_effort"]:
        raise Invalid("In a channel each agent answers with its own model. Change that on the Agents screen.")
    members = channels.present(channel.members)
    if not members:
        raise Conflict("Every agent of this channel has been deleted. Its messages stay readable.", "no_members")
    if (first := _MENTION.match(send.text.lstrip())) and not mentioned(first[0], members):
        for outsider in mentioned(first[0], [one.name for one in core.hermes.profiles()]):
            names = ", ".join(map(display_name, members))
            raise Invalid(f"{display_name(outsider)} is not in this channel. Ask one of its members: {names}.")
    send.speakers = mentioned(send.text, members) or [name for name in send.speakers if name in members] or members
