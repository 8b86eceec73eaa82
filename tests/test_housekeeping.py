"""What a worker does between requests."""

import gc
import weakref

import pytest
from prometheus_client import values

from tests.support.cards import BASICS, import_cards
from validator.api import housekeeping
from validator.api.observe import count_in_free_files
from validator.limits import MEGABYTE
from validator.ruleset.compile import Ruleset
from validator.service import Service


class Worker:
    def __init__(self, monkeypatch, megabytes=80):
        self.service, self.renewals, self.megabytes = Service(), [], megabytes
        monkeypatch.setattr(
            housekeeping.Housekeeper, "_trimmed_size", lambda _: self.megabytes * MEGABYTE
        )
        self.keeper = housekeeping.Housekeeper(self.service, lambda: self.renewals.append(1))
        self.keeper.tidy()

    def grow_to(self, megabytes):
        with self.keeper:
            self.megabytes = megabytes
        self.keeper.tidy()


@pytest.fixture(autouse=True)
def small_cards_and_no_wait(data_dir, monkeypatch):
    import_cards(data_dir, BASICS)
    monkeypatch.setattr(housekeeping, "QUIET_SECONDS", 0)
    yield
    gc.unfreeze()


@pytest.fixture
def worker(monkeypatch):
    return Worker(monkeypatch)


def test_the_formats_are_compiled_before_the_first_deck(worker, monkeypatch):
    monkeypatch.delattr(Ruleset, "__init__")
    assert "modern" in worker.service.legality("60 Forest")["legal_in"]


def test_a_crowded_worker_asks_once_to_be_replaced(worker):
    worker.grow_to(149)
    assert worker.renewals == []
    worker.grow_to(151)
    worker.grow_to(160)
    assert worker.renewals == [1]


def test_a_worker_that_is_in_use_is_left_alone(worker, monkeypatch):
    with worker.keeper:
        worker.grow_to(500)
    monkeypatch.setattr(housekeeping, "QUIET_SECONDS", 600)
    worker.grow_to(500)
    assert worker.renewals == []


def test_a_worker_that_was_crowded_from_the_start_stays(monkeypatch):
    worker = Worker(monkeypatch, megabytes=200)
    worker.grow_to(210)
    assert worker.renewals == []


def test_a_large_snapshot_gets_more_room(worker):
    worker.service.store.current().file_bytes = 264 * MEGABYTE
    worker.grow_to(349)
    assert worker.renewals == []
    worker.grow_to(351)
    assert worker.renewals == [1]


@pytest.mark.parametrize("mishap", ["broken ruleset", "lost cards", "damaged cards"])
def test_a_worker_stays_if_a_new_one_could_not_do_its_work(mishap, data_dir, tmp_path, monkeypatch):
    (own := tmp_path / "own.yaml").write_text("version: 1\nextends: modern")
    monkeypatch.setenv("VALIDATOR_RULESETS", str(tmp_path))
    worker = Worker(monkeypatch)
    if mishap == "broken ruleset":
        own.write_text("rules: [")
    else:
        worker.service.store.path.unlink()
    if mishap == "damaged cards":
        worker.service.store.path.write_text("no snapshot")
    worker.grow_to(500)
    assert worker.renewals == []
    assert worker.service.validate("60 Forest", "modern").legal


def test_frozen_cards_are_freed_after_a_sync(worker, data_dir):
    old = weakref.ref(worker.service.store.current())
    import_cards(data_dir, BASICS[:2])
    worker.keeper.tidy()
    assert old() is None


def test_a_new_worker_takes_the_metrics_files_that_no_other_holds(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    monkeypatch.setattr(values, "ValueClass", values.ValueClass)
    first, second = count_in_free_files(), count_in_free_files()
    first.release()
    assert count_in_free_files().lock_file == first.lock_file != second.lock_file
