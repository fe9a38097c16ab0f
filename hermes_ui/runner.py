"""The one way to run another program: a list of arguments, a time limit, cancel, and live output."""

from __future__ import annotations

import codecs
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Callable, Mapping, NamedTuple, Sequence

from .errors import Invalid, Upstream

MAX_OUTPUT = 16 * 1024 * 1024


class Finished(NamedTuple):
    status: int
    output: str
    errors: str
    """Standard error; with `on_output` it is merged into `output` instead."""

    @property
    def said(self) -> str:
        """Where a program that failed tells why."""
        return (self.errors or self.output).strip()

    @property
    def last_line(self) -> str:
        return self.said.rpartition("\n")[2]


def run(
    argv: Sequence[str | Path],
    env: Mapping[str, str],
    timeout: float = 60,
    stdin: str | None = None,
    cwd: Path | None = None,
    on_output: Callable[[str], object] | None = None,
    cancel: threading.Event | None = None,
) -> Finished:
    """Run to the end, whatever the exit status. Raises if it cannot start, outlasts `timeout` or is cancelled."""
    name = Path(argv[0]).name
    try:
        process = subprocess.Popen(
            [str(word) for word in argv],
            env={
                **env,
                "PYTHONUNBUFFERED": "1",
                "PYTHONIOENCODING": "utf-8",
                "NO_COLOR": "1",
            },
            cwd=cwd,
            stdin=subprocess.DEVNULL if stdin is None else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if on_output else subprocess.PIPE,
            start_new_session=True,
        )
    except ValueError as error:
        raise Invalid(f"{name} cannot take that argument: {error}.") from error
    except OSError as error:
        raise Upstream(f"{name} could not be started: {error.strerror}.", "cannot_run") from error
    output: list[str] = []
    errors: list[str] = []
    pumps = [
        _thread(_drain, process.stdout, output, on_output),
        _thread(_drain, process.stderr, errors, None),
        _thread(_feed, process.stdin, stdin),
    ]
    waiter = _thread(process.wait)
    deadline = time.monotonic() + timeout
    while waiter.is_alive():
        waiter.join(0.1)
        cancelled = bool(cancel and cancel.is_set())
        if waiter.is_alive() and (cancelled or time.monotonic() > deadline):
            _end(process, waiter)
            if cancelled:
                raise Upstream(f"{name} was cancelled.", "cancelled")
            raise Upstream(
                f"{name} did not finish in {timeout:g} seconds and was stopped.",
                "timeout",
            )
    for pump in pumps:
        pump.join(2)  # a daemon that the program left behind can hold the pipe open
    return Finished(process.returncode, "".join(output), "".join(errors))


def _thread(work: Callable[..., object], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread


def _feed(pipe: IO[bytes] | None, text: str) -> None:
    if pipe:
        with suppress(OSError), pipe:
            pipe.write(text.encode())


def _drain(pipe: IO[bytes] | None, kept: list[str], on_output: Callable[[str], object] | None) -> None:
    if not pipe:
        return
    decoder, size = codecs.getincrementaldecoder("utf-8")("replace"), 0
    with pipe:
        while block := os.read(pipe.fileno(), 65536):
            text = decoder.decode(block)
            size += len(block)
            if size <= MAX_OUTPUT:
                kept.append(text)
            if on_output:
                on_output(text)


def _end(process: subprocess.Popen[bytes], waiter: threading.Thread) -> None:
    if os.name == "nt":
        process.kill()
        return
    for number in (signal.SIGTERM, signal.SIGKILL):
        with suppress(OSError):
            os.killpg(process.pid, number)
        waiter.join(1)
