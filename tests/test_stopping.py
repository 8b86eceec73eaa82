"""Work stops when its client has left or its time is up, and is never cut short in silence."""

import time
from contextlib import nullcontext
from functools import partial
from itertools import count

import pytest

from validator.api import create_app
from validator.api.stopping import CLIENT_GONE, LoopWatch, NeedsThread
from validator.budget import Budget, spend
from validator.errors import LimitError
from validator.event import batch
from validator.watch import Watch

DECK = {"format": "modern", "decklist": "60 Forest"}
BATCH = {"format": "modern", "decks": [{"decklist": "60 Forest"}] * 20}


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()


def test_a_batch_stops_at_the_deck_after_its_client_left(client, monkeypatch):
    watch, judged, examine = Watch(), [], batch.examine

    def leave_after_three(job):
        judged.append(examine(job))
        if len(judged) == 3:
            watch.abandon()
        return judged[-1]

    monkeypatch.setattr(batch, "examine", leave_after_three)
    with watch:
        answer = client.post("/v1/validate/batch", json=BATCH)
    assert (answer.status_code, len(judged)) == (CLIENT_GONE, 3)


@pytest.mark.parametrize("route", ["validate", "validate/batch", "legality", "repair"])
def test_past_the_deadline_the_whole_request_is_refused(client, route, monkeypatch, real_deadline):
    body = {"validate/batch": BATCH, "legality": {"decklist": "60 Forest"}}.get(route, DECK)
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", partial(next, count(step=10)))
        patch.setattr(time, "thread_time", partial(next, count(step=10)))
        answer = client.post(f"/v1/{route}", json=body)
    assert answer.status_code == 413
    assert "processor time" in answer.json["detail"]
    assert client.post(f"/v1/{route}", json=body).status_code == 200


@pytest.mark.parametrize(
    ("steps", "seconds", "is_refused"),
    [(600_000, 0.8, False), (600_000, 1, True), (400_000, 2.6, False), (400_000, 2.8, True)],
)
def test_only_heavy_work_is_held_to_a_second(
    monkeypatch, real_deadline, steps, seconds, is_refused
):
    clock = [0]
    for name in "monotonic", "thread_time":
        monkeypatch.setattr(time, name, lambda: clock[0])
    with Budget(), pytest.raises(LimitError) if is_refused else nullcontext():
        clock[0] = seconds
        spend(steps)


def test_time_spent_waiting_brings_the_deadline_no_nearer(monkeypatch):
    with Budget() as budget:
        monkeypatch.setattr(time, "monotonic", lambda: float("inf"))
        spend(1)
    assert budget.steps == 1


@pytest.mark.parametrize(
    "body",
    [
        {"json": DECK | {"ruleset": "rules: []"}},
        {"json": DECK | {"custom_cards": [{"name": "Mine"}]}},
        {"json": DECK | {"decklist": "60 Forrestt of Nowhere"}},
        {"data": b"PK\x03\x04", "query_string": "format=modern"},
    ],
)
def test_slow_work_leaves_the_event_loop(client, body, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    client.post("/v1/validate", json=DECK)
    with LoopWatch():
        assert client.post("/v1/validate", json=DECK).json["verdict"] == "legal"
        with pytest.raises(NeedsThread):
            client.post("/v1/validate", **body)
