"""Stands in for `python -S -u serve_lite.py ...`, and runs that server in a world that a drill has changed.

| Variable | The server |
|---|---|
| `DRILL_SEALED` | can dial nothing and start nothing |
| `DRILL_CLOCK` | has a wall clock that is ahead by the seconds in this file |
| `DRILL_IMPATIENT` | waits only a moment for a locked database |
| `DRILL_NO_OVERRIDE` | is bound by file permissions, also as root |
"""

import errno
import itertools
import os
import runpy
import socket
import sqlite3
import sys
import time
from pathlib import Path

LOOPBACK = ("127.0.0.1", "::1", "localhost")
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 24, 1, 2


def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError(errno.ECONNREFUSED, "Connection refused")
    if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] not in LOOPBACK:
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    if event in ("subprocess.Popen", "os.exec", "os.posix_spawn", "os.system"):
        raise FileNotFoundError(errno.ENOENT, "No such file or directory")


def shift_clock(file):
    real = time.time
    time.time = lambda: real() + float(file.read_text())
    time.time_ns = lambda: int(time.time() * 1e9)


def shorten_waits():
    real = sqlite3.connect

    def connect(*arguments, **options):
        connection = real(*arguments, **options)
        connection.execute("PRAGMA busy_timeout = 20")
        return connection

    sqlite3.connect = connect


def give_up_override():
    """Root loses a capability that is dropped from its bounding set when it next starts a program."""
    import ctypes

    if any(ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, one, 0, 0, 0) for one in (CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH)):
        sys.exit("Root could not give up its override of file permissions.")
    os.execv(sys.executable, [sys.executable, "-S", "-u", __file__, *sys.argv[1:]])


if __name__ == "__main__":
    if os.environ.pop("DRILL_NO_OVERRIDE", None) and os.geteuid() == 0:
        give_up_override()
    if clock := os.environ.get("DRILL_CLOCK"):
        shift_clock(Path(clock))
    if os.environ.get("DRILL_IMPATIENT"):
        shorten_waits()
    if os.environ.get("DRILL_SEALED"):
        sys.addaudithook(refuse)
        print("Sealed")
    sys.argv = list(itertools.dropwhile(lambda word: word.startswith("-"), sys.argv[1:]))
    sys.path[0] = os.path.dirname(sys.argv[0])
    runpy.run_path(sys.argv[0], run_name="__main__")
