"""What Settings > Shared Browser calls."""

from __future__ import annotations

import io
import json
from pathlib import Path

from ..access import EXTENSION, Access, Codes, Devices, names
from ..core import Core
from ..errors import Invalid
from ..http import Json, Reply, Request, Route, attachment
from ..language import Language
from . import history
from .relay import Relay

BUILT = Path(__file__).parent.parent / "vendor" / "extension"


def status(request: Request, core: Core) -> Json:
    """Gives `{browsers: [{id, name, until}], log}`. `until` is null but for the connected one. The log is newest first:
    `{id, time, agent, action, detail, url, error}`."""
    relay = core.use(Relay)
    core.watch("browser", lambda: (bool(relay.link()), _paired(core)))
    link = relay.link()
    browsers = [
        {"id": device, "name": name, "until": link.until if link and link.device == device else None}
        for device, name in _paired(core)
    ]
    return {"browsers": browsers, "log": history.newest(core)}


def _paired(core: Core) -> list[tuple[str, str]]:
    return [(device["id"], device["name"]) for device in core.use(Devices).all() if device["kind"] == EXTENSION]


def approve(request: Request, core: Core) -> Json:
    """Takes the `{code}` that the extension shows, and pairs that browser."""
    core.use(Codes).approve(request.field("code", str))
    core.changed("browser")
    return status(request, core)


def disconnect(request: Request, core: Core) -> Json:
    """Switches the connected browser off. Only its extension can switch it on again."""
    core.use(Relay).end("Switched off from Hermes UI.")
    return status(request, core)


def download(request: Request, core: Core) -> Reply:
    """Gives the extension as a zip file, in `?language=`. It offers to pair with `?address=`, by default the UI's
    own."""
    import zipfile

    try:
        address = names.base_url(request.query.get("address") or core.use(Access).base_url())
    except ValueError as error:
        raise Invalid(f"`address` {error}") from error
    language = Language(request.query.get("language"))
    files = {path.name: path.read_bytes() for path in sorted(BUILT.iterdir())}
    manifest = json.loads(files["manifest.json"])
    own = {
        "address.json": {"address": address},
        "words.json": {"language": language.tag, "strings": language.strings},
        "manifest.json": {**manifest, **{key: language.named(manifest[key]) for key in ("name", "description")}},
    }
    files.update((name, json.dumps(content, ensure_ascii=False, indent=2).encode()) for name, content in own.items())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Reply(packed.getvalue(), "application/zip", headers=attachment("hermes-ui-extension.zip"))


ROUTES = [
    Route("GET", "/api/browser", status),
    Route("POST", "/api/browser/pair", approve),
    Route("POST", "/api/browser/off", disconnect),
    Route("GET", "/api/browser/extension.zip", download),
]
