"""The shape of the page's sources: imports go one way, and nothing is left that nothing uses."""

import json
import re
import shutil
import subprocess

from tests.shell.catalogue import WEB

FORBIDDEN = {
    "lib/to_ui.ts": 'export * from "../ui";',
    "lib/to_feature.ts": 'export * from "../features/chat/store";',
    "ui/to_feature.ts": 'import "../features/chat";',
    "ui/editor/to_app.ts": 'import "../../app/commands";',
    "features/files/to_app.ts": 'import "../../app/commands";',
    "features/files/to_feature.ts": 'export type { Run } from "../chat/reducer";',
    "features/files/lazily.ts": 'export const store = import("../chat/store");',
    "features/files/roundabout.ts": 'import "../../features/chat/store";',
    "features/files/deep/to_feature.ts": 'import "../../chat/store";',
}
ALLOWED = {
    "app/fine.ts": 'import "../features/chat";',
    "features/files/fine.ts": 'import "../../lib";\nimport "../../ui/editor";\nimport "./address";',
    "ui/fine.ts": 'import "../lib";',
}


def test_the_linter_refuses_each_import_against_the_direction(tmp_path):
    shutil.copy(WEB / "biome.json", tmp_path)
    for name, source in {**FORBIDDEN, **ALLOWED}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    command = [WEB / "node_modules/.bin/biome", "lint", "--reporter=json"]
    found = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)["diagnostics"]
    refused = {one["location"]["path"] for one in found if one["category"] == "lint/style/noRestrictedImports"}
    assert refused == set(FORBIDDEN)


def sources(pattern):
    paths = (path for folder in ("app", "features", "lib", "ui", "vendor") for path in (WEB / folder).rglob(pattern))
    return {path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def test_each_exported_value_is_named_in_another_file():
    code = sources("*.ts*")
    users = {**code, **{path.name: path.read_text() for path in WEB.glob("build/*.mjs")}}
    words = {name: set(re.findall(r"\w+", text)) for name, text in users.items()}
    exported = [
        (name, value)
        for name, text in code.items()
        if not name.startswith("vendor/")
        for values in re.findall(r"^export (?:async )?(?:const|let|function|class) (\w+|\[.*?\])", text, re.MULTILINE)
        for value in re.findall(r"\w+", values)
    ]
    assert len(exported) > 300
    assert [(name, value) for name, value in exported if not any(value in words[o] for o in users if o != name)] == []


def test_each_css_class_is_named_in_the_code():
    code = "\n".join(sources("*.ts*").values())
    words = set(re.findall(r"[\w-]+", code)) | {"lucide", "xterm-viewport"}
    # `button-${variant}` makes a class of any word.
    stems = set(re.findall(r"(\w+)-\$\{", code))

    def used(name):
        stem, _, rest = name.partition("-")
        return name in words or (stem in stems and rest in words)

    styled = [
        (file, name)
        for file, text in sources("*.css").items()
        for selector in re.findall(r"([^{};]*)\{", re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL))
        for name in re.findall(r"\.([a-z][\w-]*)", selector)
    ]
    assert len(styled) > 300
    assert sorted({(file, name) for file, name in styled if not used(name)}) == []
