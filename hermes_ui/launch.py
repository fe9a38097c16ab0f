"""The entry point: it sets the process up to stay small, which must come before the server's imports."""

from __future__ import annotations

import gc
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Callable

TRIM_SECONDS = 2

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def main() -> int:
    _have_malloc_give_back()
    return load()()


def load() -> Callable[[], int]:
    """Imports the server, and gives its command line."""
    _put_off_imports(_can_wait_at_start)
    _import_without("http.client", "ssl")
    _import_without("shutil", "bz2", "lzma", "compression")
    if find_spec("_hmac") and find_spec("_sha2"):  # From 3.14, Python can hash without OpenSSL's 4 MiB.
        _import_without("hashlib", "_hashlib")
        _import_without("hmac", "_hashlib")
    from . import cli

    _put_off_imports(_can_wait_later)
    gc.freeze()  # A full collection would walk all the code, for 20 ms in the middle of some request.
    return cli.main


def _have_malloc_give_back() -> None:
    """By default glibc gives each thread a heap of its own, and keeps most of what is freed."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):  # a Python without ctypes, or another C library
            libc = import_module("ctypes").CDLL(None)
            libc.mallopt(_M_ARENA_MAX, 1)
            libc.mallopt(_M_MMAP_THRESHOLD, 128 * 1024)
            threading.Thread(target=_keep_trimming, args=(libc.malloc_trim,), name="trim", daemon=True).start()


def _keep_trimming(trim: Callable[[int], object]) -> None:
    while True:
        time.sleep(TRIM_SECONDS)
        trim(0)


def _put_off_imports(can_wait: Callable[[str, str], bool]) -> None:
    """Until first use, which spares 2 MiB. `can_wait` takes the names of the importer and of the imported."""
    if sys.version_info >= (3, 15):
        sys.set_lazy_imports_filter(lambda importer, module, _names: can_wait(importer or "", module))
        sys.set_lazy_imports("all")


def _can_wait_at_start(importer: str, module: str) -> bool:
    """Our own modules cannot, since an update replaces their files. What the plugin imports runs only in Hermes."""
    return not module.startswith("hermes_ui") or importer == "hermes_ui.plugin"


def _can_wait_later(importer: str, _module: str) -> bool:
    """A module of ours that loads on demand must fail then, if this system lacks what it imports."""
    return not importer.startswith("hermes_ui")


def _import_without(module: str, *optional: str) -> None:
    """Spares a MiB or more that `module` would load for what we never ask of it. Those can still be imported."""
    absent = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    import_module(module)
    for name in absent:
        del sys.modules[name]
