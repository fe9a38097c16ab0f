"""What must be in a profile's files before a gateway can serve it over the API."""

from __future__ import annotations

import os
import socket

from . import generation, start_hook
from .config_file import Change
from .home import Hermes
from .profile import Profile

MIN_KEY = 16
"""Hermes keeps its API off with a shorter key."""


def prepare(profile: Profile, hermes: Hermes) -> None:
    host = profile.host()
    if host is not profile:
        multiplex(hermes)
    elif host is not hermes.default:
        give_port(host, hermes)
    elif hermes.profiles()[1:]:
        start_hook.install(host.home)
    if len(host.api_setting("key")) < MIN_KEY or host.config.get("gateway", "multiplex_profiles"):
        give_key(host)
    host.env.update({"API_SERVER_ENABLED": "true"})


def admit(profile: Profile) -> None:
    """0.22 wants each profile's own key. 0.19 does not, and would drop the bots of a profile that gained one."""
    if profile.host() is not profile and (generation.version(profile) or ()) >= (0, 22):
        give_key(profile)


def multiplex(hermes: Hermes) -> None:
    """Have the default profile's gateway serve, from its next start, every profile that has none of its own."""
    root = hermes.default
    start_hook.install(root.home)
    changes = [Change("set", ["gateway", "multiplex_profiles"], True)]
    if root.config.get("multiplex_profiles") is False:
        changes.append(Change("delete", ["multiplex_profiles"]))
    elif root.config.get("gateway", "multiplex_profiles") is True:
        return
    for profile in hermes.profiles()[1:]:
        if profile.host() is profile:
            stand_alone(profile, hermes)
    root.config.edit(*changes)


def give_key(profile: Profile) -> None:
    if len(profile.env.read().get("API_SERVER_KEY", "")) < MIN_KEY:
        known = profile.api_setting("key")  # from config.yaml, or the environment
        profile.env.update({"API_SERVER_KEY": known if len(known) >= MIN_KEY else os.urandom(24).hex()})


def spare_port(hermes: Hermes, taken: set[int]) -> int:
    """The first after the default profile's that no profile names and nothing holds."""
    named = taken | {profile.port() for profile in hermes.profiles()}
    port = hermes.default.port()
    while True:
        port += 1
        if port not in named:
            with socket.socket() as trial:
                try:
                    trial.bind(("127.0.0.1", port))
                except OSError:
                    continue
            return port


def give_port(profile: Profile, hermes: Hermes) -> None:
    if not profile.api_setting("port") or profile.port() == hermes.default.port():
        profile.env.update({"API_SERVER_PORT": str(spare_port(hermes, set()))})


def stand_alone(profile: Profile, hermes: Hermes) -> None:
    """Take it from the shared gateway. 0.22 goes by the setting; 0.19 leaves alone a profile that has an API key."""
    give_key(profile)
    give_port(profile, hermes)
    profile.config.edit(Change("set", ["gateway", "standalone"], True))


def share(profile: Profile) -> None:
    """Hand it back to the shared gateway. Its own must have stopped."""
    profile.env.update({"API_SERVER_PORT": None, "API_SERVER_ENABLED": None})
    profile.config.edit(Change("delete", ["gateway", "standalone"]))
    (profile.home / "gateway_state.json").unlink(missing_ok=True)
