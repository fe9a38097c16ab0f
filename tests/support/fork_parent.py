"""Imports the server once, and forks one for each request on standard input. forks.py is the other end."""

import importlib
import json
import os
import runpy
import sys


def ending_of(pid):
    ended, status = os.waitpid(pid, os.WNOHANG)
    if not ended:
        return None
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def become_server(arguments, env, cwd, log):
    for path, flags, streams in ((os.devnull, os.O_RDONLY, [0]), (log, os.O_WRONLY | os.O_APPEND, [1, 2])):
        opened = os.open(path, flags)
        for stream in streams:
            os.dup2(opened, stream)
        os.close(opened)
    os.chdir(cwd)
    os.environ.update(env)
    sys.argv = [sys.argv[1], *arguments]
    runpy.run_path(sys.argv[0], run_name="__main__")


sys.path[0] = os.path.dirname(sys.argv[1])
importlib.import_module("hermes_ui.launch").load()
for line in sys.stdin:
    request = json.loads(line)
    if "pid" in request:
        print(json.dumps(ending_of(request["pid"])))
    elif child := os.fork():
        print(child)
    else:
        become_server(**request)
