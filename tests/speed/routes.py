"""Every route: its time, worst first, and how that grows with the data."""

import statistics
import time
import traceback

from hermes_ui.app import ROUTER

from . import reads, writes
from .bench import ms
from .stopwatch import Stopwatch

LIMIT = 50
PAGED = {
    "GET /api/sessions",
    "GET /api/sessions/{id}/messages",
    "GET /api/files",
    "GET /api/files/window",
    "GET /api/files/table",
    "GET /api/logs",
    "GET /api/logs/stream",
    "GET /api/monitor",
    "GET /api/decks",
}
_ASK_HERMES = {"GET /api/cron-preview", "GET /api/provider-models/{id}"}
"""Reads whose answer only Hermes's Python has. They are judged as writes are, by the server's own share."""
_NOISE = 0.5
"""Milliseconds by which two measurements of the same work differ."""
_LINEAR = 12
"""Ten, and a fifth for noise: work that is exactly in step with its data measures between nine and twelve."""


def _at_rest(server):
    """A stopwatch on a server that has finished what it does at its start."""
    time.sleep(3)
    return Stopwatch(server)


def _median(samples, field):
    return statistics.median(getattr(sample, field) for sample in samples)


def _take(bench, steps, *arguments):
    for step in steps:
        try:
            step(*arguments)
        except Exception:
            traceback.print_exc()
            bench.report(f"Routes of {step.__name__.strip('_').replace('_', ' ')}", "could not be measured", met=False)


def routes(bench):
    """every route, by HTTP, at its first call and at later ones"""
    with bench.untouched_hermes() as hermes, bench.server(hermes) as server:
        api = _at_rest(server)
        for _ in range(bench.repeats + 1):
            reads.read_all(api, server, bench.options)
        _take(bench, writes.QUICK * (bench.repeats + 1) + writes.SLOW, api, server, hermes)
    firsts = {call: samples[0] for call, samples in api.samples.items()}
    later = {call: samples[1:] or samples for call, samples in api.samples.items()}
    read = [call for call in firsts if call.route.startswith("GET") and call.route not in _ASK_HERMES]
    figures = {
        "Slowest read": {call: _median(later[call], "wall") for call in read},
        "Slowest first read": {call: firsts[call].wall for call in read},
        "Most server CPU for a write": {call: _median(later[call], "cpu") for call in firsts if call not in read},
    }
    for row, times in figures.items():
        worst = max(times, key=times.get)
        usual = bench.options.scale == 1 and not bench.options.untuned
        target = (f"at most {LIMIT} ms", times[worst] <= LIMIT) if usual else ("none on this data",)
        bench.report(f"{row}, of {len(times)}", f"{ms(times[worst])}, {worst}", "", *target)
    for title, calls in (("Read", read), ("Write", firsts.keys() - read)):
        times = {
            call: (firsts[call].wall, _median(later[call], "wall"), firsts[call].cpu, _median(later[call], "cpu"))
            for call in calls
        }
        rows = [[str(call), *map(ms, times[call])] for call in sorted(times, key=lambda call: -max(times[call]))]
        bench.table([title, "First call", "Later", "Server CPU, first", "Server CPU, later"], rows)
    _account_for_the_rest(bench, {call.route for call in firsts})


def _account_for_the_rest(bench, timed):
    reasons = {reason: [route.strip() for route in listed.split(",")] for reason, listed in writes.LEFT_OUT.items()}
    bench.table(
        ["Not timed", "Routes"],
        [[reason, ", ".join(f"`{route}`" for route in listed)] for reason, listed in reasons.items()],
    )
    known = {f"{route.method} {route.path}" for route in ROUTER.routes}
    forgotten = ", ".join(f"`{route}`" for route in sorted(known.difference(timed, *reasons.values())))
    counted = f"{len(timed)} of {len(known)}" + (f"; no reason for {forgotten}" if forgotten else "")
    bench.report("Routes timed", counted, "", "all, or a reason", not forgotten)


def growth(bench):
    """the server's CPU for each route at ten times the data, against the usual size"""
    homes = [bench.hermes_at(1), bench.hermes_at(10)]
    with bench.server(homes[0]) as small, bench.server(homes[1]) as large:
        sites = [(_at_rest(server), server, hermes) for server, hermes in zip((small, large), homes)]
        for _ in range(bench.repeats * 2 + 1):
            for api, server, _hermes in sites:
                reads.read_all(api, server, bench.options)
        for site in sites * (bench.repeats * 2 + 1):
            _take(bench, writes.QUICK, *site)
    usual, tenfold = (
        {call: min(sample.cpu for sample in samples[1:]) for call, samples in api.samples.items()}
        for api, _, _ in sites
    )
    limits = {call: 1.5 if call.route in PAGED else _LINEAR for call in usual}
    # How much of its allowance each has used.
    order = sorted(usual, key=lambda call: -tenfold[call] / (usual[call] * limits[call] + _NOISE))
    for row, limit in (("a paged route", 1.5), ("any other route", _LINEAR)):
        worst = next(call for call in order if limits[call] == limit)
        ours = f"{ms(tenfold[worst])} ({tenfold[worst] / usual[worst]:.2f}x), {worst}"
        met = tenfold[worst] <= usual[worst] * limit + _NOISE
        bench.report(f"Worst growth of {row}", ours, f"{ms(usual[worst])}, usual size", f"at most {limit}x", met)
    rows = [
        [str(call), ms(usual[call]), ms(tenfold[call]), f"{tenfold[call] / usual[call]:.2f}x", f"{limits[call]}x"]
        for call in order
    ]
    bench.table(["Route", "Server CPU, usual size", "Ten times the data", "Growth", "Limit"], rows)
