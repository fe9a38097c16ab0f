"""The messaging platforms, and their settings in a profile's .env."""

from __future__ import annotations

from typing import NamedTuple

from .config_file import Change
from .profile import Profile

_ADDRESS = r"[^\s@,]+@[^\s@,]+"
_HOST = r"[A-Za-z0-9.:-]+"
_PORT = r"[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5]"


class Field(NamedTuple):
    name: str
    label: str
    pattern: str
    example: str
    secret: bool = False
    default: str = ""
    optional: bool = False


class Platform(NamedTuple):
    """Its first field tells one bot from another."""

    id: str
    name: str
    help: str
    users: Field
    fields: tuple[Field, ...]


PLATFORMS = (
    Platform(
        "telegram",
        "Telegram",
        "Send /newbot to @BotFather in Telegram, and paste the token that it gives you. Name no user, and whoever "
        "writes to the bot can ask to pair; name some, and Hermes ignores everyone else.",
        Field("TELEGRAM_ALLOWED_USERS", "Allowed user ids", r"\d+", "123456789"),
        (Field("TELEGRAM_BOT_TOKEN", "Bot token", r"\d+:[\w-]{30,}", "123456789:AA…", True),),
    ),
    Platform(
        "discord",
        "Discord",
        "In Discord's Developer Portal, make an application with a bot, turn on its Message Content intent, and "
        "invite it to your server.",
        Field("DISCORD_ALLOWED_USERS", "Allowed user ids", r"\d+", "284102345871466496"),
        (Field("DISCORD_BOT_TOKEN", "Bot token", r"[\w-]+\.[\w-]+\.[\w-]+", "MTA….GhI….xYz…", True),),
    ),
    Platform(
        "slack",
        "Slack",
        "Make a Slack app from the manifest that `hermes slack manifest` prints, turn on Socket Mode, and install it.",
        Field("SLACK_ALLOWED_USERS", "Allowed member ids", r"[UW][A-Z0-9]+", "U01ABC2DEF3"),
        (
            Field("SLACK_BOT_TOKEN", "Bot token", r"xoxb-[\w,-]+", "xoxb-…", True),
            Field("SLACK_APP_TOKEN", "App token", r"xapp-[\w-]+", "xapp-…", True),
        ),
    ),
    Platform(
        "email",
        "Email",
        "Give the agent a mailbox of its own: it reads and answers what arrives there. Most providers want an app "
        "password. Hermes 0.22 drops all mail until you name the server that vouches for senders: the first word of "
        "a received mail's Authentication-Results header.",
        Field("EMAIL_ALLOWED_USERS", "Allowed senders", _ADDRESS, "you@example.com"),
        (
            Field("EMAIL_ADDRESS", "Address", _ADDRESS, "agent@example.com"),
            Field("EMAIL_PASSWORD", "Password", r".+", "", True),
            Field("EMAIL_IMAP_HOST", "IMAP server", _HOST, "imap.example.com"),
            Field("EMAIL_IMAP_PORT", "IMAP port", _PORT, "993", default="993"),
            Field("EMAIL_SMTP_HOST", "SMTP server", _HOST, "smtp.example.com"),
            Field("EMAIL_SMTP_PORT", "SMTP port", _PORT, "587", default="587"),
            Field("EMAIL_AUTHSERV_ID", "Server that vouches for senders", _HOST, "mx.google.com", optional=True),
        ),
    ),
)


def switch(profile: Profile, platform: Platform, enabled: bool) -> None:
    """Its credentials in .env turn a platform on, unless config.yaml has a word on it."""
    section = ["platforms", platform.id]
    if enabled and profile.config.get(*section, "enabled") is False:
        profile.config.edit(Change("delete", [*section, "enabled"]))
    elif not enabled and profile.config.get(*section):
        profile.config.edit(Change("set", [*section, "enabled"], False))
