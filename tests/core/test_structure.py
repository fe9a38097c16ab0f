"""Which way the server's imports go, and what only hermes/ may know. docs/architecture.md describes the rules."""

import ast
import re

import pytest

from tests.support import REPO

PACKAGE = REPO / "hermes_ui"
FEATURES = "features"
LAYERS = [
    "__init__ errors text clock slices",
    "runner store events watcher http language",
    "config",
    "hermes",
    "core",
    FEATURES,  # whatever no other layer names
    "app",
    "demo",
    "cli",
    "launch",
]
"""Lowest first. A part imports from the layers below its own, and only features import their neighbours."""

APART = ("plugin/", "hermes/scripts/", "terminal/launch.py", "demo/past_jobs.py", "demo/mcp_server.py")
"""These run in other processes, and import nothing from outside their own folder."""
SHARED_WITH_HERMES = "plugin.layout"
HERMES_OWN = re.compile(
    r"\.(is_old|state\.(one|all)|gateway\.call|config\.(get|edit|data)|gateway_record|cli)\("
    r"|\.argv\((?!\))|generation\.version\([^)]*\)[^\n]*[<>]"
)
"""A test of the version, SQL on state.db, a gateway's route, a key of config.yaml, a `hermes` command line."""


def sources():
    files = (path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] != "web")
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in files}


def part_of(name):
    return re.split(r"[./]", name)[0] or "__init__"


def layer_of(part):
    return next((rank for rank, layer in enumerate(LAYERS) if part in layer.split()), LAYERS.index(FEATURES))


def imports(name, text, known):
    """The modules of the package that a file imports, anywhere in it, as dotted names."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[2] for each in node.names if part_of(each.name) == PACKAGE.name)
        elif isinstance(node, ast.ImportFrom) and (node.level or part_of(node.module) == PACKAGE.name):
            named = node.module.split(".") if node.module else []
            base = name.split("/")[: -node.level] + named if node.level else named[1:]
            for each in node.names:
                # A submodule counts as itself, unless its package offers it.
                inner = "/".join([*base, each.name])
                offered = base and f'"{each.name}"' in known.get("/".join([*base, "__init__.py"]), "")
                is_module = f"{inner}.py" in known or f"{inner}/__init__.py" in known
                yield ".".join([*base, each.name] if is_module and not offered else base)


def faults(known):
    found, uses = set(), {}
    for name, text in known.items():
        part = part_of(name)
        for module in imports(name, text, known):
            other = part_of(module)
            if home := next((place for place in APART if name.startswith(place)), None):
                if not f"{module.replace('.', '/')}/".startswith(home):
                    found.add(f"{name} runs apart, and imports {module}")
            elif other == part or module == SHARED_WITH_HERMES:
                continue
            elif layer_of(other) == layer_of(part) == LAYERS.index(FEATURES):
                uses.setdefault(part, set()).add(other)
                if module != other:
                    found.add(f"{name} imports {module}, the inside of a feature")
            elif layer_of(other) >= layer_of(part):
                found.add(f"{name} imports {module}, which is not below it")
        if part not in ("hermes", "demo") and (call := HERMES_OWN.search(text)):
            found.add(f"{name} calls {call[0]}), which belongs in hermes/")
        if part not in ("chat", "demo") and re.search(r"(chats|Chats\))\.(store|scheduler)\b", text):
            found.add(f"{name} reaches into chat")
    return found | {f"{part} is in a cycle" for part in uses if part in reached_from(part, uses)}


def reached_from(part, uses):
    reached = list(uses[part])
    for each in reached:
        reached += uses.get(each, set()).difference(reached)
    return reached


def test_the_package_keeps_to_its_layers():
    assert faults(sources()) == set()


def test_every_layer_is_described():
    described = (REPO / "docs/architecture.md").read_text("utf-8")
    parts = {part_of(name) for name in sources()} - {"__init__"}
    assert [part for part in sorted(parts) if not re.search(rf"`{part}(\.py|/)`", described)] == []


@pytest.mark.parametrize(
    ("name", "line", "fault"),
    [
        ("http/a.py", "from ..hermes import Profile", "http/a.py imports hermes, which is not below it"),
        ("hermes/a.py", "def late():\n import hermes_ui.core", "hermes/a.py imports core, which is not below it"),
        ("files/a.py", "from ..chat.run import Run", "files/a.py imports chat.run, the inside of a feature"),
        ("files/a.py", "from ..chat import run", "files/a.py imports chat.run, the inside of a feature"),
        ("chat/a.py", "from .. import files", "chat is in a cycle"),
        ("plugin/a.py", "from ..errors import Invalid", "plugin/a.py runs apart, and imports errors"),
        ("files/a.py", "generation.is_old(profile)", "files/a.py calls .is_old(), which belongs in hermes/"),
        ("files/a.py", "core.use(Chats).store.drop(turn)", "files/a.py reaches into chat"),
    ],
)
def test_each_kind_of_breach_is_found(name, line, fault):
    package = {"chat/__init__.py": "", "chat/run.py": "", "files/__init__.py": "from ..chat import Chats"}
    assert faults(package) == set()
    assert fault in faults({**package, name: line})
