"""Written by Hermes UI, for a gateway that serves several profiles. It does nothing on Hermes 0.22 and later.

Older ones import `run_agent` at the first turn. That import puts the .env of whichever profile is speaking in the whole
process's environment, and from then on that profile's log files get every record. So import it now, as the default.
"""

import importlib
import os
import re
from pathlib import Path

_version = re.findall(r"\d+", vars(importlib.import_module("hermes_cli")).get("__version__", "0.22"))
if tuple(map(int, _version[:2])) < (0, 22):
    importlib.import_module("run_agent")
    Path(__file__).with_name("pid").write_text(str(os.getpid()))


def handle(event: str, context: object) -> None:
    """Hermes loads only a hook that handles some event."""
