"""A restart of the server ends the programs that it runs."""

import threading

from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.jobs import Jobs
from hermes_ui.maintenance.restarts import restart_server_in
from tests.support import wait_for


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
