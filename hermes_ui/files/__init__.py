"""Browsing and changing the files in a space."""

from functools import partial

from ..chat import Chats
from ..core import Core, Feature
from ..http import Route
from . import archive, changes, content, git, in_chat, listing, trash, viewing
from .kinds import kind_by_name

__all__ = ["FEATURE", "kind_by_name"]


def _start(core: Core) -> None:
    core.use(Chats).preparers.append(partial(in_chat.explain_mentions, core))
    core.events.listeners.append(partial(in_chat.notice_tools, core))
    core.repeat(trash.Ages(core).purge, trash.PURGE_EVERY)


FEATURE = Feature(
    routes=[
        Route("GET", "/api/files", listing.index),
        Route("POST", "/api/files", changes.create),
        Route("DELETE", "/api/files", trash.delete),
        Route("POST", "/api/files/move", changes.move),
        Route("GET", "/api/files/find", listing.find),
        Route("GET", "/api/files/content", content.read),
        Route("PUT", "/api/files/content", content.save),
        Route("POST", "/api/upload", content.upload),
        Route("GET", "/api/files/zip", archive.download),
        Route("GET", "/api/files/info", viewing.info),
        Route("POST", "/api/files/allow", viewing.allow),
        Route("GET", "/api/files/window", viewing.window),
        Route("GET", "/api/files/table", viewing.table),
        Route("POST", "/api/files/table", viewing.table_of_text),
        Route("GET", "/api/files/git", git.status),
        Route("GET", "/api/files/diff", git.diff),
        Route("GET", "/api/files/trash", trash.index),
        Route("DELETE", "/api/files/trash", trash.empty),
        Route("POST", "/api/files/trash/{id}/restore", trash.restore),
    ],
    migrations=trash.MIGRATIONS,
    start=_start,
)
