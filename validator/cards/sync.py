"""Replaces the snapshot. Whatever goes wrong on the way, the old one stays in place."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from validator.cards import bulk, importer, snapshot_file
from validator.cards.scryfall import Progress, RateLimitedError, Scryfall, timestamp
from validator.cards.snapshot import Snapshot
from validator.cards.store import SNAPSHOT_NAME
from validator.errors import CardDataError

LOCK_WAIT_SECONDS = 900


def sync_from_scryfall(
    folder: Path, client: Scryfall, progress: Progress, kind: str | None = None, force: bool = False
) -> bool:
    """Whether there was anything new. Without `kind`, fetch the same kind of file as last time."""
    with _workspace(folder) as scratch, _respecting_429(folder / "retry-after"):
        current = ""
        with suppress(CardDataError), closing(Snapshot.open(folder / SNAPSHOT_NAME)) as snapshot:
            current = snapshot.download
        kind = kind or ("all_cards" if current.startswith("all_cards ") else "default_cards")
        file = client.bulk_file(kind)
        download = f"{kind} {file.updated_at} {file.url}"
        if download == current and not force:
            return False
        sets = client.sets()
        client.download(file, scratch / "download", progress)
        meta = {"source": "scryfall", "updated_at": file.updated_at, "download": download}
        _install(scratch, bulk.read_cards(scratch / "download"), sets, meta)
        return True


def sync_from_file(folder: Path, cards: Path, sets: Path | None = None) -> None:
    with _workspace(folder) as scratch:
        meta = {"source": "scryfall", "updated_at": timestamp(datetime.now(UTC))}
        _install(scratch, bulk.read_cards(cards), bulk.read_sets(sets) if sets else (), meta)


def _install(
    scratch: Path,
    cards: Iterable[bulk.BulkCard],
    sets: Iterable[bulk.BulkSet],
    meta: dict[str, str],
) -> None:
    draft = scratch / SNAPSHOT_NAME
    with closing(sqlite3.connect(draft)) as database:
        # A draft that fails is thrown away, so it needs no journal.
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        importer.write_tables(database, cards, sets, meta)
    snapshot_file.seal(draft)
    Snapshot.open(draft, verify=False).close()
    os.replace(draft, scratch.parent / SNAPSHOT_NAME)


@contextmanager
def _workspace(folder: Path) -> Iterator[Path]:
    """A scratch folder beside the snapshot, held by one sync at a time."""
    scratch = folder / "sync-in-progress"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "sync.lock", timeout=LOCK_WAIT_SECONDS):
            shutil.rmtree(scratch, ignore_errors=True)  # A killed sync leaves it behind.
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise CardDataError(f"Another sync has held {folder} for too long.") from None
    except OSError as error:
        raise CardDataError(f"{error.filename or folder}: {error.strerror}.") from None
    except (sqlite3.Error, OverflowError) as error:
        raise CardDataError(f"Cannot write the card data in {folder}: {error}.") from None


@contextmanager
def _respecting_429(marker: Path) -> Iterator[None]:
    """After a 429 nothing is sent until the pause is over, by this process or by the next."""
    with suppress(OSError, ValueError):
        if (left := float(marker.read_text()) - time.time()) > 0:
            raise RateLimitedError(left)
    try:
        yield
    except RateLimitedError as error:
        marker.write_text(str(time.time() + error.seconds))
        raise
