"""Replaces the snapshot. Whatever goes wrong on the way, the old one stays in place."""

import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from validator.cards import bulk, file_date, importer, snapshot_file, swap
from validator.cards.built_in import open_built_in
from validator.cards.plausibility import implausibilities
from validator.cards.scryfall import LONGEST_PAUSE_SECONDS, Progress, RateLimitedError, Scryfall
from validator.cards.snapshot import Snapshot
from validator.cards.swap import SNAPSHOT_NAME
from validator.errors import CardDataError
from validator.wording import join

LOCK_WAIT_SECONDS = 900

# A finished download stays here if it is refused or cannot be swapped in, and is not fetched again.
_DOWNLOADED = "downloaded.draft"


def sync_from_scryfall(
    folder: Path,
    client: Scryfall,
    progress: Progress,
    kind: str | None = None,
    force: bool = False,
    *,
    insist: bool = False,
    wait: bool = True,
) -> bool:
    """Whether there was anything new. Without `kind`, fetch the same kind of file as last time.

    `insist` takes implausible data too, and `wait` takes its turn after another sync.
    """
    draft = folder / _DOWNLOADED
    with _workspace(folder, wait) as scratch, _respecting_429(folder / "retry-after"):
        current = _download_in(present := _present_file(folder))
        kind = kind or ("all_cards" if current.startswith("all_cards ") else "default_cards")
        file = client.bulk_file(kind)
        download = f"{kind} {file.updated_at} {file.url}"
        if _is_built_from(download, present) and not force:
            draft.unlink(missing_ok=True)
            return False
        if force or not _is_built_from(download, draft):
            sets = client.sets()
            client.download(file, scratch / "download", progress)
            meta = {"updated_at": file.updated_at, "download": download}
            _build(draft, bulk.read_cards(scratch / "download"), sets, meta)
        _install(draft, folder, insist, client.has_all_cards)
        return True


def sync_from_file(
    folder: Path,
    cards: Path,
    sets: Path | None = None,
    date: datetime | None = None,
    *,
    insist: bool = False,
) -> None:
    """Without `date`, the stamp in the file's name dates it, or else its last change."""
    with _workspace(folder) as scratch:
        stated = date or file_date.stamp_in_name(cards)
        meta = {"updated_at": file_date.timestamp(stated or file_date.last_written(cards))}
        if stated:
            meta["date_stated"] = "true"
        draft = scratch / SNAPSHOT_NAME
        _build(draft, bulk.read_cards(cards), bulk.read_sets(sets) if sets else (), meta)
        _install(draft, folder, insist)


def _build(
    draft: Path, cards: Iterable[bulk.BulkCard], sets: Iterable[bulk.BulkSet], meta: dict[str, str]
) -> None:
    draft.unlink(missing_ok=True)
    try:
        with closing(snapshot_file.new_database(draft)) as database:
            importer.write_tables(database, cards, sets, {"source": "scryfall"} | meta)
        snapshot_file.seal(draft)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def _install(draft: Path, folder: Path, insist: bool, has_all_cards: bool = False) -> None:
    with ExitStack() as opened:
        new = opened.enter_context(closing(Snapshot.open(draft, verify=False)))
        present = None
        with suppress(CardDataError):
            present = opened.enter_context(closing(Snapshot.open(_present_file(folder))))
        if present is None and has_all_cards:
            with suppress(CardDataError):
                present = opened.enter_context(closing(open_built_in()))
        if not insist and (reasons := list(implausibilities(new, present))):
            raise CardDataError(
                f"The new card data is refused, since it {join(reasons)}. "
                "`deck-validator sync --insist` takes it all the same."
            )
    swap.swap_in(draft, folder / SNAPSHOT_NAME)


def _present_file(folder: Path) -> Path:
    return Path(swap.newest(str(folder / SNAPSHOT_NAME)))


def _download_in(file: Path) -> str:
    with suppress(CardDataError), closing(Snapshot.open(file)) as snapshot:
        return snapshot.download
    return ""


def _is_built_from(download: str, file: Path) -> bool:
    """And holds all that this release takes from a download."""
    with suppress(CardDataError), closing(Snapshot.open(file)) as snapshot:
        return snapshot.download == download and not snapshot.predates_extras
    return False


@contextmanager
def _workspace(folder: Path, wait: bool = True) -> Iterator[Path]:
    """A scratch folder beside the snapshot, held by one sync at a time."""
    scratch = folder / "sync-in-progress"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "sync.lock", timeout=LOCK_WAIT_SECONDS if wait else 0):
            swap.settle(folder / SNAPSHOT_NAME)
            shutil.rmtree(scratch, ignore_errors=True)  # A killed sync leaves it behind.
            scratch.mkdir()
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise CardDataError(f"Another sync is still at work in {folder}.") from None
    except OSError as error:
        place = Path(error.filename or folder)
        is_in_folder = place.is_relative_to(folder) or folder.is_relative_to(place)
        advice = " Set VALIDATOR_DATA_DIR to a folder that can be written." * is_in_folder
        raise CardDataError(f"{place}: {error.strerror}.{advice}") from None
    except (sqlite3.Error, OverflowError) as error:
        raise CardDataError(f"Cannot write the card data in {folder}: {error}.") from None


@contextmanager
def _respecting_429(marker: Path) -> Iterator[None]:
    """After a 429 nothing is sent until the pause is over, by this process or by the next."""
    with suppress(OSError, ValueError):
        # A longer pause was written by a clock that was wrong, or before there was a cap.
        if 0 < (left := float(marker.read_text()) - time.time()) <= LONGEST_PAUSE_SECONDS:
            raise RateLimitedError(left)
    try:
        yield
    except RateLimitedError as error:
        marker.write_text(str(time.time() + error.seconds))
        raise
