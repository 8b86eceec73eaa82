"""Decks as on their own days, against the same decks today, and the memory of many days."""

import json
import sys
from functools import partial
from itertools import cycle

from benchmarks.bench import Bench, median_seconds, peak_megabytes
from validator import Validator

_DAYS = """
import datetime, json, sys
from validator import Validator
decks = [deck for deck in map(json.loads, open(sys.argv[1])) if deck["format"] != "duel"]
validator = Validator()
for number in range(int(sys.argv[2])):
    day = datetime.date(2026, 10, 1) - datetime.timedelta(number)
    deck = decks[number % len(decks)]
    validator.validate(deck["text"], deck["format"], date=day)
"""


def speed(bench: Bench):
    validator, days = Validator(), [f"2026-05-{day:02}" for day in range(8, 18)]
    modern = [deck["text"] for deck in bench.decks if deck["format"] == "modern"]
    for format, texts in ("modern", modern), ("commander", bench.commander):
        works = [partial(_judge, validator, format, texts, each) for each in (days, [None])]
        for work in works:
            work()
        dated, plain = (seconds / len(texts) * 1e6 for seconds in median_seconds(31, *works))
        yield (
            f"A {format.title()} deck as on one of {len(days)} days",
            f"{dated:.0f} µs",
            f"undated {plain:.0f} µs",
            f"{dated / plain:.2f}",
        )
    command = [sys.executable, "-c", _DAYS, bench.corpus / "dated-decks.jsonl"]
    few, many = (peak_megabytes([*command, str(days)]) for days in (1000, 2000))
    yield (
        "Peak memory after 1,000 different days",
        f"{few:.0f} MB",
        f"{many:.0f} MB after 2,000",
        "",
    )
    days = [f"2024-{month:02}-{day:02}" for month in range(1, 13) for day in range(1, 11)]
    deck = json.loads((bench.corpus / "dated-decks.jsonl").read_text().partition("\n")[0])
    (first,) = median_seconds(
        1, lambda: [validator.validate(deck["text"], deck["format"], date=day) for day in days]
    )
    yield "The first deck of a new day", f"{first / len(days) * 1e3:.1f} ms", "", ""


def _judge(validator: Validator, format: str, texts: list[str], days: list) -> None:
    for text, day in zip(texts, cycle(days)):
        validator.validate(text, format, date=day).to_dict()
