"""Who may call the server: host and origin checks, sign-in, and devices. docs/security.md has the rules."""

from ..core import Command, Feature
from . import codes, credentials, devices, names, pair, policy, routes, state
from .codes import Codes
from .devices import EXTENSION, Devices, digest
from .guard import guard
from .listening import Listening, listen, port_refused
from .password import Password
from .policy import Access, note_loss

FEATURE = Feature(
    routes=routes.ROUTES,
    migrations=[state.TABLE, devices.TABLES, codes.TABLE],
    settings=policy.SETTINGS,
    commands=[
        Command("pair", "print a one-time link that signs a device in, or approve a code", pair.run, pair.arguments)
    ],
)

__all__ = [
    "EXTENSION",
    "FEATURE",
    "Access",
    "Codes",
    "Devices",
    "Listening",
    "Password",
    "credentials",
    "digest",
    "guard",
    "listen",
    "names",
    "note_loss",
    "port_refused",
]
