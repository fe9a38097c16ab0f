"""Measure Hermes UI against baselines taken in the same run. The exit status is 1 if a target is missed."""

import argparse
import os
import platform
import signal
import sys
import traceback

from tests.support import GENERATIONS

from . import chats, firefox, footprint, loading, network, routes, screens, soak, streaming, untuned
from .bench import Bench

ROWS = {
    "load": loading.load,
    "start": loading.start,
    "first-word": streaming.first_word,
    "stream": streaming.stream,
    "one-block": streaming.one_block,
    "idle": streaming.idle,
    "firefox": firefox.stream_and_idle,
    "catch-up": network.catch_up,
    "open-chat": chats.open_chat,
    "list": chats.chat_list,
    "search": chats.search,
    "routes": routes.routes,
    "growth": routes.growth,
    "screens": screens.screens,
    "memory": footprint.memory,
    "soak": soak.soak,
}
ON_REQUEST = ("firefox", "catch-up", "soak")
"""Each takes minutes."""


def main():
    parser = argparse.ArgumentParser(
        prog="tests/bench",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:12}{row.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"rows to measure (default: all but {', '.join(ON_REQUEST)})"
    )
    parser.add_argument("--hermes", choices=GENERATIONS, default="0.19", help="generation (default: %(default)s)")
    parser.add_argument("--scale", type=int, choices=(1, 10), default=1, help="the usual size, or ten times that")
    parser.add_argument("--repeats", type=int, default=3, help="samples for each median (default: %(default)s)")
    parser.add_argument("--seed", type=int, help=f"of the generated home (default: 1, or {untuned.SEED} if untuned)")
    parser.add_argument("--untuned", action="store_true", help="add Chinese chats, huge turns, 1,000 skills and more")
    parser.add_argument("--minutes", type=float, default=20, help="the length of the soak (default: %(default)s)")
    options = parser.parse_args()
    if options.seed is None:
        options.seed = untuned.SEED if options.untuned else 1
    for name in {*options.rows} - {*ROWS}:
        parser.error(f"there is no row {name}; the rows are {', '.join(ROWS)}")
    if options.repeats < 1:
        parser.error("--repeats must be 1 or more")
    if options.minutes < 2:
        parser.error("--minutes must be 2 or more")
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    print(
        f"Hermes {options.hermes}, {options.scale}x the {'untuned' if options.untuned else 'usual'} data, "
        f"seed {options.seed}, medians of {options.repeats}. "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}.\n"
    )
    print("| Row | Hermes UI | Baseline | Target | Result |\n|---|---|---|---|---|")
    with Bench(options) as bench:
        for name in options.rows or [name for name in ROWS if name not in ON_REQUEST]:
            try:
                ROWS[name](bench)
            except Exception:
                traceback.print_exc()
                bench.report(name, "could not be measured", met=False)
    print(*bench.details, sep="\n")
    return int(bench.missed)


sys.exit(main())
