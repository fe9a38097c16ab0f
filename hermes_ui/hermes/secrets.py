"""Keeps secrets out of whatever text reaches the browser."""

from __future__ import annotations

import json
import re
import threading
from contextlib import suppress
from typing import Any, Callable, Iterator, Sequence
from urllib.parse import quote

from ..config import Options
from ..errors import Invalid
from ..store import file_stamp, read_record
from .profile import Profile

MASK = "[redacted]"
MIN_SECRET = 8
"""A shorter value could be part of an ordinary word. Only a password counts then, and only where it stands alone."""
MIN_PASSWORD = 4

_SECRET_NAME = (
    r"(?i)(?:^|[_.-]|api|access|refresh|auth|pg)"
    r"(?:keys?|token|secret|passw(?:or)?d|pass|passphrase|credentials?|authorization|cookie|webhook_url)"
    r"(?:$|_(?!env|file|path|url|type|limit))"
)
TOKEN_IN_PATH = r"(?<=/)(?=[\w=-]*\d)[\w=-]{24,}(?=[/?]|$)"
"""Hosted MCP servers put their key in the address. In a log such a word is more often a commit or an id."""
_PLACEHOLDERS = {"none", "null", "true", "false", "auto", "password"}
_SHAPES = (
    r"\b(?:(?:sk-|[sr]k_|xai-|nvapi-|hf_|gsk_|pplx-|tvly-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AIza|pypi-"
    r"|ya29\.)[\w-]{16,}"
    r"|npm_[A-Za-z0-9]{36}"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}\b"
    r"|(?<!-)eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+)"
    r"|[0-9]{8,10}:[\w-]{35}"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^\0]{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY-----|[\w+/=\s\\]*)"
)
_LABELLED = (
    r"(?i)(?=[abdhpst_?&:])"  # the possible first characters, which spares most positions the rest
    r"(?:(\bbearer |\bauthorization: basic |hooks\.slack\.com/services/|discord\.com/api/webhooks/|[?&]key="
    r"|(?:api[_-]?key|(?<!session)_key|token|secret|password)\\?[\"']?[ \t]?[=:][ \t]?\\?[\"']?)[^\s\0\"',;&\[\\]{8,}"
    r"|(://[^\s/:@]{0,100}:)[^\s/@]{1,200}(?=@))"
)


def is_secret_name(name: str) -> bool:
    """Whether a key or variable of this name holds a secret."""
    return bool(re.search(_SECRET_NAME, re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)))


def secret_values(data: Any, name: str = "") -> Iterator[str]:
    """Every secret in parsed configuration."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from secret_values(value, str(key))
    elif isinstance(data, list):
        for before, value in zip([None, *data], data):  # a command's arguments: --token x, or --token=x
            flag, equals, rest = str(value).partition("=")
            if equals and flag.startswith("--"):
                yield from secret_values(rest, flag)
            else:
                yield from secret_values(value, str(before) if str(before).startswith("--") else name)
    elif type(data) in (str, int) and is_secret_name(name):
        value = re.sub(r"(?i)^(?:bearer|basic|token) ", "", str(data).strip())
        least = MIN_PASSWORD if "pass" in name.lower() else MIN_SECRET
        if len(value) >= least and "${" not in value and value.lower() not in _PLACEHOLDERS:
            yield value


class Redactor:
    """A call checks the secrets' files for changes, so give it whole texts rather than single lines.

    NUL may separate texts: no secret reaches across one.
    """

    def __init__(self, profiles: Callable[[], Sequence[Profile]], options: Options) -> None:
        self._profiles = profiles
        self._fixed = {**options.env, "password": options.password}
        self._lock = threading.Lock()
        self._stamp: object = None
        self._values: list[str] = []

    def values(self) -> list[str]:
        """The secrets, also as JSON and URLs write them, longest first. A replaced one stays: logs still hold it."""
        profiles = self._profiles()
        with self._lock:
            stamp = file_stamp(*(path for each in profiles for path in each.key_files()))
            if stamp != self._stamp:
                found = set(self._values)
                for value in secret_values([self._fixed, *(data for each in profiles for data in _sources(each))]):
                    found |= {value, json.dumps(value)[1:-1], quote(value, safe="", errors="replace")}
                self._stamp, self._values = stamp, sorted(found, key=len, reverse=True)
            return self._values

    def __call__(self, text: str) -> str:
        for value in self.values():
            if len(value) >= MIN_SECRET:
                text = text.replace(value, MASK)
            elif value in text:
                text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", MASK, text)
        return re.sub(_LABELLED, lambda found: (found[1] or found[2]) + MASK, re.sub(_SHAPES, MASK, text))


def _sources(profile: Profile) -> Iterator[Any]:
    with suppress(OSError):
        yield profile.env.read()
    yield read_record(profile.home / "auth.json")
    yield profile.config.data()
    if profile.config.problem():  # a file that does not parse still holds its keys
        with suppress(Invalid):
            pairs = re.findall(r"""(?m)^[ \t-]*([\w.-]+):[ \t]+["']?([^\s"']+)""", profile.config.text())
            yield [{name: value} for name, value in pairs]
