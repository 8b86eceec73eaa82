"""Hands memory back to the system after a long request. Only Linux needs that."""

import ctypes
import gc
import mmap
import sys
from pathlib import Path

from validator.limits import MEGABYTE

_GROWTH_BEFORE_COLLECTING = 48 * MEGABYTE
_SIZES = Path("/proc/self/statm")


class Sweeper:
    def __init__(self) -> None:
        # glibc keeps what was freed in the middle of its heap until it is asked.
        is_linux = sys.platform == "linux" and _SIZES.exists()
        self._trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if is_linux else None
        self._swept_size = _resident_bytes() if self._trim else 0

    def sweep(self) -> None:
        """The collector counts objects and not bytes, so a few huge ones could wait for long.

        A full collection halts every thread, and so is kept for when the worker has grown.
        """
        if not self._trim:
            return
        self._trim(0)
        if _resident_bytes() > self._swept_size + _GROWTH_BEFORE_COLLECTING:
            gc.collect()
            self._trim(0)
            self._swept_size = _resident_bytes()


def _resident_bytes() -> int:
    return int(_SIZES.read_text().split()[1]) * mmap.PAGESIZE
