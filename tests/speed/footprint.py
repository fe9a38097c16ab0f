"""What the server's process holds, as Linux reports it."""

import os
import re
import time
from pathlib import Path

from tests.support import Text

from . import pages, reads
from .home import Prose
from .stopwatch import Stopwatch


def _status(server, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])


def mebibytes(server, field="VmRSS"):
    return _status(server, field) / 1024


def threads(server):
    return _status(server, "Threads")


def descriptors(server):
    """What each one leads to."""
    return [os.path.realpath(link) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()]


def memory(bench):
    """the server's resident memory, idle and at its peak under load"""
    with bench.server():
        pass  # A first start compiles the code, and keeps some of the memory that this takes.
    with bench.server() as server, pages.device(bench.browser) as context:
        pages.load_until(context.new_page(), server.url, pages.COMPOSER)
        time.sleep(3)
        idle = mebibytes(server)
        bench.report("Server memory, one tab idle", f"{idle:.1f} MiB", "", "at most 35 MiB", idle <= 35)

        reply = Text(Prose(bench.options.seed).sentence(2000), pace=0.01, words=5)
        prompt = bench.hermes.model.script("Fill the memory", reply)
        streams = [server.send(prompt) for _ in range(8)]
        for _ in range(3):
            reads.read_all(Stopwatch(server), server, bench.options)
        assert [stream.finish().types[-1] for stream in streams] == ["done"] * 8
        peak = mebibytes(server, "VmHWM")
        bench.report("Server memory, 8 replies and every read", f"{peak:.1f} MiB", "", "at most 60 MiB", peak <= 60)
