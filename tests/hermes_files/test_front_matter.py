import random

import pytest

from hermes_ui.hermes.skills import compose, parse_headers

pytestmark = pytest.mark.generation("0.22")

NESTED = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
ODD = [
    "a0: &a0 x\n" + NESTED,
    "a: &a [*a]\n",
    "2020-01-01: x\n",
    "a: !!bool x\n",
    "a: " + "[" * 400 + "\n",
    "a: .nan\n",
]


def test_what_is_written_reads_back_here_and_in_hermes_and_no_file_fails_another(profile, ask_hermes):
    chance = random.Random(8)
    pieces = [*"a:#-\"'\\[{&*!|>%@ é🙂\x85\u2028\x7f", "\n---\n", "\n", "null", "no", "1"]
    typed = [f"a{''.join(chance.choices(pieces, k=6))}z" for _ in range(60)]
    said = [" ".join(text.replace("\x7f", " ").split()) for text in typed]
    written = [compose("notes", text, "Do it.", ["a"], [text]) for text in typed]
    noise = [f"---\nname: notes\n{''.join(chance.choices(pieces, k=8))}\n---\nDo it.\n" for _ in range(100)]
    odd = [f"---\nname: notes\n{text}---\nDo it.\n" for text in ODD]
    headers = parse_headers(profile, [*written, *noise, *odd])

    assert [(header.description, header.triggers) for header in headers[:60]] == [(text, (text,)) for text in said]
    assert {header.name for header in headers[-len(odd) :]} == {"notes"}
    assert "aliases repeat" in headers[-len(odd)].problem
    code = "from agent.skill_utils import parse_frontmatter\nanswer = [parse_frontmatter(text)[0] for text in given]"
    theirs = ask_hermes(code, written + noise)
    assert [found["description"] for found in theirs[:60]] == said
    assert [header.name for header in headers[:160]] == [str(found.get("name", "")).strip() for found in theirs]
