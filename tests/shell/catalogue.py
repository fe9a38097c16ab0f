"""Lists what each translation lacks, no longer needs, or words with other placeholders than the English.

python3 -m tests.shell.catalogue [language ...]
"""

import ast
import errno
import html
import json
import os
import re
import runpy
import sys

from tests.shell.messages import HOLE, PACKAGE, key_of, server_texts

WEB = PACKAGE / "web"
LOCALES = PACKAGE / "vendor" / "locales"

LITERAL = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
COMMENT = re.compile(r"^\s*(?://|/\*|\*).*", re.MULTILINE)
CALL = re.compile(r"(?:(?<![\w.$])|(?<=\.\.\.))(?<!function )(?<!def )(t|plural)\(")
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
    """Each key of the page, of the server's `t` and of the extension, with the first file that uses it."""
    pages = [path for folder in ("app", "features", "lib", "ui") for path in sorted((WEB / folder).rglob("*.ts*"))]
    keys = {}
    for path in [*pages, *sorted(PACKAGE.glob("*/*.py"))]:
        name = path.relative_to(PACKAGE).as_posix()
        for key in keys_in(path.read_text(encoding="utf-8"), name):
            keys.setdefault(key, name)
    return {**dict.fromkeys(extension_keys(), "extension"), **keys}


def extension_keys():
    """What the extension shows to the user. Its other files speak to the model."""

    def source(name):
        return (PACKAGE / "extension" / name).read_text(encoding="utf-8")

    manifest = json.loads(source("manifest.json"))
    yield from (manifest["name"], manifest["description"])
    for text, label in re.findall(r'>([^<]+)|aria-label="([^"]+)"', source("popup/popup.html")):
        yield from filter(None, [html.unescape(text).strip(), label])
    for name in ("popup/main.ts", "worker/link.ts", "worker/server.ts"):
        for literal in re.findall(rf"{LITERAL}|`[^`\n]*`", COMMENT.sub("", source(name))):
            text = re.sub(r"\$\{.*?\}", HOLE, literal[1:-1])
            if re.fullmatch(r"[A-Z][a-z]+( [a-z]+)*|.* .*\.", text):
                yield key_of(text)


def toolset_labels():
    """The names that each generation of Hermes gives its built-in toolsets, without their emoji."""
    # By its path, since importing tests.support needs Playwright.
    machine, labels = runpy.run_path(str(PACKAGE.parent / "tests/support/machine.py")), {}
    for generation in machine["GENERATIONS"]:
        packages = next(machine["installed"](f"hermes-{generation}", "hermes").parents[1].glob("lib/*/site-packages"))
        source = (packages / "hermes_cli/tools_config.py").read_text(encoding="utf-8")
        table = source.partition("\nCONFIGURABLE_TOOLSETS = [")[2].partition("\n]")[0]
        found = re.findall(r'^ +\("\w+",\s+"[^A-Za-z]*([^"]+)"', table, re.MULTILINE)
        assert found, f"Hermes {generation} keeps its toolsets elsewhere."
        labels.update(dict.fromkeys(found, f"a toolset of Hermes {generation}"))
    return labels


def server_keys():
    """The keys that a catalogue of the server must have, each with its source, and those that it may have."""
    messages, others = server_texts()
    causes = {os.strerror(number) for number in errno.errorcode}
    optional = {*others, *(label.lower() for label in {*messages, *others})}
    optional |= {cause + ending for cause in causes for ending in ("", ".", ": {0}.")}  # as errors.explain words them
    return {**messages, **toolset_labels()}, optional


def placeholders(text):
    return set(re.findall(r"\{(\w+)!?\}", text))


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


def read(name):
    """A catalogue, such as `zh` or `server/zh`. It is empty until its file is written."""
    path = LOCALES / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


if __name__ == "__main__":
    used, (served, optional), lines = used_keys(), server_keys(), []
    for tag in sys.argv[1:] or languages():
        lines += [f"{tag}.json {fault}" for fault in faults(used, read(tag))]
        lines += [f"server/{tag}.json {fault}" for fault in faults(served, read(f"server/{tag}"), optional)]
    print("\n".join(lines) or f"All {len(used)} strings of the page and {len(served)} of the server are translated.")
    sys.exit(bool(lines))
