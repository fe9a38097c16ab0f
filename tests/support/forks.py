"""Servers that start as forks of a Python that has already imported them, which is nine tenths of a start."""

import atexit
import json
import os
import signal
import subprocess
import threading
from pathlib import Path

from .waiting import TIMEOUT, wait_for

_READ_AT_PYTHONS_START = ("PYTHON", "LANG", "LC_", "TZ", "LD_")
_PARENTS = {}


class _Parent:
    def __init__(self, program, env):
        *python, script = program
        command = [*python, Path(__file__).with_name("fork_parent.py"), script]
        self._process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._lock = threading.Lock()
        atexit.register(self._process.communicate)

    def ask(self, **request):
        with self._lock:
            print(json.dumps(request, default=str), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())


class Fork:
    """What the tests use of a `Popen`. `program` is a Python, its options and serve_lite.py."""

    def __init__(self, program, arguments, env, cwd, log):
        early = {name: value for name, value in env.items() if name.startswith(_READ_AT_PYTHONS_START)}
        kind = (*program, *sorted(early.items()))
        if kind not in _PARENTS:
            _PARENTS[kind] = _Parent(program, early)
        self._parent = _PARENTS[kind]
        self.pid = self._parent.ask(arguments=arguments, env=env, cwd=cwd, log=log)
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._parent.ask(pid=self.pid)
        return self.returncode

    def wait(self, timeout=TIMEOUT):
        wait_for(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)
