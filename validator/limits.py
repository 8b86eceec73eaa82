"""Every limit on input, each set well above what users bring."""

from typing import NamedTuple

from validator.errors import LimitError, RequestLimitError
from validator.watch import before_slow_work, checkpoint

MEGABYTE = 1024 * 1024


class Limit(NamedTuple):
    name: str
    most: int
    unit: str
    raises: type[LimitError] = LimitError

    def enforce(self, amount: float, where: str = "") -> None:
        if amount > self.most:
            raise self.error(where)

    def error(self, where: str = "") -> LimitError:
        place = f"{where}: " if where else ""
        return self.raises(f"{place}Past the limit on {self.name}: {self.most:,} {self.unit}.")


DECK_BYTES = Limit("decklist size", 4 * MEGABYTE, "bytes")
BODY_BYTES = Limit("body size", 5 * MEGABYTE, "bytes")
BATCH_BYTES = Limit("batch body size", 24 * MEGABYTE, "bytes")
FILE_BYTES = Limit("file size", 64 * MEGABYTE, "bytes for each file given to `check`")
# Only a backstop for work that no other limit counts.
PROCESSOR_TIME = Limit("processor time", 300, "seconds for one request", RequestLimitError)
UNPACKED_BYTES = Limit("unpacked size", 64 * MEGABYTE, "bytes", RequestLimitError)
WORKBOOK_BYTES = Limit("unpacked workbook size", 24 * MEGABYTE, "bytes")
WORKBOOK_CELLS = Limit("workbook cells", 200_000, "cells")
SHEET_COLUMNS = Limit("columns of a sheet", 1_000, "columns")
SHEET_CELLS = Limit("cells of a sheet", 4_000_000, "cells, empty ones included")
LINES = Limit("lines", 5_000, "lines or entries in one list")
TABLE_ROWS = Limit("rows of a deck's table", 10_000, "rows, empty ones included")
LEGALITY_LINES = Limit("lines for every format at once", 1_000, "lines or entries")
LEGALITY_BYTES = Limit("size for every format at once", MEGABYTE, "bytes")
LINE_LENGTH = Limit("line length", 10_000, "characters")
COUNT = Limit("a card's count", 10_000, "copies on one line")
NESTING = Limit("nesting", 32, "levels")
COMMANDERS = Limit("named commanders", 8, "names")
CUSTOM_CARDS = Limit("custom cards", 1_000, "cards")
BATCH_DECKS = Limit("batch size", 5_000, "decks", RequestLimitError)
BATCH_VARIANTS = Limit("different parameters in a batch", 100, "sets", RequestLimitError)
BATCH_DAYS = Limit("different dates in a batch", 500, "days", RequestLimitError)
BATCH_LINES = Limit("batch lines", 600_000, "card lines in one request", RequestLimitError)
BATCH_NAMES = Limit("different unknown names in a batch", 10_000, "names", RequestLimitError)
RULESET_BYTES = Limit("inline ruleset size", 64 * 1024, "bytes")
RULESET_VALUES = Limit("ruleset values", 10_000, "keys and values")
RULESET_WORK = Limit("inline ruleset work", 2_000_000, "card tests on one deck", RequestLimitError)
BATCH_WORK = Limit(
    "inline ruleset work in a batch", 60_000_000, "card tests by its own rules", RequestLimitError
)
RULESET_TERMS = Limit("selector terms of an inline ruleset", 3_000, "terms, with each repeat")
LIST_ITEMS = Limit("items of a list parameter", 500, "items")
INFERRED_VALUES = Limit("choices of an inferred parameter", 200, "values")
INFERRED_TERMS = Limit("inferred terms of an inline ruleset", 50_000, "terms, once for each value")
REPEATS = Limit("values that a count repeats over", 500, "different values in one deck")
FINDINGS = Limit("findings", 50_000, "findings in one request", RequestLimitError)
SLOTS = Limit("slots", 200, "slots in one rule")
COMBOS = Limit("combos in one list", 5_000, "combos of any kind")
PAGE = Limit("cards asked about", 1_000, "names, or cards on a page")
SEARCH_WORK = Limit("search work", 1_000, "tests of each card, by a selector or an inline ruleset")
EDITS = Limit("edits", 10_000, "edits in one request")
REPAIR_LINES = Limit("lines to repair", 1_000, "lines or entries")
TRIALS = Limit("work of a repair or of additions", 2_000_000, "lines of the decks that are tried")
REPAIR_CARDS = Limit("cards that a repair adds", 10_000, "cards")

# Searching for near names is the one slow step. A deck past its allowance gets no more suggestions.
SEARCHES_PER_DECK = 200


class Budget:
    """The work left to one request. Without arguments it bounds a single deck."""

    def __init__(self, within: "Budget | None" = None, most_lines: Limit = BATCH_LINES) -> None:
        self._searched: set[str] = set()
        self._within = within
        self._most_lines = most_lines
        self._lines = 0
        self._tests = 0
        self._findings = 0
        self._trials = 0

    def allows_search(self, name: str) -> bool:
        """A batch is refused and never rationed, so no report depends on the decks before it."""
        if name not in self._searched and len(self._searched) >= SEARCHES_PER_DECK:
            return False
        before_slow_work()
        self._searched.add(name)
        if self._within is not None:
            self._within._searched.add(name)
            BATCH_NAMES.enforce(len(self._within._searched))
        return True

    def spend_findings(self, count: int) -> None:
        checkpoint()
        if self._within is not None:
            self._within.spend_findings(count)
        self._findings += count
        FINDINGS.enforce(self._findings)

    def spend_trial(self, lines: int) -> None:
        checkpoint()
        self._trials += lines
        TRIALS.enforce(self._trials)

    def spend(self, lines: int, tests: int, own_tests: int) -> None:
        """Account for a deck's lines and for the tests that an inline ruleset makes on them.

        A batch pays only for `own_tests`: inherited rules cost what they do without house rules.
        """
        checkpoint()
        if (batch := self._within) is not None:
            batch._lines += lines
            batch._tests += own_tests
            batch._most_lines.enforce(batch._lines)
            BATCH_WORK.enforce(batch._tests)
        self._lines += lines
        self._tests += tests
        self._most_lines.enforce(self._lines)
        RULESET_WORK.enforce(self._tests)
