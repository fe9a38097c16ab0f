"""Changes to Hermes's sessions, which all go through its gateway, and the titles that only 0.22 writes by itself."""

from __future__ import annotations

from typing import Iterable, Sequence
from urllib.parse import quote

from .gateway import GatewayRefused
from .generation import is_old
from .profile import Profile
from .session import exists

TITLE_SECONDS = 120
UNPRUNED_SOURCE = "dashboard"
"""0.22 prunes idle sessions of most sources, `api_server` among them, but not open ones of this."""


def _path(session_id: str) -> str:
    return "/api/sessions/" + quote(session_id, safe="")


def open_session(profile: Profile, session_id: str) -> None:
    """Create a session that pruning spares. 0.19 prunes nothing, and creates it with the first run."""
    if profile.gateway.abilities().native_history:
        try:
            profile.gateway.call("POST", "/api/sessions", {"id": session_id, "source": UNPRUNED_SOURCE})
        except GatewayRefused as error:
            if error.code != "session_exists":
                raise


def spare_from_pruning(profile: Profile, session_ids: Iterable[str]) -> None:
    """Pin those of these sessions that 0.22 would prune: made on 0.19, or ended since by a rotation or the CLI."""
    if "pinned" not in profile.state.columns("sessions") or is_old(profile):
        return
    sql = "SELECT id FROM sessions WHERE NOT pinned AND (source != ? OR ended_at IS NOT NULL)"
    for session_id in {row[0] for row in profile.state.all(sql, UNPRUNED_SOURCE)}.intersection(session_ids):
        profile.gateway.call("PATCH", _path(session_id), {"pinned": True})


def set_title(profile: Profile, session_id: str, title: str) -> None:
    """Hermes refuses a title that another session has. An empty one clears it."""
    profile.gateway.call("PATCH", _path(session_id), {"title": title}, timeout=5)


def delete_sessions(profile: Profile, session_ids: Sequence[str]) -> None:
    """Takes them oldest first, and deletes the newest first: a rotation whose parent has gone would show as a chat."""
    for session_id in reversed(session_ids):
        try:
            if exists(profile.state, session_id):
                profile.gateway.call("DELETE", _path(session_id))
        except GatewayRefused as refusal:
            if refusal.code != "session_not_found":
                raise


def needs_titles(profile: Profile) -> bool:
    """0.19 titles no chat that comes over its API."""
    return is_old(profile) and profile.config.get("auxiliary", "title_generation", "enabled") is not False


def write_titles(profile: Profile, exchanges: Sequence[tuple[str, str]]) -> list[str | None]:
    """The model's title for each first question and answer, or None where it gave none."""
    return list(profile.script("chat_titles", exchanges, TITLE_SECONDS))
