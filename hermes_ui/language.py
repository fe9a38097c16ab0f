"""The user's language, for what the server writes and the page never sees: an export, an alert, the extension."""

from __future__ import annotations

import json
import re
from pathlib import Path

from .errors import Invalid

ENGLISH = "en"
_LOCALES = Path(__file__).parent / "vendor" / "locales"


def language_tag(text: str) -> str:
    tags = [ENGLISH, *sorted(path.stem for path in _LOCALES.glob("*.json"))]
    if text not in tags:
        raise ValueError(f"must be one of these languages: {', '.join(tags)}.")
    return text


class Language:
    """Reads the page's two catalogues. Make one when it is needed and let it go: an idle server holds none."""

    def __init__(self, tag: str | None = None) -> None:
        try:
            self.tag = language_tag(tag or ENGLISH)
        except ValueError as error:
            raise Invalid(f"`language` {error}") from error
        self.strings: dict[str, str] = {}
        for folder in () if self.tag == ENGLISH else (_LOCALES / "server", _LOCALES):
            catalogue = json.loads((folder / f"{self.tag}.json").read_bytes())
            self.strings.update((key, entry) for key, entry in catalogue.items() if isinstance(entry, str))

    def named(self, text: str) -> str:
        """A text that is translated only if the whole of it is a key."""
        return self.strings.get(text, text)

    def t(self, text: str, **values: object) -> str:
        """As in the page: `text` is a literal, with `{name}` for each value."""
        named = self.named(text)
        return re.sub(r"\{(\w+)\}", lambda hole: str(values[hole[1]]), named) if values else named
