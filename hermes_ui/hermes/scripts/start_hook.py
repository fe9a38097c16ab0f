"""Written by Hermes UI, for a gateway that serves several profiles.

Before 0.22, Hermes imports `run_agent` at the first turn. That import puts the .env of whichever profile is speaking in
the whole process's environment, and from then on that profile's log files get every record. So import it now, as the
default.

0.22 walks `sys.modules` before it loads a plugin, and gives the plugin up if another thread imports meanwhile. A
profile's bots are plugins, and load while the gateway warms up. So have it repeat a walk that was disturbed.
"""

import importlib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_WALKS = 20


def _repeat_walks() -> None:
    loader = getattr(sys.modules.get("hermes_cli.plugins_loader"), "__dict__", {})
    if walk := loader.get("_evict_modules"):

        def repeated(*arguments: object, **options: object) -> object:
            for _ in range(_WALKS):
                with suppress(RuntimeError):
                    return walk(*arguments, **options)
            return walk(*arguments, **options)

        loader["_evict_modules"] = repeated


_version = re.findall(r"\d+", vars(importlib.import_module("hermes_cli")).get("__version__", "0.22"))
if tuple(map(int, _version[:2])) < (0, 22):
    importlib.import_module("run_agent")
    Path(__file__).with_name("pid").write_text(str(os.getpid()))
else:
    _repeat_walks()


def handle(event: str, context: object) -> None:
    """Hermes loads only a hook that handles some event."""
