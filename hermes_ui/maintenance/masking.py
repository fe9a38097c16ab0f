"""Shows config.yaml with a stand-in for each secret, and puts the secrets back when it is saved.

It works on the text, so that it also covers a file that does not parse and a key that is commented out.
"""

from __future__ import annotations

import hmac
import re
from typing import Iterator

from ..core import Core
from ..errors import Invalid
from ..hermes.secrets import MASK, TOKEN_IN_PATH, is_secret_name

MIGRATION = "CREATE TABLE mask_keys (value BLOB NOT NULL)"
_STAND_IN = re.compile("••••[0-9a-f]{8}")
_NAMED = re.compile(r"""(?<![\w.-])([\w.-]{1,80})["']?(?:[ \t]*:[ \t]+|:(?=["'])|=|(?<=[a-z])["']?,?\s+(?:- )?)""")
_QUOTED = re.compile(r"""(?:[&!]\S{1,100}[ \t]+)?(?:"((?:[^"\\\n]|\\.)*)|'((?:[^'\n]|'')*))""")
_PLAIN = re.compile(r"(?:[&!]\S{1,100}[ \t]+)?((?:[^\s#]|(?<=\S)#|[ \t]+(?=[^\s#]))*)")
_WORD_END = re.compile(r"""[\s"'&]""")
_ITEM_END = re.compile(r"(?<!\$)\{|[,\]}\n]|[ \t]#")
_LINE_END = re.compile(r"\n|[ \t]#")
_HARMLESS = re.compile(r"(?i)(?:bearer )?\$\{[^}]*\}|null|none|true|false|")
_OPENS = re.compile(r"~|[|>][-+0-9]*|\[.*|\{.*")
"""Without quotes, these are YAML's own marks."""
_PAIRS = r"""["']?(?:\w+_)?(?:env|headers)["']?:"""
_PAIR_SECTIONS = (
    rf"(?m)^( *){_PAIRS}[ \t]*(?:[&#].*)?\r?\n(?P<pairs>(?:(?:\1 .*|#.*|\r?)(?:\n|\Z))*)",
    rf"""(?<![\w"']){_PAIRS}\s*\{{(?P<pairs>(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\$\{{[^}}]*\}}|[^}}])*)""",
)


def _named_values(text: str) -> Iterator[tuple[int, int]]:
    """What follows `api_key:`, `TOKEN=` or `--password`; and every variable and header, whatever its name."""
    sections = (range(*found.span("pairs")) for pattern in _PAIR_SECTIONS for found in re.finditer(pattern, text))
    in_pairs = {place for section in sections for place in section}
    counted = depth = covered = 0
    for found in _NAMED.finditer(text):
        is_flag, is_pair = found[1].startswith("--"), ":" in found[0] and found.start() in in_pairs
        if not (is_pair or (is_secret_name(found[1]) and (is_flag or re.search("[:=]", found[0])))):
            continue
        _, new_line, passed = text[counted : found.end()].rpartition("\n")
        depth = (0 if new_line else depth) + sum(map(passed.count, "{[")) - sum(map(passed.count, "}]"))
        counted, assigned = found.end(), "=" in found[0]
        if value := _QUOTED.match(text, counted):
            start, end = value.span(value.lastindex or 0)
            end = _until(_WORD_END, text, start, end) if assigned else end
        elif counted < covered or text.startswith(("[", "{", "${"), counted):
            continue
        else:
            ending = _WORD_END if assigned else _ITEM_END if depth > 0 else _LINE_END
            value = _PLAIN.match(text, counted, _until(ending, text, counted, len(text)))
            assert value
            start, end = value.span(1)
            end = _until(_ITEM_END, text, start, end) if depth > 0 else end
        mark = value.re is _PLAIN and _OPENS.fullmatch(text[start:end])
        if not (mark or _HARMLESS.fullmatch(text[start:end]) or text.startswith("${", start)):
            covered = end
            yield start, end


def _until(ending: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = ending.search(text, start, end)
    return found.start() if found else end


def _tokens_in_addresses(text: str) -> Iterator[tuple[int, int]]:
    token = re.compile(TOKEN_IN_PATH)
    for address in re.finditer(r"""https?://[^\s"',\]}]+""", text):
        yield from (found.span() for found in token.finditer(text, *address.span()))


def _indented_values(text: str) -> Iterator[tuple[int, int]]:
    """The lines of a secret that is written under its name, as a block or a list."""
    for found in re.finditer(r"(?m)^( *)([\w.-]{1,80}):[ \t]*([|>][-+0-9]*)?[ \t]*\r?\n((?:\1[ -].*\n?)*)", text):
        if is_secret_name(found[2]):
            for line in re.finditer(r"(?m)^ *(?:- +)?([^\s#-][^\r\n]*)", found[4]):
                if (found[3] or not re.search(r":(\s|$)", line[1])) and "${" not in line[1]:
                    yield found.start(4) + line.start(1), found.start(4) + line.end(1)
        else:
            yield from ((start + found.start(4), end + found.start(4)) for start, end in _indented_values(found[4]))


def _redacted_values(text: str, redacted: str) -> Iterator[tuple[int, int]]:
    """Where the redactor cut something out."""
    first, *rest = redacted.split(MASK)
    start = len(first)
    for number, kept in enumerate(rest, 1):
        end = len(text) - len(kept) if number == len(rest) else text.index(kept, start + 1)
        if "${" not in text[start:end]:
            yield start, end
        start = end + len(kept)


class Masker:
    def __init__(self, core: Core) -> None:
        self._redact = core.hermes.redact
        core.db.run("INSERT INTO mask_keys SELECT randomblob(32) WHERE NOT EXISTS (SELECT 1 FROM mask_keys)")
        self._key: bytes = core.db.all("SELECT value FROM mask_keys")[0]["value"]

    def digest(self, text: str) -> str:
        """Keyed, so that it cannot be used to test guesses of a password."""
        return hmac.new(self._key, text.encode(), "sha256").hexdigest()

    def _split(self, text: str) -> tuple[str, dict[str, str]]:
        spans = [*_named_values(text), *_indented_values(text), *_tokens_in_addresses(text)]
        spans += _redacted_values(text, self._redact(text))
        merged: list[list[int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], end)
            else:
                merged.append([start, end])
        secrets, pieces, done = {}, [], 0
        for start, end in merged:
            stand_in = "••••" + self.digest(text[start:end])[:8]
            secrets[stand_in] = text[start:end]
            pieces += [text[done:start], stand_in]
            done = end
        return "".join(pieces) + text[done:], secrets

    def mask(self, text: str) -> str:
        return self._split(text)[0]

    def unmask(self, edited: str, original: str) -> str:
        secrets = self._split(original)[1]
        for found in re.finditer(r"•{2,}\w*", edited):
            if not (found[0][:12] in secrets or found[0] in original):
                line = edited.count("\n", 0, found.start()) + 1
                raise Invalid(f"Line {line} has a masked value that is not in the file. Type the real value there.")
        return _STAND_IN.sub(lambda found: secrets.get(found[0], found[0]), edited)
