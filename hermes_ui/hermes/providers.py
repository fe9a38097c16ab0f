"""The providers of a profile and their credentials. Only Hermes's own `auth` command writes auth.json."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Mapping, Sequence

from ..errors import ApiError, Upstream
from ..store import read_record
from ..text import without_escapes
from .config_file import Change
from .profile import Profile

CUSTOM = "custom"
"""The endpoint written straight into `model:`. Named ones are `custom:<name>`."""
LM_STUDIO = "lmstudio"
LM_STUDIO_URL = "http://127.0.0.1:1234/v1"
DEVICE_SIGN_IN = ("nous", "openai-codex", "xai-oauth", "minimax-oauth")
"""Hermes's other sign-ins need a terminal, or another program's login."""
_HINTS = {
    "aws_sdk": "Hermes uses this machine's AWS credentials. Run `aws configure`, or set AWS_PROFILE and AWS_REGION in "
    "Hermes's .env, then choose a model here.",
    "vertex": "Hermes uses this machine's Google Cloud credentials. Run `hermes model` in the Terminal to set them up.",
}
_SIGN_IN = re.compile(r"1\. Open[^\n]*?:\s+(https?://\S+)\s+2\.[^\n]*?code:\s+(\S+)\s")
MAX_CREDENTIALS = 20


@dataclass
class Provider:
    id: str
    name: str
    method: str
    """`key`, `sign_in`, `endpoint` or `outside` (set up in some other program)."""
    key_names: Sequence[str] = ()
    url_name: str = ""
    signup: str = ""
    hint: str = ""
    url: str | None = None
    """Its address, if the user gave one."""
    entry: str | None = None
    """A named endpoint's key under `providers:`."""
    sources: list[str] = field(default_factory=list)
    """Where its credentials come from. It is connected if there are any."""
    problem: str | None = None
    """What Hermes noted when it last used them."""

    @property
    def own(self) -> bool:
        """Whether it is set up in this profile's files, rather than borrowed."""
        return any(source.startswith(("auth.json", ".env", "config.yaml")) for source in self.sources)


def auth_files(profile: Profile) -> list[Path]:
    """A profile with no credentials for a provider borrows the default profile's."""
    return list(dict.fromkeys([profile.home / "auth.json", Path(profile.install.env["HERMES_HOME"]) / "auth.json"]))


def _stored(path: Path) -> dict[str, list[Mapping[str, Any]]]:
    store = read_record(path)
    with suppress(AttributeError, TypeError):
        signed_in = {
            name: [{"source": "sign-in"}]
            for name, state in (store.get("providers") or {}).items()
            if state.get("access_token") or (state.get("tokens") or {}).get("access_token")
        }
        pools = {
            name: [entry for entry in entries if not str(entry.get("source")).startswith(("env:", "config:", "model_"))]
            for name, entries in (store.get("credential_pool") or {}).items()
        }
        return {**signed_in, **{name: entries for name, entries in pools.items() if entries}}
    return {}


def endpoint_id(name: str) -> str:
    return f"{CUSTOM}:{name.strip().lower().replace(' ', '-')}"


def _endpoints(profile: Profile) -> list[Provider]:
    named, listed = profile.config.get("providers"), profile.config.get("custom_providers")
    entries: list[tuple[Any, Any]] = list(named.items()) if isinstance(named, dict) else []
    entries += [(None, entry) for entry in listed] if isinstance(listed, list) else []
    found = []
    for key, entry in entries:
        if isinstance(entry, dict) and (url := entry.get("api") or entry.get("url") or entry.get("base_url")):
            name = str(entry.get("name") or key)
            found.append(Provider(endpoint_id(str(key or name)), name, "endpoint", url=str(url), entry=key))
    url = profile.config.get("model", "base_url")
    if url and profile.config.get("model", "provider", default="auto") in (CUSTOM, "auto"):
        found.append(Provider(CUSTOM, "Custom endpoint", "endpoint", url=str(url)))
    for provider in found:
        provider.sources.append("config.yaml")
    return found


def _built_in(known: Mapping[str, Any]) -> Provider:
    method = "key" if known["auth"] == "api_key" and known["key_names"] else "outside"
    method = "sign_in" if known["id"] in DEVICE_SIGN_IN else "endpoint" if known["id"] == LM_STUDIO else method
    hint = _HINTS.get(known["auth"], "Run `hermes model` in the Terminal to set it up.") if method == "outside" else ""
    names = known["key_names"] if method in ("key", "endpoint") else ()
    return Provider(known["id"], known["name"], method, names, known["url_name"], known["signup"], hint)


def providers(profile: Profile, catalog: Sequence[Mapping[str, Any]]) -> list[Provider]:
    """The user's endpoints, then all that the `catalog` of the installed Hermes names."""
    env = profile.env.read()
    stores = [_stored(path) for path in auth_files(profile)]
    found = _endpoints(profile)
    found += [_built_in(known) for known in catalog if known["id"] != CUSTOM and known["auth"] != "virtual"]
    for provider in found:
        provider.url = provider.url or env.get(provider.url_name) or None
        names = [*provider.key_names, *([provider.url_name] if provider.id == LM_STUDIO else [])]
        provider.sources += [f".env ({name})" for name in names if env.get(name)]
        provider.sources += [f"environment ({name})" for name in names if profile.install.env.get(name)]
        for index, store in enumerate(stores):
            if entries := store.get(provider.id) or store.get(provider.entry or ""):
                provider.sources.append("the default agent" if index else "auth.json")
                if all(entry.get("last_status") in ("exhausted", "dead") for entry in entries):
                    provider.problem = str(entries[0].get("last_error_message") or "The provider refused it.")[:300]
                break
    return found


def add_key(profile: Profile, provider_id: str, key: str) -> None:
    """The key goes on standard input. A running gateway reads auth.json for each turn, unlike .env."""
    if provider_id == "openrouter":  # Hermes passes over this one's stored keys whenever a custom address is set
        profile.env.update({"OPENROUTER_API_KEY": key})
    done = profile.cli("auth", "add", provider_id, "--type", "api-key", "--label", "Hermes UI", stdin=key + "\n")
    if done.status:
        raise Upstream(f"Hermes did not store the key: {done.last_line.replace(key, 'the key')}")


def endpoint_key_name(name: str) -> str:
    return "ENDPOINT_" + re.sub(r"[^a-z0-9]", lambda found: f"_{ord(found[0]):X}", str(name)).upper() + "_API_KEY"


def add_endpoint(profile: Profile, name: str, url: str, key: str) -> None:
    """Chats take its key from auth.json, but the side tasks of 0.19 only from the variable that `key_env` names."""
    variable = endpoint_key_name(name)
    if key:
        profile.env.update({variable: key})
    try:
        profile.config.edit(
            Change("set", ["providers", name], {"base_url": url, **({"key_env": variable} if key else {})})
        )
        if key:
            add_key(profile, endpoint_id(name), key)
    except ApiError:
        profile.env.update({variable: None})
        if profile.config.get("providers", name):
            profile.config.edit(Change("delete", ["providers", name]))
        raise


def remove_endpoint(profile: Profile, provider: Provider) -> None:
    """Take a named endpoint out of config.yaml. Any other provider has no entry there."""
    if provider.entry:
        profile.config.edit(Change("delete", ["providers", provider.entry]))
    elif provider.id.startswith(f"{CUSTOM}:"):
        entries = [item for item in profile.config.get("custom_providers") if isinstance(item, dict)]
        named = [item for item in entries if str(item.get("name")) == provider.name]
        profile.config.edit(*(Change("remove", ["custom_providers"], item) for item in named))


def remove_stored(profile: Profile, provider: Provider) -> None:
    for _ in range(MAX_CREDENTIALS):
        store = _stored(auth_files(profile)[0])
        name = next((name for name in (provider.id, provider.entry) if name in store), None)
        if not name:
            return
        done = profile.cli("auth", "remove", name, str(store[name][0].get("id") or 1))
        if done.status:
            raise Upstream(f"Hermes did not remove the credential: {done.last_line}")
    raise Upstream(f"Some credentials remain. Disconnect again, or see `hermes auth list {provider.id}`.")


def sign_in_command(profile: Profile, provider_id: str) -> list[str]:
    return profile.argv("auth", "add", provider_id, "--type", "oauth", "--no-browser")


def device_prompt(output: str) -> dict[str, str] | None:
    """The page to open and the code to enter there, once the sign-in command has printed them."""
    found = _SIGN_IN.search(without_escapes(output))
    return {"url": found[1], "code": found[2]} if found else None
