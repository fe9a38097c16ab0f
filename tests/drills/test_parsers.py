"""Every parser of the server's, on seeded noise made of its own syntax, and on that syntax repeated.

What each must make of good input is tested beside its feature.
"""

import email
import io
import itertools
import json
import random
import signal
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from hermes_ui.artifacts import scanning
from hermes_ui.artifacts.helper import with_helper
from hermes_ui.attachments.rtf import rtf_text
from hermes_ui.chat.honesty import unverified_claim, without_denial
from hermes_ui.config import Options
from hermes_ui.errors import Invalid, TooLarge
from hermes_ui.files.table import read_table
from hermes_ui.hermes.env_file import parse_env
from hermes_ui.hermes.log_format import level_of, split_records
from hermes_ui.hermes.memory import entries_of
from hermes_ui.hermes.results import outcome, subagents, todos
from hermes_ui.hermes.rows import delegation_words, read_row, summary_words
from hermes_ui.hermes.secrets import Redactor
from hermes_ui.hermes.skills import parse_headers
from hermes_ui.http.body import Body
from hermes_ui.http.reply import parse_range, to_json
from hermes_ui.http.sse import read_sse
from hermes_ui.maintenance.masking import Masker
from hermes_ui.mcp.masks import masked_words
from hermes_ui.sessions.inert import inert
from hermes_ui.sessions.markdown import to_html
from hermes_ui.sessions.matching import Words
from hermes_ui.tasks.follow_ups import follow_up
from hermes_ui.teams.speakers import mentioned

redact = Redactor(list, Options(Path(), {}))
masker = Masker.__new__(Masker)
masker._redact, masker._key = redact, b"key"
no_yaml = SimpleNamespace(script=lambda name, given: [{"error": "not parsed"}] * len(given["texts"]))


def chunked(data, limit=10**6):
    stream = io.BytesIO(data)
    return b"".join(Body(stream, email.message_from_string("Transfer-Encoding: chunked")).blocks(limit)), stream.read()


class Stored(dict):
    def __iter__(self):
        return iter(self.values())


def row(text):
    rows = [Stored(id=1, role=role, timestamp=1, content=text, tool_calls=text) for role in ("user", "tool")]
    return [str(read_row(each)) for each in rows], summary_words(text), delegation_words(text)


def result(text):
    tools = [outcome(name, {}, text) for name in ("terminal", "patch")]
    return tools, todos(text), subagents({"goal": "a"}, text)


def reply(text):
    prose, blocks = scanning.split(text)
    return [block.name for block in blocks], list(scanning.named_paths(prose)), scanning.embedded(text)


def masked(text):
    """A save that changes nothing gives the file back."""
    assert masker.unmask(masker.mask(text), text) == text


def snippet(text):
    parts = Words(text[:12].strip() or "a").snippet(text)
    assert not parts or "".join(parts).strip("…") in " ".join(text.split())


# Each parser, how its texts begin, and the pieces of its syntax, parted by ¦.
PARSERS = {
    "sse": (lambda text: len(list(read_sse(io.BytesIO(text.encode())))), "data:", "data:¦\n¦\r¦:¦ ¦id: 1"),
    "range": (lambda text: str(parse_range(text, 50)), "bytes=", "-¦9¦,¦ ¦²"),
    "chunks": (lambda text: len(chunked(text.encode())), "1\r\na\r\n", "1\r\na\r\n¦0¦\r\n¦f¦;¦ ¦-"),
    "rtf": (lambda text: rtf_text(text.encode(), 10**6), "{\\rtf1 ", "{¦}¦\\¦\\u55357¦\\'e9¦\\bin¦9¦\\uc¦\\f1¦a"),
    "front matter": (lambda text: str(parse_headers(no_yaml, [text])), "---\n", "\n---¦\n¦ ¦name:¦#¦a¦\r"),
    "env": (parse_env, "A=a", "\nA=¦\"¦'¦\\¦ ¦#¦\n¦\r¦export ¦a"),
    "log": (lambda text: list(map(level_of, split_records(text))), "", "\n2027-01-01 00:¦\n¦2027¦ ERROR¦-"),
    "secrets": (redact, "token=", "eyJ¦-¦a¦.¦://¦:¦@¦sk-¦-----BEGIN PRIVATE KEY-----¦bearer ¦1¦ "),
    "config": (masked, "a:\n", "api_key: ¦token=¦ a:\n¦\n¦ ¦\"¦'¦{¦- ¦|¦#¦${¦sk-abcdefghijklmnopq¦env:¦http://a/"),
    "mcp": (lambda text: masked_words([text], redact), "https://a/", "a=¦key=¦/¦1¦a¦: ¦${¦&"),
    "memory": (entries_of, "", "§¦\n¦\r¦ ¦a"),
    "search": (snippet, "a", "a¦ ¦İ¦ß¦ς¦é¦(¦\\¦🙂"),
    "csv": (lambda text: read_table(text.encode()), "a,b\n", ',¦;¦"¦\n¦\r¦ ¦1¦\0¦sep=¦```'),
    "markdown": (lambda text: [to_html(text), inert(text)], "a\n", "*¦`¦[¦](¦> ¦- ¦|¦\n¦ ¦_¦#¦http://¦~¦-"),
    "reply": (reply, "", "```¦html\n¦\n¦ ¦<svg ¦</svg>¦/¦.a¦'¦![¦](/¦MEDIA:¦a"),
    "page": (lambda text: len(with_helper(text.encode())), "", "<!--¦>¦<?¦ ¦<!doctype¦<"),
    "row": (row, "[CONTEXT COMPACTION", "\n[OUT-OF-BAND USER MESSAGE]\n¦[/OUT-OF-BAND USER MESSAGE]¦\n¦--- ¦[¦]"),
    "result": (result, "", '{"todos":¦{"results":¦{"error":¦{"diff":¦[¦]¦{}¦}¦1¦null¦"a"¦,'),
    "claims": (lambda text: [unverified_claim(text, []), without_denial(text)], "", "I ran ¦.¦ ¦`¦\n¦\"¦*¦a/¦not "),
    "promises": (follow_up, "", "I will check back ¦“¦\"¦`¦\n>¦ ¦."),
    "mentions": (lambda text: mentioned(text, ["a"]), "", "@a¦`¦```¦-¦ ¦."),
}  # fmt: skip
NOISE = ["é", "🙂", "\0", "\ufeff", "\u2028", "\t"]


@pytest.fixture(autouse=True)
def no_hang():
    before = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("The parser is still at it"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, before)


def parse(name, text):
    with suppress(Invalid, TooLarge):
        return PARSERS[name][0](text)


@pytest.mark.parametrize("name", PARSERS)
def test_noise_is_read_or_refused_with_a_cause(name):
    _, opening, syntax = PARSERS[name]
    chance, pieces = random.Random(name), syntax.split("¦") * 4 + NOISE
    for _ in range(300):
        text = chance.choice(["", opening]) + "".join(chance.choices(pieces, k=chance.randrange(1, 24)))
        try:
            json.loads(to_json(parse(name, text)))
        except Exception as error:
            raise AssertionError(repr(text)) from error


def work(name, unit, size):
    """The processor's time, which other programs do not add to."""
    text = PARSERS[name][1] + unit * (size // len(unit)) + "!"
    start = time.thread_time()
    parse(name, text)
    return time.thread_time() - start


@pytest.mark.parametrize("name", PARSERS)
def test_work_grows_no_faster_than_the_text(name):
    """Sixteen times the text may take up to 80 times the work. Were it quadratic, that would be 256 times."""
    pieces = PARSERS[name][2].split("¦")
    units = [*pieces, *map("".join, itertools.combinations(pieces, 2))]
    for unit in sorted(units, key=lambda unit: work(name, unit, 1500))[-2:]:
        ratios = (work(name, unit, 48_000) / max(work(name, unit, 3000), 0.001) for _ in range(3))
        assert any(ratio < 80 for ratio in ratios), repr(unit)


def test_a_chunked_body_is_whole_and_ends_where_it_should_or_is_refused():
    chance = random.Random(1)
    for _ in range(300):
        blocks = [bytes(chance.choices(b"0a\r\n;", k=chance.randint(1, 20))) for _ in range(chance.randrange(5))]
        heads = [chance.choice([b"%x", b"%X", b"00%x", b"%x ;a=b"]) % len(block) for block in blocks]
        data = b"".join(head + b"\r\n" + block + b"\r\n" for head, block in zip(heads, blocks))
        data += chance.choice([b"0\r\n\r\n", b"0;a\r\nTrailer: 1\r\n\r\n"])
        assert chunked(data + b"GET /") == (b"".join(blocks), b"GET /")
        with pytest.raises(Invalid):
            chunked(data[: chance.randrange(len(data))])
        if blocks:
            with pytest.raises(TooLarge):
                chunked(data, sum(map(len, blocks)) - 1)


def test_any_text_comes_back_from_rtf():
    def written(letter, chance):
        if letter in "\\{}":
            return "\\" + letter
        if letter in "é€" and chance.random() < 0.5:
            return f"\\'{letter.encode('cp1252').hex()}"
        units = memoryview(letter.encode("utf-16-le")).cast("h")
        plain = {"\n": "\\par ", "\t": "{\\tab}"}.get(letter, letter)
        return plain if letter.isascii() else "".join(f"\\u{unit}?" for unit in units)

    chance = random.Random(2)
    for _ in range(300):
        text = "".join(chance.choices("a1 ?\\{}\n\té€季🙂", k=12))
        between = ["", "", "\r\n", "\\b0 ", "{\\*\\x {y}}", "{\\v z}"]
        source = "".join(written(letter, chance) + chance.choice(between) for letter in text)
        assert rtf_text(f"{{\\rtf1 {source}}}".encode(), 100) == text, source
