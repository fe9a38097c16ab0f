"""Telling the user that a reply has ended, failed or needs approval: in the page, or else through a channel."""

from ..config import Setting
from ..core import Feature
from ..language import ENGLISH, language_tag
from . import routes
from .alerts import Alerts, channel_name

FEATURE = Feature(
    routes=routes.ROUTES,
    settings=[
        Setting(
            "alert_channel",
            "",
            "Where `hermes send` delivers an alert that no browser has seen, such as `telegram`. Empty turns it off.",
            channel_name,
        ),
        Setting(
            "alert_language",
            ENGLISH,
            "The language of those messages. It follows the page that last tested the channel or showed an alert.",
            language_tag,
        ),
    ],
    start=lambda core: core.events.listeners.append(core.use(Alerts).hear),
)
