import contextlib
import os
import signal

import pytest

from hermes_ui.hermes.process import GatewayProcess
from tests.support.team import team, team_server  # noqa: F401


@pytest.fixture
def own(make_hermes, generation):
    """A Hermes of the test's own, not yet started. The gateways that the server started end with the test."""
    hermes = make_hermes(generation, start=False)
    yield hermes
    for record in hermes.home.glob("**/gateway.pid"):
        if pid := GatewayProcess("", record.parent, None).pid():
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)


@pytest.fixture
def programs(tmp_path):
    """`programs(name, script)` puts a stand-in in the folder `programs.folder`, for the front of a PATH."""

    def put(name, script):
        (put.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (put.folder / name).chmod(0o755)

    put.folder = tmp_path / "bin"
    put.folder.mkdir()
    return put
