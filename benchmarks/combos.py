"""What 100,000 combos cost: to import, and for each deck."""

import gc
import gzip
import json
import os
import random
import shutil
import statistics
import time
from pathlib import Path

from benchmarks.bench import COMMAND, Bench, peak_megabytes
from validator import Validator

FILE_BYTES = 640_000_000
# How many of Spellbook's Commander-legal variants had each tag on 2026-08-27.
TAGS = {"E": 82_629, "S": 10_755, "R": 6_265, "O": 3_047, "P": 2_521, "C": 261}


def speed(bench: Bench):
    path, folder = bench.scratch / "variants.json.gz", bench.scratch / "combos"
    count, size = _write_full_size(bench, path)
    plain = Path(os.environ["VALIDATOR_DATA_DIR"]) / "cards.snapshot"
    folder.mkdir()
    full = Path(shutil.copy(plain, folder))
    start = time.perf_counter()
    peak = peak_megabytes(
        [*COMMAND, "sync", "--combos-from", path],
        env=os.environ | {"VALIDATOR_DATA_DIR": str(folder)},
    )
    yield (
        f"`sync` of {count:,} combos, {size / 1e6:.0f} MB unpacked",
        f"{time.perf_counter() - start:.0f} s, {peak:.0f} MB at the peak; "
        f"the snapshot grows by {(full.stat().st_size - plain.stat().st_size) / 1e6:.0f} MB",
        "",
        "",
    )
    cold, warm = [], []
    for _ in range(5):
        works = [_judging(Validator(cards=cards), bench.commander) for cards in (full, plain)]
        cold.append(list(map(_processor_seconds, works)))
        warm += [list(map(_processor_seconds, works)) for _ in range(4)]
    for title, rounds in ("on the first pass", cold), ("once loaded", warm):
        each = 1e6 / len(bench.commander)
        ours, without = (statistics.median(times) * each for times in zip(*rounds, strict=True))
        yield (
            f"One 100-card deck with those combos, {title}",
            f"{ours:,.0f} µs",
            f"without combos {without:,.0f} µs",
            f"{ours - without:+,.0f} µs",
        )


def _processor_seconds(work) -> float:
    gc.collect()  # Or one side would pay for the other's garbage.
    start = time.process_time()
    work()
    return time.process_time() - start


def _judging(validator: Validator, decks: list[str]):
    validator.validate("1 Forest", "commander")
    return lambda: [validator.validate(text, "commander").to_dict() for text in decks]


def _write_full_size(bench: Bench, path: Path) -> tuple[int, int]:
    """Gives each variant the further fields of a whole one, and a tag if it has none."""
    variants = []
    for name in "variants", "variants-untagged":
        with gzip.open(bench.corpus / f"{name}.json.gz") as file:
            variants += json.load(file)["variants"]
    whole, tags = variants[0], random.Random(1)
    use = whole["uses"][0]
    with gzip.open(path, "wb", compresslevel=1) as target:
        target.write(b'{"timestamp": "2026-08-27T00:00:00+00:00", "variants": [')
        for number, variant in enumerate(variants, 1):
            (tag,) = tags.choices(list(TAGS), list(TAGS.values()))
            uses = [use | each | {"card": use["card"] | each["card"]} for each in variant["uses"]]
            text = json.dumps(whole | {"bracketTag": tag} | variant | {"uses": uses})
            short = FILE_BYTES * number // len(variants) - target.tell() - len(text)
            comma = "," * (number > 1)
            target.write(f'{comma}{text[:-1]},"padding":"{"x" * short}"}}'.encode())
        target.write(b"]}")
        return len(variants), target.tell()
