"""Remembers what has been parsed and checked.

The YAML reader and marshmallow take longer to import than `check` takes to run without them, so
it keeps this on disk.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from validator.version import VERSION

_MOST_FILES = 500
_MOST_PASSED = 2_000
_FILE_NAME_LENGTH = 32


class CheckedCache:
    """Without a folder it remembers only which checks have passed."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._passed: set[bytes] = set()

    def check(self, source: str, check: Callable[[], None]) -> None:
        """A format is compiled again for each day that is asked for, but checked only once."""
        if (digest := hashlib.sha256(source.encode()).digest()) not in self._passed:
            self.recall(source, check)
            if len(self._passed) >= _MOST_PASSED:
                self._passed.clear()
            self._passed.add(digest)

    def recall(self, source: str, compute: Callable[[], Any]) -> Any:
        """What `compute` gave for the same source before. A failure is never remembered."""
        if self._folder is None:
            return compute()
        digest = hashlib.sha256(f"{VERSION}\n{source}".encode()).hexdigest()
        path = self._folder / digest[:_FILE_NAME_LENGTH]
        with suppress(OSError, ValueError):
            checksum, _, stored = path.read_bytes().partition(b"\n")
            if checksum == _checksum(stored):
                return json.loads(stored)
        value = compute()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            for old in list(self._folder.iterdir())[_MOST_FILES:]:
                old.unlink()
            draft = path.with_suffix(f".{os.getpid()}")
            stored = json.dumps(value).encode()
            draft.write_bytes(_checksum(stored) + b"\n" + stored)
            draft.replace(path)
        return value


def _checksum(stored: bytes) -> bytes:
    """A damaged file may still be JSON, and even a ruleset, but not the one that was checked."""
    return hashlib.sha256(stored).hexdigest().encode()
