"""The health screen's data, its report, and the one fix that no other screen has."""

from __future__ import annotations

import platform
import sqlite3
from contextlib import closing

from ..core import Core
from ..errors import ApiError
from ..hermes import Profile
from ..hermes.config_rules import drop_null_summary_url
from ..hermes.log_files import log_files, shared_log
from ..http import Json, Request
from ..logs import LogView
from ..store import file_stamp
from .checks import CHECKS, Check

ERROR_LINES = 30


def _checks(core: Core, profile: Profile) -> dict[str, Check]:
    found = {}
    for check in CHECKS:
        try:
            result = check(core, profile)
        except (ApiError, OSError, sqlite3.Error) as error:
            result = Check("bad", str(error))
        if result:
            found[check.__name__] = result._replace(detail=core.hermes.redact(result.detail))
    return found


def health(request: Request, core: Core) -> Json:
    """Gives `{checks: [{id, state, detail, fix, time}], errors, report}`, redacted. `state`: `ok`, `warn`, `bad`."""
    profile = core.profile(request)
    logs = log_files(core.hermes, profile)["errors"] + shared_log(core.hermes, "errors")

    def stamp() -> tuple[dict[str, Check], object]:
        return _checks(core, profile), file_stamp(*(log.path for log in logs))

    # The watch starts from what is shown: a second round of checks would wait for the toolsets that this one asks for.
    shown = [stamp()]
    checks = shown[0][0]
    core.watch("health", lambda: shown.pop() if shown else stamp(), profile.name, every=2)
    with closing(LogView({"errors": logs}, core.hermes.redact, "error", "", ERROR_LINES)) as view:
        errors = view.last()["lines"]
    report = [
        f"Hermes UI health report: {platform.system()} {platform.machine()}, Python {platform.python_version()}",
        *(f"[{check.state}] {name}: {' '.join(check.detail.splitlines())}" for name, check in checks.items()),
        *(["", "Recent errors:", *errors] if errors else []),
    ]
    home = str(core.options.user_home)
    return {
        "checks": [{"id": name, **check._asdict()} for name, check in checks.items()],
        "errors": errors,
        "report": "\n".join(report).replace(home + "/", "~/"),
    }


def drop_summary_url(request: Request, core: Core) -> Json:
    """Removes a null `compression.summary_base_url` from config.yaml. Gives the same as `GET /api/health`."""
    drop_null_summary_url(core.profile(request))
    core.changed("health", "config")
    return health(request, core)
