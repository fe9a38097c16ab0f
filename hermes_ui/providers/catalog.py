"""What the installed Hermes knows. Asking takes a second, so the last answer is kept on disk."""

from __future__ import annotations

import json
from contextlib import suppress

from ..core import Core
from ..errors import NotFound
from ..hermes import Profile
from ..hermes.providers import Provider, providers
from ..http import Json
from ..lookups import Lookups
from ..store import file_stamp, read_record, write_atomic


class Catalog:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._file = core.options.folder / "providers.json"
        self.known: Json = {"providers": [], "helpers": [], **read_record(self._file)}

    def _ask(self) -> None:
        self.known = self._core.hermes.default.script("provider_calls", {"op": "catalog"})
        with suppress(OSError):  # a full disk only costs the next start that second
            write_atomic(self._file, json.dumps(self.known).encode())

    def refresh(self) -> str | None:
        """Ask in the background, once for each gateway process, since an update restarts it. Gives why that failed."""
        stamp = (self._core.hermes.install.find(), file_stamp(self._core.hermes.default.process.pid_file))
        _, error, _ = self._core.use(Lookups).get("providers", "catalog", stamp, self._ask)
        return error

    def of(self, profile: Profile, wait: bool = True) -> list[Provider]:
        if wait and not self.known["providers"]:
            self._ask()
        return providers(profile, self.known["providers"])

    def find(self, profile: Profile, provider_id: str) -> Provider:
        for provider in self.of(profile):
            if provider.id == provider_id:
                return provider
        raise NotFound(f"This Hermes knows no provider {provider_id[:80]!r}. GET /api/providers lists them.")
