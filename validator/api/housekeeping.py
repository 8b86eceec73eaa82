"""Between requests, prepares what they will need, and hands back the memory that they took."""

import ctypes
import gc
import mmap
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from validator.api.observe import logger
from validator.cards.snapshot import Snapshot
from validator.errors import ValidatorError
from validator.limits import MEGABYTE
from validator.service import Service

CROWDED = 150 * MEGABYTE
QUIET_SECONDS = 2

# Of Scryfall's default cards. A larger snapshot, as with every language, gets that much more room.
_USUAL_SNAPSHOT_BYTES = 64 * MEGABYTE
# Where even a new worker is crowded, it would otherwise be replaced again and again.
_LEAST_GROWTH = 64 * MEGABYTE
_OBJECTS_BEFORE_COLLECTING = 30_000
_LOOK_SECONDS = 0.25
_SIZES = Path("/proc/self/statm")
_M_ARENA_MAX = -8


class Housekeeper(threading.Thread):
    """A full collection of garbage halts every thread, for longer the more objects there are.

    So it is done only here, after a request has let go of its own. What is there to stay is
    frozen, which takes it out of the collector's sight.

    Python frees memory by the megabyte, and any one object that stays keeps its megabyte. So only
    a new process is sure to be small again, and `renew` asks for one.
    """

    def __init__(self, service: Service, renew: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._service, self._renew = service, renew
        self._prepared: weakref.ref[Snapshot] | None = None
        self._has_frozen_index = self._has_asked = False
        self._running = 0
        self._last_end = self._last_look = self._last_weighing = time.monotonic()
        self._objects = sys.getallocatedblocks()
        libc = ctypes.CDLL(None) if sys.platform == "linux" and _SIZES.exists() else None
        # glibc keeps what was freed in the middle of its heap until it is asked.
        self._trim = getattr(libc, "malloc_trim", None)
        if libc and self._trim:
            # The threads take turns in any case, so heaps of their own would only waste memory.
            libc.mallopt(_M_ARENA_MAX, 1)
        self._size_when_new = self._trimmed_size()

    def __enter__(self) -> None:
        """The event loop enters this for each request but the probes and the pages."""
        self._running += 1

    def __exit__(self, *_: object) -> None:
        self._running -= 1
        self._last_end = time.monotonic()

    def run(self) -> None:
        while True:
            try:
                self.tidy()
            except Exception:
                logger.exception("Housekeeping failed.")
            time.sleep(_LOOK_SECONDS)

    def tidy(self) -> None:
        with suppress(ValidatorError):  # Requests report what is wrong with cards or rulesets.
            self._look_after(self._service.store.current())
        if self._last_end > self._last_look:
            self._last_look = time.monotonic()
            if sys.getallocatedblocks() > self._objects + _OBJECTS_BEFORE_COLLECTING:
                self._collect()

    def _look_after(self, snapshot: Snapshot) -> None:
        if not self._prepared or self._prepared() is not snapshot:
            self._prepare(snapshot)
        elif snapshot.index and not self._has_frozen_index:
            self._has_frozen_index = True
            gc.freeze()
        is_quiet = not self._running and time.monotonic() - self._last_end >= QUIET_SECONDS
        if is_quiet and self._last_end > self._last_weighing and not self._has_asked:
            self._last_weighing = time.monotonic()
            self._renew_if_crowded(snapshot)

    def _prepare(self, snapshot: Snapshot) -> None:
        is_first, self._prepared = self._prepared is None, weakref.ref(snapshot)
        self._has_frozen_index = False
        if is_first:
            gc.freeze()
        try:
            self._service.prepare()
        finally:
            if not is_first:  # The cards before a sync are garbage now.
                gc.unfreeze()
            self._collect()
            gc.freeze()

    def _renew_if_crowded(self, snapshot: Snapshot) -> None:
        most = CROWDED + max(snapshot.file_bytes - _USUAL_SNAPSHOT_BYTES, 0)
        size = self._trimmed_size()
        if size > max(most, self._size_when_new + _LEAST_GROWTH) and _would_start_with(snapshot):
            logger.info(f"A worker has grown to {size // MEGABYTE} MiB, so new ones are started.")
            self._has_asked = True
            self._renew()

    def _collect(self) -> None:
        gc.collect()
        self._objects = sys.getallocatedblocks()
        self._trimmed_size()

    def _trimmed_size(self) -> int:
        """0 where it cannot be told."""
        if sys.platform != "linux" or not _SIZES.exists():
            return 0
        if self._trim:
            self._trim(0)
        return int(_SIZES.read_text().split()[1]) * mmap.PAGESIZE


def _would_start_with(snapshot: Snapshot) -> bool:
    """A running worker outlasts a broken ruleset or a lost card file, but a new one would not."""
    try:
        service = Service()
        service.check_custom_rulesets()
        with closing(service.store.current()) as found:
            return found.id == snapshot.id
    except ValidatorError:
        return False
