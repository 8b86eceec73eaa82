"""What every reader gives: entries that remember where they stood."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from validator import limits
from validator.cards.card import Card, Printing
from validator.report.model import Edit, Finding
from validator.wording import quoted

MAIN, SIDEBOARD, COMMANDER, COMPANION = "main", "sideboard", "commander", "companion"
IGNORED = "ignored"
STANDARD_ZONES = (COMMANDER, MAIN, SIDEBOARD, COMPANION)

# Headers that only the cards under them can settle. No entry keeps one of these zones.
OUTSIDE = "outside the game"
EXTRAS = "tokens or planes"

_WHOLE_NUMBER = re.compile(r"[x×]?\s*\+?(\d+)(?:[.,]0{1,2})?\s*[x×]?", re.IGNORECASE)


class Entry:
    """Some copies of one card. `name` is as written; `card` is None until it is identified."""

    # Most lines have none of these, and defaults on the class keep such an entry cheap.
    path: str | None = None
    set_code: str = ""
    number: str = ""
    ids: Mapping[str, str | int] = {}
    labels: tuple[str, ...] = ()
    printing: Printing | None = None
    twin: "Entry | None" = None  # A companion's second listing, in the sideboard.

    def __init__(
        self, count: int, name: str, zone: str, line: int | None = None, card: Card | None = None
    ) -> None:
        self.count = count
        self.name = name
        self.zone = zone
        self.line = line
        self.card = card

    def __repr__(self) -> str:
        return f"<Entry {self.count} {self.name!r} in {self.zone}>"

    @property
    def card_name(self) -> str:
        return self.card.name if self.card else self.name


class Decklist:
    """A list as it was read, before any format has had its say.

    `breaks` holds the index of each entry that follows a blank line with no header.
    `doubtful` holds lines that may be a misspelt card or a header, and so cannot be counted.
    `unread` is how many cards the lines that were not counted may stand for.
    `needs_lookup` stays false while every entry came with its card and cites no printing.
    """

    def __init__(self, dialect: str, *, ordered: bool = True) -> None:
        self.dialect = dialect
        self.ordered = ordered
        self.has_headers = False
        self.needs_lookup = False
        self.entries: list[Entry] = []
        self.doubtful: list[Entry] = []
        self.breaks: list[int] = []
        self.findings: list[Finding] = []
        self.unread: float = 0

    def add(
        self, count: object, name: str, zone: str, line: int | None = None, path: str | None = None
    ) -> Entry:
        """Append an entry. With a bad count it is reported, and not appended."""
        entry = Entry(0, name, zone, line)
        entry.path = path
        self.needs_lookup = True
        limits.LINES.enforce(len(self.entries) + len(self.findings) + 1)
        limits.LINE_LENGTH.enforce(len(name), _place(entry))
        text = str(count).strip()
        if (match := _WHOLE_NUMBER.fullmatch(text[:200])) and int(match[1]):
            limits.COUNT.enforce(int(match[1]), _place(entry))
            entry.count = int(match[1])
            self.entries.append(entry)
        elif zone != IGNORED:
            message = f"The count of {name[:100]} is {quoted(text)}, not a whole number from 1 up."
            fix = "Correct the count, or remove the line."
            self.reject(about([entry], "invalid_count", message, fix=fix))
        return entry

    def reject(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.unread = math.inf

    def doubt(self, name: str, zone: str, line: int) -> None:
        self.doubtful.append(Entry(1, name, zone, line))
        self.unread += 1

    def reject_line(self, text: str, why: str, line: int | None, path: str | None = None) -> None:
        finding = Finding("unreadable_line", f"Cannot read {quoted(text)}: {why}.")
        finding.lines, finding.paths = [line] if line else [], [path] if path else []
        finding.fix = "Write it as a count and a name, such as 4 Forest, or remove it."
        self.reject(finding)


def about(
    entries: Sequence[Entry],
    code: str,
    message: str,
    severity: str = "error",
    fix: str | None = None,
    edits: Sequence[Edit] = (),
) -> Finding:
    """A finding that points at these entries."""
    return Finding(
        code,
        message,
        severity,
        cards=list(dict.fromkeys(entry.card_name for entry in entries)),
        lines=sorted({entry.line for entry in entries if entry.line}),
        paths=[entry.path for entry in entries if entry.path],
        fix=fix,
        edits=edits if all(edit.line or edit.path for edit in edits) else (),
    )


def removal(entries: Sequence[Entry], count: float = math.inf) -> list[Edit]:
    """Edits that take `count` copies out, starting from the last entry."""
    edits = []
    for entry in reversed(entries):
        if (taken := int(min(entry.count, count))) > 0:
            edits.append(Edit("remove", entry.card_name, taken, entry.zone, entry.line, entry.path))
            edits += removal([entry.twin], 1) if entry.twin else ()
            count -= taken
    return edits


def move(entry: Entry, zone: str) -> Edit:
    return Edit("move", entry.card_name, entry.count, entry.zone, entry.line, entry.path, zone)


def total(entries: Iterable[Entry]) -> int:
    return sum([entry.count for entry in entries])


def weight(entries: Iterable[Entry]) -> int:
    """How much of a deck's plan these are. Thirty basic lands say no more than a playset."""
    return sum(min(entry.count, 4) for entry in entries)


def _place(entry: Entry) -> str:
    return f"Line {entry.line}" if entry.line else entry.path or ""
