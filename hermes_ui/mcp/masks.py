"""Showing a server's entry without its secrets, and taking it back with them."""

from __future__ import annotations

import re
import shlex
from typing import Any, Callable, Sequence

from ..errors import Invalid
from ..hermes.secrets import MASK, TOKEN_IN_PATH, is_secret_name
from ..http import Json

Redact = Callable[[str], str]

REFERENCE = re.compile(r"(?:Bearer )?\$\{[^}]+\}")
"""A value that only names a variable of Hermes's .env."""
_ASSIGNED = re.compile(r"(?<![\w.-])([\w.-]+)(?:=|: ?)")
_VALUE = re.compile(r"(?:Bearer |Basic )?[^&\s]+")


def words_of(entry: dict[str, Any]) -> list[str]:
    """The URL alone, or the command and its arguments."""
    if entry.get("url"):
        return [str(entry["url"])]
    args = entry.get("args") or []
    return [str(word) for word in (entry.get("command") or "", *(args if isinstance(args, list) else [args]))]


def pairs_of(entry: dict[str, Any], key: str) -> dict[str, str]:
    pairs = entry.get(key)
    return {name: str(value) for name, value in pairs.items()} if isinstance(pairs, dict) else {}


def _masked_values(word: str) -> str:
    """Also those inside the value of another name, as in `--url=https://host?key=x`."""
    pieces, done, at = [], 0, 0
    while found := _ASSIGNED.search(word, at):
        at = found.end()
        if is_secret_name(found[1]) and (value := _VALUE.match(word, at)):
            pieces += [word[done:at], value[0] if REFERENCE.fullmatch(value[0]) else MASK]
            done = at = value.end()
    return "".join(pieces) + word[done:]


def masked_words(words: Sequence[str], redact: Redact) -> list[str]:
    shown = []
    for before, word in zip(["", *words], words):
        if REFERENCE.fullmatch(word):
            shown.append(word)
        elif before.startswith("-") and "=" not in before and is_secret_name(before):
            shown.append(MASK)
        else:
            word = re.sub(TOKEN_IN_PATH, MASK, word) if re.match(r"https?://", word) else word
            shown.append(redact(_masked_values(word)))
    return shown


def shown(entry: dict[str, Any], redact: Redact) -> Json:
    """Any variable or header may hold a secret, whatever its name, so all their values are masked."""
    words, remote = masked_words(words_of(entry), redact), bool(entry.get("url"))
    pairs = {
        key: {name: value if REFERENCE.fullmatch(value) else MASK for name, value in pairs_of(entry, key).items()}
        for key in ("env", "headers")
    }
    return {"url": words[0] if remote else None, "command": None if remote else shlex.join(words), **pairs}


def unmasked_words(words: Sequence[str], entry: dict[str, Any], redact: Redact) -> list[str]:
    """Each masked word that came back unchanged is the stored one again."""
    stored = words_of(entry)
    masked = masked_words(stored, redact)
    known = [(before, mask, word) for before, mask, word in zip(["", *masked], masked, stored) if MASK in mask]
    found = []
    for before, word in zip(["", *words], words):
        if MASK in word:
            fits = [one for one in known if one[1] == word]
            fits = [one for one in fits if one[0] == before] or (fits if word != MASK else [])
            if not fits:
                raise Invalid(f"{word[:200]} hides a secret, and was changed around it. Type the secret again.")
            known.remove(fits[0])
            word = fits[0][2]
        found.append(word)
    return found


def scrubbed(text: str, entry: dict[str, Any], redact: Redact) -> str:
    """A message about this server, which may quote its address, arguments or variables."""
    words = words_of(entry)
    hidden = {word: mask for word, mask in zip(words, masked_words(words, redact)) if word != mask}
    values = [value for key in ("env", "headers") for value in pairs_of(entry, key).values() if len(value) >= 8]
    for secret, mask in {**hidden, **dict.fromkeys(values, MASK)}.items():
        text = text.replace(secret, mask)
    return redact(text)
