"""What the measurements share: the decks, a synced data folder, and clocks."""

import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("deck-validator"))]

_SET_AND_NUMBER = re.compile(r" \([A-Z0-9]+\) \S+.*$", re.MULTILINE)
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=2);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Bench:
    def __init__(self, corpus: Path, scratch: Path) -> None:
        self.corpus = corpus
        self.scratch = scratch
        self.peer_megabytes = None
        self.cards = corpus / "default-cards.jsonl.gz"
        # Every side runs from compiled bytecode, as it does once installed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(VALIDATOR_OFFLINE="1", VALIDATOR_DATA_DIR=str(scratch / "data"))
        run([*COMMAND, "sync", "--from", self.cards, "--sets", corpus / "sets.json"])
        with (corpus / "legal-decks.jsonl").open() as lines:
            self.decks = [json.loads(line) for line in lines]
        commander = (deck["text"] for deck in self.decks if deck["format"] == "commander")
        as_given = list(dict.fromkeys(commander))
        self.with_set_codes = [text for text in as_given if _SET_AND_NUMBER.search(text)]
        self.commander = list(dict.fromkeys(map(without_set_codes, as_given)))

    def one_printing_each(self) -> list[dict]:
        """The peers expect Scryfall's oracle_cards file."""
        with gzip.open(self.cards) as lines:
            cards = map(json.loads, lines)
            return list({card["oracle_id"]: card for card in cards if "oracle_id" in card}.values())


def without_set_codes(text: str) -> str:
    return _SET_AND_NUMBER.sub("", text)


def run(command: list, expect: int = 0, **more) -> subprocess.CompletedProcess:
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def peak_megabytes(command: list, **more) -> float:
    """Through a small process of its own, since a child's peak starts at its parent's size."""
    return int(run([sys.executable, "-c", _PEAK, *command], **more).stdout) / 1024


def median_seconds(rounds: int, *works, clock=time.perf_counter) -> list[float]:
    """The works take turns, so that a slow spell of the machine falls on all alike."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    return [statistics.median(taken) for taken in times]
