"""Lists what each translation lacks, no longer needs, or words with other placeholders than the English.

python3 -m tests.shell.catalogue [language ...]
"""

import ast
import json
import re
import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "hermes_ui"
WEB = PACKAGE / "web"
LOCALES = PACKAGE / "vendor" / "locales"

LITERAL = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
COMMENT = re.compile(r"^\s*(?://|/\*|\*).*", re.MULTILINE)
CALL = re.compile(r"(?:(?<![\w.$])|(?<=\.\.\.))(?<!function )(t|plural)\(")
ARGUMENTS = {
    "t": re.compile(rf"\s*({LITERAL})\s*[,)]"),
    "plural": re.compile(rf"(?:[^()]|\((?:[^()]|\([^()]*\))*\))+?,\s*{LITERAL},\s*({LITERAL})\s*[,)]"),
}


def keys_in(source, name):
    """The key of each `t()` and `plural()` in one file. A call whose text is not a literal is refused."""
    source = COMMENT.sub("", source)
    for call in CALL.finditer(source):
        arguments = ARGUMENTS[call[1]].match(source, call.end())
        if not arguments:
            shown = source[call.start() :].partition("\n")[0]
            raise ValueError(f"{name}: the text must be a literal in quotes, or it cannot be translated: {shown}")
        yield ast.literal_eval(arguments[1])


def used_keys():
    """Each key of the page, with the first file that uses it."""
    keys = {}
    for folder in ("app", "features", "lib", "ui"):
        for path in sorted((WEB / folder).rglob("*.ts*")):
            name = path.relative_to(WEB).as_posix()
            for key in keys_in(path.read_text(encoding="utf-8"), name):
                keys.setdefault(key, name)
    return keys


def server_sentences(folder=PACKAGE):
    """Each sentence of the server's strings, with {0}, {1} for what varies. The page's `said()` looks these up."""
    sentences = set()
    for path in folder.rglob("*.py"):
        if WEB in path.parents:
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.JoinedStr):
                text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                text = node.value
            else:
                continue
            sentences.update(map(_numbered, re.split(r"(?<=\.) ", text.strip())))
    return sentences


def _numbered(sentence):
    first, *rest = sentence.split("{}")
    return first + "".join(f"{{{number}}}{part}" for number, part in enumerate(rest))


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def agrees(key, entry):
    """Whether a translation has its key's placeholders. A plural's forms but `other` may leave the count out."""
    forms = entry if isinstance(entry, dict) else {"other": entry}
    wanted = placeholders(key)
    return "other" in forms and all(
        text.strip() and placeholders(text) in (wanted, wanted if form == "other" else wanted - {"n"})
        for form, text in forms.items()
    )


def faults(keys, catalogue, optional=()):
    def line(kind, key):
        return f"{kind}: {json.dumps(key, ensure_ascii=False)}"

    return [
        *(f"{line('missing', key)} ({name})" for key, name in keys.items() if key not in catalogue),
        *(line("unused", key) for key in catalogue if key not in keys and key not in optional),
        *(line("placeholders", key) for key, entry in catalogue.items() if not agrees(key, entry)),
    ]


def languages():
    return sorted(path.stem for path in LOCALES.glob("*.json"))


def read(language):
    """A language's catalogue, which is empty until its file is written."""
    path = LOCALES / f"{language}.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


if __name__ == "__main__":
    used, served = used_keys(), server_sentences()
    lines = [f"{tag} {fault}" for tag in sys.argv[1:] or languages() for fault in faults(used, read(tag), served)]
    print("\n".join(lines) or f"All {len(used)} strings are translated.")
    sys.exit(bool(lines))
