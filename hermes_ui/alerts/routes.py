"""The routes of alerts."""

from __future__ import annotations

from ..core import Core
from ..errors import Invalid
from ..hermes import messaging
from ..http import Json, Request, Route
from ..language import Language
from .alerts import Alerts, channel_name


def read(request: Request, core: Core) -> Json:
    """Gives `{channels: [{target, label}], error}`: the channels that Hermes knows, and why the last send failed."""
    return {"channels": messaging.channels(core.hermes.default), "error": core.use(Alerts).error}


def seen(request: Request, core: Core) -> Json:
    """Says that the user has seen an `alert` event, so that it is not sent to their channel. `?language=` becomes the
    `alert_language` setting."""
    core.use(Alerts).dismiss(request.params["id"])
    _follow_language(request, core)
    return {}


def test(request: Request, core: Core) -> Json:
    """Takes `{channel}` and sends a test message there with `hermes send`. `?language=` is the message's, and becomes
    the `alert_language` setting."""
    try:
        channel = channel_name(request.field("channel", str))
    except ValueError as error:
        raise Invalid(f"`channel` {error}") from error
    if not channel:
        raise Invalid("Name a channel, such as `telegram`.")
    t = Language(request.query.get("language")).t
    core.use(Alerts).send(channel, t("Hermes UI can reach you here."), "")
    _follow_language(request, core)
    return {}


def _follow_language(request: Request, core: Core) -> None:
    tag = request.query.get("language")
    if tag and tag != core.settings.get("alert_language"):
        core.settings.update({"alert_language": tag})


ROUTES = [
    Route("GET", "/api/alerts", read),
    Route("POST", "/api/alerts/test", test),
    Route("POST", "/api/alerts/{id}/seen", seen),
]
