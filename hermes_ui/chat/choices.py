"""What a chat can choose: its model, reasoning effort and personality."""

from __future__ import annotations

import difflib
import time
from typing import Any, Mapping

from ..core import Core
from ..errors import ApiError, Conflict, Invalid
from ..hermes import Profile, models
from ..store import file_stamp

MAX_CHOICE = 4096
LIST_SECONDS = 300
"""Hermes asks its providers for their models, which can take seconds."""

PERSONALITIES = {
    "default": "",
    "concise": "Answer in as few words as the question allows. No preamble and no recap.",
    "technical": "Write as a senior engineer to a peer: exact terms, real commands, trade-offs and failure modes.",
    "creative": "Be inventive. Offer unexpected angles and vivid wording, and several options where one would be dull.",
    "teacher": "Teach patiently. Start from what the user knows, go step by step, and give examples.",
    "skeptic": "Test every assumption, the user's and your own. Say what could be wrong and how to find out.",
    "pirate": "Talk like a cheerful old sea pirate, but keep every fact and command exact.",
    "kawaii": "Be sweet, bubbly and encouraging, with a kaomoji here and there, but keep every fact exact.",
    "noir": "Narrate like a weary detective in a rain-soaked city, while keeping every fact and command exact.",
}


class Choices:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._listed: dict[str, tuple[object, list[dict[str, Any]]]] = {}

    def personalities(self, profile: Profile) -> dict[str, str]:
        return {**PERSONALITIES, **models.personalities(profile)}

    def any_model(self, profile: Profile) -> bool | None:
        """Whether this Hermes takes any model id and an effort for one turn; None while it cannot be asked."""
        try:
            return profile.gateway.abilities().model_options
        except ApiError:
            return None

    def models(self, profile: Profile) -> list[dict[str, Any]]:
        """The configured model first, and each id once."""
        default = profile.model()
        offered: list[dict[str, Any]] = [{"id": default, "provider": None, "labels": ["default"]}] if default else []
        offered += [
            {"id": alias, "provider": None, "labels": [target]} for alias, target in models.aliases(profile).items()
        ]
        if self.any_model(profile):
            offered += self._from_hermes(profile)
            offered += [{"id": name, "provider": None, "labels": []} for name in self._core.options.models]
        merged: dict[str, dict[str, Any]] = {}
        for model in offered:
            first = merged.setdefault(model["id"], {**model, "labels": []})
            first["labels"] += [label for label in model["labels"] if label not in first["labels"]]
        return list(merged.values())

    def _from_hermes(self, profile: Profile) -> list[dict[str, Any]]:
        stamp = (file_stamp(*profile.key_files()), time.monotonic() // LIST_SECONDS)
        known = self._listed.get(profile.name)
        if not known or known[0] != stamp or not known[1]:
            known = self._listed[profile.name] = (stamp, models.listed_models(profile))
        return known[1]

    def provider_of(self, profile: Profile, model: str) -> str | None:
        """The provider that lists this model, if it is not the configured one."""
        return next((known["provider"] for known in self.models(profile) if known["id"] == model), None)

    def suggestion(self, profile: Profile, typed: str | None) -> str | None:
        known = {model["id"].lower(): model["id"] for model in self.models(profile)} if typed else {}
        if not typed or typed in known.values():
            return None
        return next((known[near] for near in difflib.get_close_matches(typed.lower()[:200], known, 1, 0.75)), None)

    def hint(self, profile: Profile, typed: str | None) -> str:
        near = self.suggestion(profile, typed)
        return f" Did you mean the model {near}?" if near else ""

    def check(self, profile: Profile, choices: Mapping[str, str | None]) -> None:
        """Refuse what Hermes would silently ignore."""
        for name, value in choices.items():
            if value and len(value) > MAX_CHOICE:
                raise Invalid(f"`{name}` is longer than the limit of {MAX_CHOICE} characters.")
        model, effort, personality = (choices.get(name) for name in ("model", "reasoning_effort", "personality"))
        if personality and personality not in self.personalities(profile):
            raise Invalid(
                f"There is no personality {personality!r}. Choose from: {', '.join(self.personalities(profile))}."
            )
        if effort and effort not in models.EFFORTS:
            raise Invalid(f"`reasoning_effort` must be one of: {', '.join(models.EFFORTS)}.")
        if (model or effort) and self.any_model(profile) is False:
            if effort:
                raise Conflict("Reasoning effort for one chat needs Hermes 0.22. Update Hermes.", "needs_newer_hermes")
            if model not in (profile.model(), *models.aliases(profile)):
                raise Conflict(
                    f"This Hermes can switch only to an alias in its model_routes, and {model!r} is none. "
                    f"Any other model needs Hermes 0.22.{self.hint(profile, model)}",
                    "needs_newer_hermes",
                )
