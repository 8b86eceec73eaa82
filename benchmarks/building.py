"""Searches, additions and repairs once warm, and the memory that they take."""

import os
import sys
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, median_seconds, peak_megabytes
from validator import Validator

EXAMPLES = Path(__file__).parents[1] / "examples" / "decks"
TEXT_SEARCHES = ('o:"draw a card"', "o:/draws? .* cards?/", "fo:sacrifice", 'o:"~ deals"')

_WORKER = """
import json, sys
from validator.api import create_app
client = create_app().test_client()
for deck in map(json.loads, open(sys.argv[1])):
    client.post("/v1/validate", json={"format": deck["format"], "decklist": deck["text"]})
for format in "wheel", "eotw", "commander", "modern", "mta":
    assert client.get(f"/v1/cards?q=t:creature&format={format}").json["cards"]
    assert client.post("/v1/repair", json={"format": format}).json["report"]["legal"]
for q in "o:~", "fo:~":  # Each keeps a form of every card's text. The built-in cards have none.
    assert client.get(f"/v1/cards?q={q}").status_code in (200, 409)
"""


def speed(bench: Bench):
    synced = os.environ["VALIDATOR_DATA_DIR"]
    for label, folder in ("synced", synced), ("built-in", str(bench.scratch / "no-data")):
        os.environ["VALIDATOR_DATA_DIR"] = folder
        rows = _rows(bench, has_text=folder == synced)
        yield from ((f"{name}, {label} cards", *rest) for name, *rest in rows)
    os.environ["VALIDATOR_DATA_DIR"] = synced


def _rows(bench: Bench, has_text: bool):
    validator, deck = Validator(), bench.commander[0]
    validator.validate(deck, "commander")
    (seconds,) = median_seconds(1, lambda: validator.cards("bolt"))
    yield "The first search, which loads every card", f"{seconds:.1f} s", "", ""
    lines = (line for text in bench.commander[1:] for line in text.splitlines())
    names = list(dict.fromkeys(line[2:] for line in lines if line[:2] == "1 "))[:200]
    broken = {
        name: (EXAMPLES / f"{name}-illegal.txt").read_text() for name in ("commander", "wheel")
    }
    works = {
        "`additions` for 200 cards": (
            5,
            lambda: validator.additions(deck, "commander", cards=names),
        ),
        "Completion of `light`": (10, lambda: validator.cards("light", limit=10)),
        "Completion of `a`": (10, lambda: validator.cards("a", limit=10)),
        "Search for `t:creature c:g mv<=2`": (100, lambda: validator.cards("t:creature c:g mv<=2")),
        "Search for `r:common year<=1997`": (100, lambda: validator.cards("r:common year<=1997")),
        "Search for `t:artifact -is:tapcost`": (
            100,
            lambda: validator.cards("t:artifact -is:tapcost"),
        ),
        "Search for `kw:flying`": (100, lambda: validator.cards("kw:flying")),
        "Repair of a Commander deck": (50, lambda: validator.repair(broken["commander"], "edh")),
        "Repair of a Wheel": (50, lambda: validator.repair(broken["wheel"], "wheel")),
        "A Wheel from nothing": (1000, lambda: validator.repair("", "wheel")),
    }
    if has_text:
        for q in TEXT_SEARCHES:
            works[f"Search for `{q}`"] = 100, partial(validator.cards, q)
    for name, (aim, work) in works.items():
        work()
        (seconds,) = median_seconds(9, work)
        yield name, f"{seconds * 1e3:.1f} ms", f"aim {aim:,} ms", ""
    megabytes = peak_megabytes([sys.executable, "-c", _WORKER, bench.corpus / "legal-decks.jsonl"])
    yield (
        "Peak memory after all real decks, searches and builds",
        f"{megabytes:.0f} MB",
        "aim 150 MB",
        "",
    )
