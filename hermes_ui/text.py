"""Text that several features hand on: to the model, into an export, or from a program to the page."""

import re

_ESCAPE = r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))"


def fenced(code: str) -> str:
    """A Markdown code block that nothing in `code` can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", code))])
    return f"{fence}\n{code}\n{fence}"


def without_escapes(output: str) -> str:
    """Without a terminal's colours and links, which inside a secret would also hide it from the redactor."""
    return re.sub(_ESCAPE, "", output) if "\x1b" in output else output
