"""Attachments on their way through a turn: checked and read when it is sent, and added when it goes to Hermes."""

from __future__ import annotations

import base64
from pathlib import Path

from ..chat import Outgoing, Part, Send
from ..core import Core
from ..errors import ApiError, TooLarge
from ..paths import PICTURES, Guard
from .content import describe, type_of
from .uploads import Uploads

MAX_TEXT = 120_000
"""Characters of all of a message's documents: about 30,000 tokens."""
MAX_IMAGES = 6_000_000
"""Bytes of all of a message's images. Hermes takes 10 MB, and base64 adds a third."""


def part_for(file: Path) -> Part:
    size = file.stat().st_size
    return {"kind": "attachment", "path": str(file), "name": file.name, "type": type_of(file), "size": size}


def check(core: Core, send: Send) -> None:
    """Gives each part its `content`, which stays as it is now for this turn, a retry, and the later turns' history."""
    if not send.attachments:
        return
    guard, uploads = Guard(core), core.use(Uploads)
    parts = (part if "content" in part else part_for(guard.file(part["path"])) for part in send.attachments)
    send.attachments = list({part["path"]: part for part in parts}.values())
    images = sum(part["size"] for part in send.attachments if part["type"] in PICTURES)
    if images > MAX_IMAGES:
        raise TooLarge(
            f"These images are {images / 1e6:.1f} MB together, and one message takes {MAX_IMAGES / 1e6:.0f} MB. "
            "Send fewer or smaller ones."
        )
    # Small files go first, and leave what they do not need of their share to the larger ones.
    waiting = sorted((part for part in send.attachments if "content" not in part), key=lambda part: part["size"])
    room = MAX_TEXT
    for index, part in enumerate(waiting):
        file = Path(part["path"])
        share = room // sum(1 for later in waiting[index:] if later is part or _may_be_text(later))
        part["content"] = describe(file, part["type"], uploads.extract_of(file), share)
        room -= min(share, len(part["content"]))
        uploads.mark_sent(file)


def _may_be_text(part: Part) -> bool:
    return part["type"] not in PICTURES and not part["type"].startswith(("audio/", "video/"))


def prepare(core: Core, outgoing: Outgoing) -> None:
    blocks, room = [outgoing.text], MAX_IMAGES
    for part in outgoing.attachments:
        core.use(Uploads).mark_used(Path(part["path"]), outgoing.owner, outgoing.chat_id)
        blocks.append(part["content"])
        if part["type"] in PICTURES:
            data = _image(core, part, room)
            room -= len(data)
            if data:
                outgoing.images.append(f"data:{part['type']};base64,{base64.b64encode(data).decode()}")
            else:
                blocks.append("[That image was removed or replaced before it could be sent. Tell the user so.]")
    outgoing.text = "\n\n".join(filter(None, blocks))


def _image(core: Core, part: Part, room: int) -> bytes:
    """Empty if the file is no longer such an image: the message may have waited in the queue."""
    try:
        file = Guard(core).file(part["path"])
        return file.read_bytes() if file.stat().st_size <= room and type_of(file) == part["type"] else b""
    except (ApiError, OSError):
        return b""
