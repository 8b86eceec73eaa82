"""Hands memory back to the system after a large request."""

import ctypes
import gc
import sys

# Only glibc has it, and only glibc keeps what was freed in the middle of its heap.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release() -> None:
    """The collector counts objects and not bytes, so a few huge ones could wait for it for long."""
    gc.collect()
    if _trim:
        _trim(0)
