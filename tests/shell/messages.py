"""Finds, in the server's source, each message that the page may show. What varies in one is {0}, {1} and so on."""

import ast
import itertools
import re
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "hermes_ui"

ELSEWHERE = {
    "the model": """
        agents/personas.py attachments/content.py attachments/turn.py:prepare bridge/runs.py:_IN_FOLDER
        bridge/runs.py:_BESIDE_FOLDER bridge/tools.py browser/commands.py browser/tool.py:_DESCRIPTION
        browser/tool.py:_UNTRUSTED browser/tool.py:_SCREENSHOT chat/choices.py:PERSONALITIES chat/controls.py:ASIDE
        chat/controls.py:resume chat/history.py chat/prompt.py decks/drafts.py decks/media.py:Intake
        decks/media.py:_type_of decks/media.py:_within_limit decks/media.py:_remote_kind decks/media.py:_opened
        decks/report.py decks/tools.py files/in_chat.py plugin/ teams/brief.py teams/minutes.py
        teams/wording.py:CHANNEL_RULES teams/wording.py:_WAYS teams/wording.py:standup teams/wording.py:delegation
    """,
    "a terminal or a log": """
        access/pair.py cli.py demo/ http/handler.py http/reply.py launch.py service/ sessions/predecessor.py
        store/repair.py terminal/launch.py
    """,
    "a file": """
        files/archive.py hermes/compose.py hermes/plugin.py:_MANIFEST sessions/export.py sessions/markdown.py
    """,
    "nobody: it is what the server looks for in others' text": "chat/honesty.py chat/phrases.py hermes/rows.py",
}
"""By who reads it, the text that the page never shows: a folder, a file, or a top-level name in one."""
STRAYS = {
    "Untitled chat",  # the page has a string of its own for it
    "Hermes UI",
    "Reply with the single word OK.",
    "Split and hand out work in {0}.",
}
"""More such text, in functions whose other messages the page does show."""

_UNSHOWN_CALL = re.compile(
    r"(log\.\w+|re\.\w+|t|print|Command|_Mention|\w*\.(r?partition|startswith|endswith|split|replace))$"
)
_CODE = re.compile(
    r"^\s*(SELECT|INSERT|REPLACE|UPDATE|DELETE|CREATE|ALTER|DROP|PRAGMA|CASE|COALESCE|COUNT|WITH|AND|WHERE|FROM|ORDER)\b"
    r"|= \?|^(Bearer|Connection:) "
)
_SENTENCE = re.compile(r"[A-Z].* [a-z]{2}|[A-Z][a-z]+ |.*[a-z]{2}.* .*[.?…]\s*$|\S*\0\S*( [a-z]+){2}", re.DOTALL)
HOLE = "\0"


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_sum(node):
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)


def _is_wording(node, names):
    if _is_sum(node):
        return any(form.strip(HOLE) for form in _forms(node, names))
    return isinstance(node, ast.JoinedStr) or _is_text(node)


def _choices(node):
    """The values that `a if b else c`, `a or b`, `a and b` and `a.get(b, c)` can have."""
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.BoolOp):
        return node.values if isinstance(node.op, ast.Or) else [ast.Constant(""), node.values[-1]]
    if isinstance(node, ast.Call) and _called(node.func).endswith(".get") and len(node.args) == 2:
        table = node.func.value
        return [*(table.values if isinstance(table, ast.Dict) else [node.func]), node.args[1]]
    return []


def _forms(node, names):
    """Each way in which an expression can read. A choice of wordings, also by way of a name, gives one for each."""
    if _is_text(node):
        return [node.value]
    if isinstance(node, ast.Name) and node.id in names:
        forms = _forms(names[node.id], {name: value for name, value in names.items() if name != node.id})
        return forms if any(" " in form for form in forms) else [HOLE]
    if isinstance(node, ast.FormattedValue):
        return _forms(node.value, names) if node.conversion == -1 else [HOLE]
    if isinstance(node, ast.JoinedStr) or _is_sum(node):
        parts = [node.left, node.right] if _is_sum(node) else node.values
        return ["".join(form) for form in itertools.product(*(_forms(part, names) for part in parts))]
    return [form for choice in _choices(node) for form in _forms(choice, names)] or [HOLE]


def _assigned_once(nodes):
    nodes = list(nodes)
    stores = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return {
        node.targets[0].id: node.value
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name) and stores[node.targets[0].id] <= 1
    }


def _called(function):
    if isinstance(function, ast.Attribute):
        return f"{getattr(function.value, 'id', '')}.{function.attr}"
    return getattr(function, "id", "")


def _pieces(scope, names):
    """The values of the names that are only ever put inside longer texts, where `_forms` has spelled them out."""
    nodes = list(ast.walk(scope))
    inside = {node.value for node in nodes if isinstance(node, ast.FormattedValue)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    alone = {use.id for use in uses if use not in inside}
    return {names[use.id] for use in uses if use.id not in alone and _forms(use, names) != [HOLE]}


def _wordings(node, names, pieces, role=""):
    """Each text under a node, with its role: "error", "setting" or "". Logs, patterns and docstrings are left out,
    as is what `t` takes, whose key is the page's."""
    if node in pieces or isinstance(node, ast.Compare) or (isinstance(node, ast.Expr) and _is_text(node.value)):
        return
    called = _called(node.func) if isinstance(node, ast.Call) else ""
    if _UNSHOWN_CALL.match(called):
        yield from _wordings(node.func, names, pieces, role)
    elif isinstance(node, ast.AugAssign) and _is_wording(node.value, names):
        yield from ((HOLE + form, role) for form in _forms(node.value, names))
    elif _is_wording(node, names):
        yield from ((form, role) for form in _forms(node, names))
    else:
        if isinstance(node, ast.FunctionDef):
            names = {**names, **_assigned_once(ast.walk(node))}
            pieces = pieces | _pieces(node, names)
        role = "error" if isinstance(node, ast.Raise) else "setting" if called == "Setting" else role
        for child in ast.iter_child_nodes(node):
            yield from _wordings(child, names, pieces, role)


def key_of(form):
    """Only a line of a job's output ends in a line break."""
    first, *rest = re.split(f"{HOLE}+", form.lstrip().rstrip(" "))
    return first + "".join(f"{{{number}}}{part}" for number, part in enumerate(rest))


def _name_of(statement):
    target = statement.targets[0] if isinstance(statement, ast.Assign) else getattr(statement, "target", statement)
    return getattr(target, "id", None) or getattr(target, "name", "")


def texts_in(source):
    """For each text of one file: its key, the top-level name that holds it, and whether it is worded for a reader."""
    module = ast.parse(source)
    names = _assigned_once(module.body)
    pieces = _pieces(module, names)
    for statement in module.body:
        for form, role in _wordings(statement, names, pieces):
            prose = _SENTENCE.match(form.lstrip()) or (role == "error" and re.search("[a-z]{2} |`: ", form))
            # A setting's help is for the manual.
            yield key_of(form), _name_of(statement), bool(prose) and role != "setting" and not _CODE.search(form)


def server_texts():
    """The messages that need a translation, each with its file, and the other texts, which may have one: labels of one
    word, parts of a sentence, and what is meant for ELSEWHERE."""
    elsewhere = {place for places in ELSEWHERE.values() for place in places.split()}
    messages, others, seen = {}, set(), set()
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE).as_posix()
        if file.startswith("web/"):
            continue
        for key, name, prose in texts_in(path.read_text(encoding="utf-8")):
            places = elsewhere & {file.partition("/")[0] + "/", file, f"{file}:{name}"}
            seen |= places
            if prose and not places and key not in STRAYS:
                messages.setdefault(key, file)
            else:
                others.add(key)
    gone = (elsewhere - seen) | (STRAYS - others)
    assert not gone, f"{__file__} names what is gone: {sorted(gone)}"
    return messages, others
