"""Hands memory back to the system after long requests.

A collection halts every thread, so garbage is never left to pile up for a long one, and what is
there to stay is frozen, which takes it out of the collector's sight.
"""

import ctypes
import gc
import mmap
import sys
import weakref
from collections.abc import Callable
from pathlib import Path

from validator.cards.snapshot import Snapshot
from validator.limits import MEGABYTE
from validator.service import Service

_CROWDED = 145 * MEGABYTE
# A worker that stays crowded whatever it drops would otherwise do so again and again.
_GROWTH_WHEN_CROWDED = 4 * MEGABYTE
_OBJECTS_BEFORE_COLLECTING = 30_000
_SIZES = Path("/proc/self/statm")
_M_ARENA_MAX = -8


class Sweeper:
    def __init__(self, service: Service, is_idle: Callable[[], bool]) -> None:
        self._service, self._is_idle = service, is_idle
        self._frozen_with: weakref.ref[Snapshot] | None = None
        self._has_frozen_index = False
        libc = ctypes.CDLL(None) if sys.platform == "linux" and _SIZES.exists() else None
        # glibc keeps what was freed in the middle of its heap until it is asked.
        self._trim = getattr(libc, "malloc_trim", None)
        if libc and self._trim:
            # The threads take turns in any case, so heaps of their own would only waste memory.
            libc.mallopt(_M_ARENA_MAX, 1)
        self._objects, self._size = sys.getallocatedblocks(), self._trimmed_size()

    def sweep(self) -> None:
        snapshot = self._service.snapshot_in_use
        if self._frozen_with and self._frozen_with() is not snapshot:
            self._frozen_with, self._has_frozen_index = None, False
            gc.unfreeze()
            self._collect()
        if snapshot and snapshot.index and not self._has_frozen_index:
            self._has_frozen_index = True
            self._freeze()
        if self._trimmed_size() > max(_CROWDED, self._size + _GROWTH_WHEN_CROWDED):
            self._service.drop_caches()
            self._collect()
            if self._is_idle():  # Or a request's own ruleset would be frozen for good.
                self._freeze()
            self._size = self._trimmed_size()
        elif sys.getallocatedblocks() > self._objects + _OBJECTS_BEFORE_COLLECTING:
            self._collect()
            self._trimmed_size()

    def _freeze(self) -> None:
        """Until a sync brings other cards."""
        if snapshot := self._service.snapshot_in_use:
            self._frozen_with = weakref.ref(snapshot)
            self._objects = sys.getallocatedblocks()
            gc.freeze()

    def _collect(self) -> None:
        gc.collect()
        self._objects = sys.getallocatedblocks()

    def _trimmed_size(self) -> int:
        """0 where it cannot be told."""
        if not self._trim:
            return 0
        self._trim(0)
        return _resident_bytes()


def _resident_bytes() -> int:
    return int(_SIZES.read_text().split()[1]) * mmap.PAGESIZE
