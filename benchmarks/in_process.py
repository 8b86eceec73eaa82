"""One deck from text to report, and how the time grows with the input."""

import json
import random
import sys

import msgspec

from benchmarks import peers
from benchmarks.bench import Bench, median_seconds, peak_megabytes
from validator import Validator


def one_deck(bench: Bench):
    validator, decks = Validator(), bench.commander

    def ours(texts=decks):
        reports = [validator.validate(text, "commander").to_dict() for text in texts]
        assert all(report["legal"] for report in reports)

    validator.validate("1 Forest", "commander")
    (cold,) = median_seconds(1, ours)
    cards = bench.one_printing_each()
    cards_json = json.dumps(cards).encode()
    works = ours, peers.mtg_mcp_server(cards_json, decks), lambda: ours(bench.with_set_codes)
    (slow,) = median_seconds(1, peers.doubletap(cards, decks, bench.scratch))
    del cards
    warm, peer, coded = median_seconds(21, *works)
    each = 1e6 / len(decks)
    yield (
        f"One 100-card deck, text to report ({len(decks)} decks)",
        f"{warm * each:.0f} µs",
        f"mtg-mcp-server {peer * each:.0f} µs; doubletap {slow * each:,.0f} µs",
        f"{warm / peer:.2f} of mtg-mcp-server",
    )
    yield "The same, on the first pass, while cards load", f"{cold * each:,.0f} µs", "", ""
    yield "The same, with the lists' set codes left in", f"{coded * each:.0f} µs", "", ""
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
        single, *times = median_seconds(9, one, lambda: every(True), lambda: every(False))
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
