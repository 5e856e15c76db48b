"""The interpreter's settings, for a process that serves a room."""

import ctypes
import gc
import platform
import sys

M_ARENA_MAX = -8


def tune_interpreter(switch_seconds: float) -> None:
    """A thread that wants the interpreter waits `switch_seconds` for it, beside a long trace."""
    sys.setswitchinterval(switch_seconds)
    # Cached runs are many small objects with no cycles, and a full collection walks them all while
    # the whole room waits. Young garbage is still collected often.
    gc.set_threshold(2000, 10, 500)
    # With a pool for each thread, glibc would keep the memory of a large file once for each.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
