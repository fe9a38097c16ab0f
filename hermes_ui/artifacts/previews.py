"""Serving a page that nobody has vouched for: in a sandbox, under a token that opens one folder for a while."""

from __future__ import annotations

import os
import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from ..clock import within
from ..core import Core
from ..errors import Forbidden, Invalid, NotFound
from ..files import kind_by_name
from ..http import Json, Reply, Request, file_reply
from ..http.reply import content_type_of
from ..paths import Guard, regular
from ..spaces import USUAL_FOLDERS, inside
from ..store import file_stamp
from .helper import with_helper

LIFETIME = 2 * 3600
MAX_PREVIEWS = 64
MAX_WATCHED = 100
MAX_HELPED = 8 * 1024 * 1024
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/etc")
_NAMEABLE = re.compile(r"https?://[A-Za-z0-9.-]+(:[0-9]+)?(/[A-Za-z0-9._~%-]+)*/")


@dataclass
class Preview:
    source: Path | bytes
    """The page: a file, or a block of a reply."""
    name: str
    whole_folder: bool
    policy: str
    opened: float = field(default_factory=lambda: time.time())
    served: dict[Path, object] = field(default_factory=dict)
    """The stamp that each file had when the page loaded it."""

    def outdated(self) -> bool:
        return any(file_stamp(file) != stamp for file, stamp in list(self.served.items()))


class Previews:
    """Tokens live in memory: the page asks for a new one whenever it shows a preview."""

    def __init__(self, core: Core) -> None:
        self._open: dict[str, Preview] = {}
        self._lock = threading.Lock()

    def add(self, token: str, preview: Preview) -> None:
        with self._lock:
            self._open[token] = preview
            if len(self._open) > MAX_PREVIEWS:
                del self._open[next(iter(self._open))]

    def get(self, token: str) -> Preview:
        preview = self._open.get(token)
        if not preview or not within(preview.opened, LIFETIME):
            raise Forbidden("This preview has expired. Open it again in Hermes UI.", "expired")
        return preview


def _policy(base: str, token: str, online: bool) -> str:
    """The page may load from its own token's address alone. CSP cannot name an IPv6 host, and `self` then stands in.

    Forms are allowed so that a page's `submit` handlers run; none can be sent anywhere.
    """
    own = f"{base}preview/{token}/" if _NAMEABLE.fullmatch(base) else "'self'"
    sources = f"{own} data: blob: 'unsafe-inline' 'unsafe-eval'" + (" https: wss:" if online else "")
    return f"sandbox allow-scripts allow-forms; default-src {sources}; form-action 'none'; object-src 'none'"


def _is_shared(folder: Path, guard: Guard, core: Core) -> bool:
    """Home, what lies above it, and the folders that things land in hold much that has nothing to do with one page."""
    options = core.options
    places = [options.user_home, options.home, *map(Path, (options.env.get("TMPDIR") or "/tmp", *_SHARED_FOLDERS))]
    if not guard.in_space(folder):
        places += [*(options.user_home / name for name in USUAL_FOLDERS), *guard.media]
    return any(inside(Path(os.path.realpath(place)), folder) for place in places)


def create(request: Request, core: Core) -> Json:
    """Takes `{path}` or `{kind: "html" | "svg", code}`, with `base` (the app's address) and `online` to allow outside
    hosts. Gives `{url, topic}`: where the sandboxed page is for two hours, and the topic of its files."""
    token = secrets.token_urlsafe(24)
    policy = _policy(request.optional("base", str) or "", token, bool(request.optional("online", bool)))
    if (path := request.optional("path", str)) is not None:
        guard = Guard(core)
        file = guard.file(path)
        preview = Preview(file, file.name, not _is_shared(file.parent, guard, core), policy)
    elif (kind := request.field("kind", str)) in ("html", "svg"):
        preview = Preview(_standalone(kind, request.field("code", str)).encode(), f"index.{kind}", False, policy)
    else:
        raise Invalid('`kind` must be "html" or "svg".')
    core.use(Previews).add(token, preview)
    return {"url": f"preview/{token}/{quote(os.fsencode(preview.name))}", "topic": f"previews/{token}"}


def _standalone(kind: str, code: str) -> str:
    """Models often write SVG as it would stand inside HTML, with no namespace. Alone, that shows as bare XML."""
    if kind == "svg" and not re.search(r"\sxmlns\s*=", code):
        code = code.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return code.lstrip()


def admit(request: Request, core: Core) -> None:
    core.use(Previews).get(request.params["token"])


def _file_for(preview: Preview, page: Path, name: str, core: Core) -> Path:
    guard = Guard(core)
    guard.readable(page)  # its space may have been removed since
    if name == preview.name:
        return guard.file(page)
    if preview.whole_folder and not any(part.startswith(".") for part in re.split(r"[/\\]", name)):
        file = guard.harmless(page.parent / name)
        if inside(file, page.parent) and not any(part.startswith(".") for part in file.relative_to(page.parent).parts):
            return regular(file)
    raise Forbidden("A preview reads only its own folder, without the hidden files.", "outside")


def serve(request: Request, core: Core) -> Reply:
    """A previewed page, or a file beside it. The token is the only credential."""
    token, name = request.params["token"], request.params["path"]
    if not name or name.endswith("/"):
        name += "index.html"
    preview = core.use(Previews).get(token)
    headers = {
        "Content-Security-Policy": preview.policy,
        "Access-Control-Allow-Origin": "*",
        "Cross-Origin-Resource-Policy": "cross-origin",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "X-DNS-Prefetch-Control": "off",
    }
    if isinstance(preview.source, bytes):
        if name != preview.name:
            raise NotFound("This preview is a block of a reply, so no file lies beside it.")
        body = preview.source
    else:
        file = _file_for(preview, preview.source, name, core)
        if len(preview.served) < MAX_WATCHED:
            core.watch(f"previews/{token}", preview.outdated, every=0.5)
            preview.served.setdefault(file, file_stamp(file))
        name = file.name
        if kind_by_name(name) != "html" or file.stat().st_size > MAX_HELPED:
            return file_reply(request, file, headers)
        body = file.read_bytes()
    return Reply(with_helper(body) if kind_by_name(name) == "html" else body, content_type_of(name), headers=headers)
