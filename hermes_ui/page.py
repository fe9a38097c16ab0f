"""The page itself, and the libraries that it loads."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Callable, NamedTuple

from . import __version__
from .core import Core, Feature
from .errors import NotFound
from .http import Caller, Json, Reply, Request, Route
from .http.static import QUICK, pack_ahead, static_reply
from .store import file_stamp

PACKAGE = Path(__file__).parent
NAME = "hermes-ui.html"
FOLDER = PACKAGE if (PACKAGE / NAME).exists() else PACKAGE.parent
"""A wheel has the page inside the package, a checkout beside it."""

POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval' {scripts}; style-src 'self' 'unsafe-inline'; "
    # The page asks for a remote image or clip only after a click.
    "img-src 'self' data: blob: https: http:; media-src 'self' blob: https:; font-src 'self' data:; "
    "worker-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

KEPT = "private, max-age=86400"
"""A browser shows its copy of the page without asking. `hello` then tells an outdated one to reload."""


class _Page(NamedTuple):
    build: str
    """The mark that the page knows itself by."""
    scripts: str
    """The CSP sources of its inline scripts."""


def version() -> str:
    """An open page reloads when this is no longer its own."""
    return f"{__version__}+{_page().build}"


def _page() -> _Page:
    return _read_page(file_stamp(FOLDER / NAME))


@lru_cache(maxsize=1)
def _read_page(stamp: object) -> _Page:
    html = (FOLDER / NAME).read_bytes() if stamp != (None,) else b""
    scripts = [piece.partition(b"</script>")[0] for piece in html.split(b"<script>")[1:]]
    hashes = [base64.b64encode(hashlib.sha256(script).digest()).decode() for script in scripts]
    build = re.search(rb'data-build="(\w+)"', html)
    return _Page(build[1].decode() if build else "", " ".join(f"'sha256-{value}'" for value in hashes))


def _split(path: Path) -> tuple[bytes, bytes, bytes]:
    """The page, its script, and its first strings in each language. Apart, a browser compiles the script while it
    arrives and keeps the result, and gets the strings of one language at most."""
    before, _, rest = path.read_bytes().partition(b'<script type="module">')
    script, _, rest = rest.partition(b"</script>")
    strings, _, after = rest.partition(b'<script type="application/json">')[2].partition(b"</script>")
    tag = f'<script type="module" src="hermes-ui.js?build={_page().build}"></script></head>'
    return before.replace(b"</head>", tag.encode()) + after, script, strings


def _document(path: Path) -> bytes:
    return _split(path)[0]


def _script(path: Path) -> bytes:
    return _split(path)[1]


@dataclass(frozen=True)
class _FirstStrings:
    """Equal for one language, so that its compressed answer is found again."""

    language: str

    def __call__(self, path: Path) -> bytes:
        strings = json.loads(_split(path)[2]).get(self.language)
        if strings is None:
            raise NotFound(f"There is no file {self.language[:40]}.")
        return json.dumps(strings, ensure_ascii=False, separators=(",", ":")).encode()


def _part(request: Request, kind: str, read: Callable[[Path], bytes]) -> Reply:
    kept = KEPT if request.query.get("build") == _page().build else "no-cache"
    headers = {"Content-Type": f"{kind}; charset=utf-8", "Cache-Control": kept}
    return static_reply(request, FOLDER, NAME, headers, read)


def app_page(request: Request, core: Core) -> Reply:
    """The app."""
    policy = POLICY.format(scripts=_page().scripts)
    headers = {"Content-Security-Policy": policy, "X-Frame-Options": "DENY", "Cache-Control": KEPT}
    return static_reply(request, FOLDER, NAME, headers, _document)


def app_script(request: Request, core: Core) -> Reply:
    """The script of `hermes-ui.html`. A browser may keep it if `build` names this page."""
    return _part(request, "text/javascript", _script)


def first_strings(request: Request, core: Core) -> Reply:
    """The translations that the page needs before it starts. A browser may keep them likewise."""
    return _part(request, "application/json", _FirstStrings(request.params["language"]))


def vendor_file(request: Request, core: Core) -> Reply:
    """A library, font or translation that the page loads on first use."""
    # A worker runs under the policy of its own script.
    return static_reply(
        request,
        PACKAGE / "vendor",
        request.params["path"],
        {"Content-Security-Policy": POLICY.format(scripts="")},
        level=QUICK,
    )


def health(request: Request, core: Core) -> Json:
    """Gives `{status: "ok"}` while the UI runs."""
    return {"status": "ok"}


def _warm_up(core: Core) -> None:
    """Compressing the script would hold up the first page. It waits until the rest of the start is over."""
    if not core.stopping.wait(2):
        pack_ahead(FOLDER / NAME, _script)


FEATURE = Feature(
    routes=[
        Route("GET", "/", app_page, Caller.PUBLIC),
        Route("GET", "/hermes-ui.html", app_page, Caller.PUBLIC),
        Route("GET", "/hermes-ui.js", app_script, Caller.PUBLIC),
        Route("GET", "/vendor/locales/first/{language}", first_strings, Caller.PUBLIC),
        Route("GET", "/vendor/{path*}", vendor_file, Caller.PUBLIC),
        Route("GET", "/health", health, Caller.PUBLIC),
    ],
    start=lambda core: core.spawn(_warm_up, core),
)
