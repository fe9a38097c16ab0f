"""Finds English that a page in Chinese should have translated."""

import functools
import re

from tests.shell.catalogue import read

_TEXTS = """(root) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode.data.trim());
  return texts;
}"""


@functools.lru_cache(maxsize=None)
def _pattern():
    """Matches each text of several words that has a translation. The page sets `code` apart, so up to there."""
    keys = [key for name in ("zh", "server/zh") for key, chinese in read(name).items() if key != chinese]
    texts = {key.partition("`")[0].strip() for key in keys} - {"Hermes Agent"}
    worded = [text for text in texts if re.search("[A-Za-z]+ [A-Za-z]{2}", text) and re.match("[A-Z{]", text)]
    return re.compile("|".join(".+".join(map(re.escape, re.split(r"\{\d\}", text))) for text in worded))


def english_in(locator):
    return [text for text in locator.evaluate(_TEXTS) if _pattern().fullmatch(text)]
