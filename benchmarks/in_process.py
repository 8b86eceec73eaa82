"""One deck from text to report, and how the time grows with the input."""

import json
import random
import statistics
import sys
import time
from functools import partial

import msgspec

from benchmarks import peers
from benchmarks.bench import Bench, median_seconds, peak_megabytes, without_set_codes
from validator import Validator

_in_turns = partial(median_seconds, clock=time.process_time)


def _judge_all(validator: Validator, texts: list[str]) -> None:
    reports = [validator.validate(text, "commander").to_dict() for text in texts]
    assert all(report["legal"] for report in reports)


def _with_foils_and_crlf(text: str) -> str:
    lines = enumerate(text.split("\n"))
    return "\r\n".join(line + " *F*" * (at % 5 == 0 and ") " in line) for at, line in lines)


def _first_pass(decks: list[str]) -> list[float]:
    """Seconds for two passes of a new `Validator` that has only compiled the format."""
    validator = Validator()
    validator.validate("1 Forest", "commander")
    return _in_turns(1, *[partial(_judge_all, validator, decks)] * 2)


def one_deck(bench: Bench):
    decks, coded = bench.commander, bench.with_set_codes
    each, each_coded = 1e6 / len(decks), 1e6 / len(coded)
    # Before the peers have filled the heap, which would slow the collector.
    first, second = map(statistics.median, zip(*map(_first_pass, [decks] * 5), strict=True))
    validator = Validator()

    def ours(texts):
        return partial(_judge_all, validator, texts)

    forms = list(map(without_set_codes, coded)), coded, list(map(_with_foils_and_crlf, coded))
    plain, *marked = _in_turns(21, *map(ours, forms))
    cards = bench.one_printing_each()
    cards_json = json.dumps(cards).encode()
    (slow,) = _in_turns(1, peers.doubletap(cards, decks, bench.scratch))
    del cards
    warm, peer = _in_turns(21, ours(decks), peers.mtg_mcp_server(cards_json, decks))
    yield (
        f"One 100-card deck, text to report ({len(decks)} decks)",
        f"{warm * each:.0f} µs",
        f"mtg-mcp-server {peer * each:.0f} µs; doubletap {slow * each:,.0f} µs",
        f"{warm / peer:.2f} of mtg-mcp-server",
    )
    for how, seconds in zip(("", ", foil marks and CRLF"), marked, strict=True):
        yield (
            f"With set codes{how} ({len(coded)} decks)",
            f"{seconds * each_coded:.0f} µs",
            f"the same lists without {plain * each_coded:.0f} µs",
            f"{seconds / plain:.2f} times",
        )
    yield (
        "The library's first pass over unseen decks, while cards load",
        f"{first * each:,.0f} µs",
        f"its second pass {second * each:.0f} µs",
        f"{first / second:.1f} times",
    )
    (bench.scratch / "oracle.json").write_bytes(cards_json)
    (bench.scratch / "decks.json").write_text(json.dumps(decks))
    files = bench.scratch / "oracle.json", bench.scratch / "decks.json"
    bench.peer_megabytes = peak_megabytes([sys.executable, peers.__file__, *files])


def every_format(bench: Bench):
    validator, encode = Validator(), msgspec.json.encode
    modern = [deck["text"] for deck in bench.decks if deck["format"] == "modern"]

    def measure(format, decks):
        def one():
            return [encode(validator.validate(text, format).to_dict()) for text in decks]

        def every(brief):
            return [encode(validator.legality(text, brief=brief)) for text in decks]

        sizes = [sum(map(len, every(brief))) for brief in (True, False)]
        single, *times = _in_turns(9, one, lambda: every(True), lambda: every(False))
        for how, size, seconds in zip(("with `brief`", "in full"), sizes, times, strict=True):
            yield (
                f"A {format.title()} deck in every format, {how}",
                f"{seconds * 1e3 / len(decks):.1f} ms and {size / 1e3 / len(decks):.0f} KB",
                f"one format {single * 1e6 / len(decks):.0f} µs",
                f"{seconds / single:.0f} times",
            )

    yield from measure("commander", bench.commander[:20])
    yield from measure("modern", modern[:20])


def growth(bench: Bench):
    validator = Validator()
    lines = list(
        dict.fromkeys(
            line for deck in bench.commander for line in deck.splitlines() if line[:2] == "1 "
        )
    )

    def judging(size):
        """The same 4,000 cards, cut into lists of this size."""
        texts = [
            "Deck\n" + "\n".join(lines[start : start + size]) for start in range(0, 4000, size)
        ]
        return lambda: [validator.validate(text, "vintage").to_dict() for text in texts]

    for size in 100, 400:
        all_short, all_long = median_seconds(41, judging(size), judging(10 * size))
        short, long = all_short * size / 4000, all_long * size / 400
        yield (
            f"Ten times the lines ({size} to {10 * size:,})",
            f"{long * 1e3:.1f} ms",
            f"{short * 1e3:.2f} ms",
            f"{long / short:.1f} times",
        )

    shuffler = random.Random(1)
    names = ["".join(shuffler.sample(line[2:], len(line) - 2)) for line in lines[:4990]]
    unknown = "\n".join(f"1 Q{name}" for name in names)
    (seconds,) = median_seconds(3, lambda: Validator().validate(unknown, "commander").to_dict())
    yield f"A list of {len(names):,} unknown names", f"{seconds:.2f} s", "", ""
