"""What every reader gives: entries that remember where they stood."""

import math
import re
from collections.abc import Mapping

from msgspec import Struct

from validator import limits
from validator.cards.card import Card, Printing
from validator.deck.zones import IGNORED
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import quoted

_WHOLE_NUMBER = re.compile(r"[x×]?\s*\+?(\d+)(?:[.,]0{1,2})?\s*[x×]?", re.IGNORECASE)


class DraftEntry(Struct, eq=False):
    """An entry while it is being read. `card` is None until it is identified."""

    count: int
    name: str
    zone: str
    line: int | None = None
    card: Card | None = None
    path: str | None = None
    set_code: str = ""
    number: str = ""
    ids: Mapping[str, str | int] | None = None
    labels: tuple[str, ...] = ()
    printing: Printing | None = None
    second_listing: "DraftEntry | None" = None

    @property
    def card_name(self) -> str:
        return self.card.name if self.card else self.name


class Draft:
    """A list as it was read, before any format has had its say.

    `breaks` holds the index of each entry that follows a blank line with no header.
    `unsure` holds lines that may be a misspelt card or a header, and so cannot be counted.
    `unread` is how many cards the lines that were not counted may stand for.
    `needs_lookup` stays false while every entry came with its card and cites no printing.
    """

    def __init__(self, dialect: str, *, ordered: bool = True) -> None:
        self.dialect = dialect
        self.ordered = ordered
        self.has_headers = False
        self.needs_lookup = False
        self.entries: list[DraftEntry] = []
        self.unsure: list[DraftEntry] = []
        self.breaks: list[int] = []
        self.findings: list[Finding] = []
        self.unread: float = 0

    def add(
        self, count: object, name: str, zone: str, line: int | None = None, path: str | None = None
    ) -> DraftEntry:
        """Append an entry. With a bad count it is reported, and not appended."""
        entry = DraftEntry(0, name, zone, line)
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

    def hold_unsure(self, name: str, zone: str, line: int) -> None:
        self.unsure.append(DraftEntry(1, name, zone, line))
        self.unread += 1

    def reject_line(self, text: str, why: str, line: int | None, path: str | None = None) -> None:
        finding = Finding("unreadable_line", f"Cannot read {quoted(text)}: {why}.")
        finding.lines, finding.paths = [line] if line else [], [path] if path else []
        finding.fix = "Write it as a count and a name, such as 4 Forest, or remove it."
        self.reject(finding)


def _place(entry: DraftEntry) -> str:
    return f"Line {entry.line}" if entry.line else entry.path or ""
