"""Work that goes on by itself outlasts a failure, and a gateway that hangs."""

import errno
import threading

from hermes_ui.config import Options
from hermes_ui.core import Core
from hermes_ui.watcher import SLOW, Watcher


def test_repeated_work_goes_on_after_a_failure(tmp_path):
    core, failures, done = (
        Core(Options(tmp_path, {}), {}),
        [OSError(errno.ENOSPC, "Full"), KeyError()],
        threading.Event(),
    )

    def work():
        if failures:
            raise failures.pop()
        core.stopping.set()
        done.set()

    core.listening.set()
    core.repeat(work, 0)
    assert done.wait(30)


def test_a_slow_watch_that_hangs_holds_up_no_quick_one(monkeypatch):
    monkeypatch.setattr("hermes_ui.watcher.SLOW", SLOW / 100)
    watcher, (armed, hung, fired, stopping) = Watcher(lambda: True), (threading.Event() for _ in range(4))

    def hang():
        if armed.is_set():
            hung.set()
            stopping.wait()

    watcher.add(("gateway",), hang, lambda: None, every=SLOW / 100)
    watcher.add(("files",), hung.is_set, fired.set, every=0)
    armed.set()
    threading.Thread(target=watcher.run, args=(stopping,), daemon=True).start()
    try:
        assert hung.wait(30)
        watcher.add(("late",), iter([1, 2]).__next__, stopping.set, every=0)
        assert fired.wait(30) and stopping.wait(30)
    finally:
        stopping.set()


def test_a_change_that_was_announced_is_not_reported_again_by_a_watch(tmp_path):
    core, stamps, topics = Core(Options(tmp_path, {}), {}), [1], []
    core.events.followers = 1
    core.events.listeners.append(lambda event: topics.append(event.data["topic"]))
    for topic in ("sessions", "skills"):
        core.watch(topic, lambda: stamps[-1], every=0)
    stamps.append(2)
    core.changed("sessions")
    core.events.listeners.append(lambda event: event.data["topic"] == "skills" and core.stopping.set())
    core.watcher.run(core.stopping)
    assert topics == ["sessions", "skills"]
