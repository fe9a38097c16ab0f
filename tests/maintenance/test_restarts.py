"""A restart of the server ends the programs that it runs."""

import threading
from contextlib import suppress
from http.client import HTTPException

from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.jobs import Jobs
from hermes_ui.maintenance.restarts import restart_server_in
from tests.support import wait_for
from tests.support.access import PASSWORD, sign_in


def test_the_server_does_not_restart_under_other_work(tmp_path):
    core, updated = Core(Options(tmp_path, {}), {}), threading.Event()
    update = core.use(Jobs).start("Update Hermes", lambda job: updated.wait(30))

    def restart():
        job = core.use(Jobs).start("Restart", lambda job: restart_server_in(job, core))
        wait_for(lambda: job.state != "running")
        return job

    assert "“Update Hermes” is still running" in restart().error
    assert not core.restart
    updated.set()
    wait_for(lambda: update.state == "done")
    assert (restart().state, core.restart) == ("done", True)


def test_the_password_of_the_environment_outlasts_a_restart(make_server):
    server = make_server(env={"HERMES_UI_PASSWORD": PASSWORD})
    device = sign_in(server, password=PASSWORD)
    before = device.get("/api/about")["started"]
    device.post("/api/restart/ui")

    def again():
        with suppress(OSError, HTTPException):
            return device.get("/api/about")["started"] != before

    wait_for(again)
    assert device.get("/api/access")["password"] == "environment"
    server.get("/api/about", status=401)
