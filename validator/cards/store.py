"""Hands out the current snapshot, and notices when a sync has replaced it."""

import os
import threading
import time
from pathlib import Path

from validator.cards.built_in import open_built_in
from validator.cards.snapshot import Snapshot
from validator.errors import CardDataError

SNAPSHOT_NAME = "cards.snapshot"

_Stamp = tuple[int, int, int] | None


class CardStore:
    """Without `required`, a missing file means the starter cards. A damaged one never does."""

    def __init__(self, path: Path, *, required: bool = False, verify: bool = True) -> None:
        self.path, self._file = path, str(path)
        self._required = required
        self._verify = verify
        self._lock = threading.Lock()
        self._stamp: _Stamp = None
        self._snapshot: Snapshot | None = None
        self._opened_inode: int | None = None
        self.failure = ""
        # A busy server raises this, so that it need not ask the disk for every request.
        self.look_seconds = 0.0
        self._next_look = 0.0

    def current(self) -> Snapshot:
        if self._snapshot and not self._snapshot.damaged and time.monotonic() < self._next_look:
            return self._snapshot
        self._next_look = time.monotonic() + self.look_seconds
        stamp = self._read_stamp()
        if stamp != self._stamp or not (self._snapshot or self.failure):
            with self._lock:
                if stamp != self._stamp or not (self._snapshot or self.failure):
                    self._reopen(stamp)
                    self._stamp = stamp
        snapshot = self._snapshot
        if snapshot is None or snapshot.damaged:
            raise CardDataError(self.failure or f"The card data in {self.path} is damaged.")
        return snapshot

    def _read_stamp(self) -> _Stamp:
        try:
            status = os.stat(self._file)
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _reopen(self, stamp: _Stamp) -> None:
        if stamp is None and not self._required:
            if self._snapshot is None and not self.failure:
                self._snapshot = open_built_in(self.path.parent, self._verify)
            return
        try:
            self._snapshot = Snapshot.open(self.path, self._verify)
            self._opened_inode, self.failure = stamp and stamp[0], ""
        except CardDataError as error:
            self.failure = str(error)
            # A good file that a bad one replaced is still open, and goes on serving.
            if self._opened_inode is None or (stamp and stamp[0] == self._opened_inode):
                self._snapshot = None
