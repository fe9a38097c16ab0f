"""The commands that the READMEs tell a newcomer to type."""

import re
import shlex

from tests.support.machine import REPO


def commands(page="README.md"):
    """Each line of its shell blocks, and each inline command but Hermes's own, as a list of words."""
    text = (REPO / page).read_text("utf-8")
    block = re.compile(r"(?ms)^```sh\n(.*?)^```$")
    lines = [line for lines in block.findall(text) for line in lines.splitlines()]
    lines += [code for code in re.findall(r"`([^`]+)`", block.sub("", text)) if re.match(r"(?!hermes )\S+ ", code)]
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def typed(line):
    """The words of a command that the README must have, for a test to run."""
    assert shlex.split(line) in commands(), f"README.md no longer says `{line}`."
    return shlex.split(line)


# tests/demo runs each of these, but for the last, which runs the tests.
SERVE = "python3 serve_lite.py"
DEMO = "python3 serve_lite.py --demo"
SERVICE = "python3 serve_lite.py service install"
INSTALL = "pip install ."
TEST = "tests/run"
