"""Connecting, testing and disconnecting a provider."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import urlsplit

from .. import runner
from ..core import Core
from ..errors import Conflict, Invalid, Upstream
from ..hermes import Profile, model_choice, providers
from ..hermes.providers import Provider
from ..http import Json, Request
from ..jobs import Job, Jobs
from .catalog import Catalog

MAX_KEY = 4096
MAX_URL = 2000
SIGN_IN_SECONDS = 20 * 60


def model_name(request: Request) -> str:
    model = request.field("model", str).strip()
    if not 0 < len(model) <= 300 or not model.isprintable():
        raise Invalid("`model` must be a model's id: one line of at most 300 characters.")
    return model


def _key(request: Request) -> str:
    key = (request.optional("key", str) or "").strip()
    if len(key) > MAX_KEY or not re.fullmatch(r"[!-~]*", key):
        raise Invalid(f"A key has no spaces or special letters, and at most {MAX_KEY} characters. Copy it again.")
    return key


def _url(text: str) -> str:
    url = re.sub(r"/(chat/completions|models)$", "", text.strip().rstrip("/"))
    if len(url) > MAX_URL or not re.fullmatch(
        r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?(?:/[^\s$#]*)?", url
    ):
        raise Invalid("The address must look like http://127.0.0.1:8000/v1, with no user name or password in it.")
    return url if urlsplit(url).path else url + "/v1"


def _named(request: Request, core: Core) -> tuple[Profile, Provider]:
    profile = core.profile(request)
    return profile, core.use(Catalog).find(profile, request.params["id"])


def add_endpoint(request: Request, core: Core) -> Json:
    """Takes `{name, url, key?}` of an OpenAI-compatible server. Gives `{id}`."""
    profile, key, url = core.profile(request), _key(request), _url(request.field("url", str))
    provider_id = providers.endpoint_id(request.field("name", str))
    name = provider_id.partition(":")[2]
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,39}", name):
        raise Invalid("The name must have 1 to 40 letters from a to z, digits, spaces, dots or dashes.")
    known = core.use(Catalog).of(profile)
    if {name, provider_id} & {providers.CUSTOM, "auto", *(provider.id for provider in known)}:
        raise Conflict(f"There is a provider named {name} already. Choose another name.")
    providers.add_endpoint(profile, name, url, key)
    core.changed("providers", "health", "chat")
    return {"id": provider_id}


def connect(request: Request, core: Core) -> Json:
    """Takes `{key, url?}`; LM Studio needs no key. Hermes stores the key in its auth.json. Gives `{id}`."""
    key, url = _key(request), request.optional("url", str)
    profile, provider = _named(request, core)
    if not provider.key_names:
        raise Invalid(f"{provider.name} takes no key here. {provider.hint or 'Sign in instead.'}")
    if provider.id == providers.LM_STUDIO:
        url = url or providers.LM_STUDIO_URL
    elif not key:
        raise Invalid(f"`key` is missing: paste your {provider.name} API key.")
    if url and not provider.url_name:
        raise Invalid(f"Hermes has a fixed address for {provider.name}. Add a custom endpoint instead.")
    if provider.own:
        raise Conflict(f"{provider.name} is connected already. Disconnect it first to use another key.")
    if url:
        profile.env.update({provider.url_name: _url(url)})
    if key:
        providers.add_key(profile, provider.id, key)
    core.changed("providers", "health", "chat")
    return {"id": provider.id}


def disconnect(request: Request, core: Core) -> Json:
    """Removes the provider's credentials. Gives `{restart}`: whether a running gateway still holds one from .env."""
    profile, provider = _named(request, core)
    named = provider.id.startswith(providers.CUSTOM)
    if named and model_choice.default_provider(profile, core.use(Catalog).of(profile)) == provider.id:
        raise Conflict("The default model runs on this endpoint. Choose another default model first.")
    if provider.sources and not provider.own:
        raise Conflict(f"{provider.name}'s credentials come from {provider.sources[0]}. Remove them there.")
    providers.remove_stored(profile, provider)
    own_key = [providers.endpoint_key_name(provider.entry)] if provider.entry else []
    names = [name for name in (*provider.key_names, provider.url_name, *own_key) if name in profile.env.read()]
    profile.env.update(dict.fromkeys(names))
    model_choice.release_helpers(profile, provider)
    providers.remove_endpoint(profile, provider)
    core.changed("providers", "health", "chat")
    return {"restart": bool(set(names) & set(provider.key_names)) and bool(profile.host().process.pid())}


class SignIns:
    """The code of each sign-in that waits for the user, by agent and provider."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.waiting: dict[tuple[str, str], Json] = {}

    def run(self, profile: Profile, provider: Provider, job: Job) -> None:
        key, said = (profile.name, provider.id), []

        def hear(text: str) -> None:
            job.write(text)
            said.append(text)
            if key not in self.waiting and (prompt := providers.device_prompt("".join(said))):
                self.waiting[key] = {**prompt, "job": job.id}
                self._core.changed("providers")

        try:
            command = providers.sign_in_command(profile, provider.id)
            done = runner.run(command, profile.install.env, SIGN_IN_SECONDS, on_output=hear, cancel=job.cancel)
            if done.status:
                raise Upstream("The sign-in did not finish. " + done.last_line[-300:])
        finally:
            self.waiting.pop(key, None)
            self._core.changed("providers", "health", "chat")


def sign_in(request: Request, core: Core) -> Json:
    """Starts a browser sign-in and gives `{job}`. Its page and code then appear as the provider's `sign_in`."""
    profile, provider = _named(request, core)
    if provider.method != "sign_in":
        raise Invalid(f"{provider.name} has no browser sign-in here. {provider.hint or 'Connect it with a key.'}")
    title = f"Sign in to {provider.name}" + ("" if profile is core.hermes.default else f" for {profile.name}")
    return {"job": core.use(Jobs).start(title, lambda job: core.use(SignIns).run(profile, provider, job)).id}


def _call(core: Core, profile: Profile, provider: Provider, payload: Json) -> Any:
    try:
        return profile.script("provider_calls", {**payload, "provider": provider.id, "url": provider.url}, 150)
    except Invalid as error:
        raise Upstream(f"{provider.name}: {core.hermes.redact(error.message)[:500]}", "provider") from error


def models(request: Request, core: Core) -> Json:
    """Asks the provider, through Hermes, and gives `{models: [id]}`."""
    return {"models": _call(core, *_named(request, core), {"op": "models"})}


def test(request: Request, core: Core) -> Json:
    """Takes `{model}` and sends it one short message. Gives `{reply, seconds}`, or 502 with the provider's error."""
    model = model_name(request)
    return trial_reply(core, *_named(request, core), model)


def trial_reply(core: Core, profile: Profile, provider: Provider, model: str) -> Json:
    result = _call(core, profile, provider, {"op": "test", "model": model})
    return {**result, "reply": core.hermes.redact(result["reply"])}
