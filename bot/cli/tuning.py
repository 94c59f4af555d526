"""Sets the interpreter up for a process that runs for months, and mostly waits."""

import ctypes
import gc
import os
import platform
import sys

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from glibc's malloc.h


def keep_the_heap_small() -> None:
    """By default glibc keeps a heap for each thread, and in time stops giving large blocks back."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 * 1024)


def calm_garbage_collector() -> None:
    """What is loaded by now stays for good, and most of what a request makes is freed when it ends."""
    gc.collect(1)  # looking through the oldest objects too slows the start, and frees little
    gc.freeze()
    gc.set_threshold(10_000, 2, 2)


def favour_the_event_loop() -> None:
    """A guess takes the interpreter back from the coach's thread a dozen times, by default 5 ms apiece."""
    sys.setswitchinterval(0.00005)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's would only compete for the cores
