"""Reads a deck from a table, finding its columns by their headers."""

from collections.abc import Iterable

from validator import limits
from validator.deck.labels import header_key
from validator.deck.zones import COMMANDER, MAIN, SIDEBOARD
from validator.reading.draft import Draft
from validator.reading.formats import rows
from validator.reading.formats.rows import Row
from validator.reading.formats.table_columns import find_columns, is_header
from validator.reading.formats.text import headers_read, read_text
from validator.reading.formats.uncounted import holds_a_card
from validator.reading.lexicon import Lexicon
from validator.report.model import Finding
from validator.wording import join, quoted

_DIALECTS = {
    "manaboxid": "manabox-csv",
    "sideboarded": "mtgo-csv",
    "scryfalluri": "scryfall-csv",
    "tradelistcount": "deckbox-csv",
    "tcgplayerid": "deckbox-csv",
    "editioncode": "archidekt-csv",
    "printing": "tappedout-csv",
}
_YES = {
    "yes",
    "y",
    "true",
    "1",
    "x",
    "s",
    "sb",
    "side",
    "ja",
    "oui",
    "si",
    "sí",
    "sim",
    "wahr",
    "vrai",
}
_NO = {"", "no", "n", "false", "0", "-", "m", "main", "nein", "non", "não", "falsch", "faux"}
_ONE_LETTER_ZONES = {"m": MAIN, "s": SIDEBOARD}


def read_csv(text: str, delimiter: str, lexicon: Lexicon) -> Draft:
    reader = _TableReader("tsv" if delimiter == "\t" else "csv", lexicon)
    reader.read(rows.csv_rows(text, delimiter), lexicon.layout.default_zone)
    return reader.draft


def read_workbook(data: bytes, lexicon: Lexicon) -> Draft:
    """The first sheet that holds a table, and any that is titled like a zone."""
    sheets = rows.workbook_rows(data)
    tables = [
        title for title, sheet in sheets.items() if any(is_header(r.cells) for r in sheet[:20])
    ]
    if tables:
        reader = _TableReader("xlsx", lexicon)
        read = [title for title in tables if title == tables[0] or lexicon.zone_for(title)]
        for title in read:
            reader.read(sheets[title], lexicon.zone_for(title) or lexicon.layout.default_zone)
        draft = reader.draft
    else:
        read = list(sheets)[:1]
        draft = read_text(_as_text(sheets[read[0]]) if read else "", lexicon)
    draft.dialect = "xlsx"
    if unread := [title for title in sheets if title not in read]:
        message = (
            f"These sheets of the workbook were not read: {join(map(quoted, unread), most=8)}."
        )
        draft.findings.append(Finding("sheet_not_read", message, "warning"))
    return draft


def _as_text(sheet: list[Row]) -> str:
    limits.LINES.enforce(sheet[-1].line)
    by_line = {row.line: "\t".join(row.cells) for row in sheet}
    return "\n".join(by_line.get(line, "") for line in range(1, sheet[-1].line + 1))


class _TableReader:
    def __init__(self, dialect: str, lexicon: Lexicon) -> None:
        self.draft = Draft(dialect)
        self.draft.has_headers = True
        self._lexicon = lexicon
        self._columns: dict[str, int] = {}
        self._width = 0
        self._zone = ""
        self._titles: dict[int, str] = {}

    def read(self, table: Iterable[Row], zone: str) -> None:
        self._columns, self._zone, self._titles = {}, zone, {}
        filled = []
        for line, cells in table:
            limits.TABLE_ROWS.enforce(line)
            if any(cell.strip(" -:\t") for cell in cells):
                filled.append(
                    Row(line, [" ".join(cell.split()) for cell in cells[: rows.MOST_COLUMNS]])
                )
        header: list[str] = []
        for at, (line, cells) in enumerate(filled):
            if not header and is_header(cells):
                header = cells
                self._start(header, [row.cells for row in filled[at + 1 :]])
            elif not header:
                self._read_words(line, " ".join(filter(None, cells)))
            elif cells != header:
                self._read_row(line, cells)
        if self._titles:
            self.draft.findings.append(headers_read(self._titles))

    def _start(self, header: list[str], body: list[list[str]]) -> None:
        self._columns, self._width = find_columns(header, body, self._zone_named), len(header)
        named = (_DIALECTS.get(header_key(cell)) for cell in header)
        self.draft.dialect = next(filter(None, named), self.draft.dialect)

    def _read_row(self, line: int, cells: list[str]) -> None:
        cells = self._rejoined(cells)
        row = {field: cells[at] for field, at in self._columns.items() if at < len(cells)}
        name, filled = row.get("name", ""), [cell for cell in cells if cell]
        card = self._lexicon.find(name) if name else None
        if not card and any(header_key(cell) in ("total", "totalcards", "sum") for cell in filled):
            self._titles[line] = " ".join(filled)
        elif len(filled) == 1 and (not card or card.non_card_kind):
            self._read_words(line, filled[0])
        elif not (name or row.get("scryfall_id") or row.get("number")):
            self.draft.reject_line(",".join(cells), "the row has no card name", line)
        elif row.get("sideboard", "").lower() not in _YES | _NO:
            self.draft.reject_line(
                ",".join(cells), "its sideboard cell is neither yes nor no", line
            )
        else:
            for count, zone in self._places(row, line):
                entry = self.draft.add(count, name, zone, line)
                entry.card = card
                entry.set_code, entry.number = row.get("set", ""), row.get("number", "")
                entry.labels = tuple(
                    f"{row.get('zone', '')},{row.get('labels', '')}".split(",")[:20]
                )
                if row.get("scryfall_id"):
                    entry.ids = {"scryfall_id": row["scryfall_id"].lower()}

    def _places(self, row: dict[str, str], line: int) -> list[tuple[str, str]]:
        """Each count of the row with its zone. A table may count deck and sideboard apart."""
        count, zone = row.get("count", ""), self._zone_of(row)
        if (side := row.get("sideboard_count", "")) not in ("", "0"):
            return [(count, zone)] * (count not in ("", "0")) + [(side, SIDEBOARD)]
        if not count and "count" in self._columns:
            message = (
                f"The row of {quoted(row.get('name', ''))} has no count, and was read as one copy."
            )
            self.draft.findings.append(
                Finding(
                    "ambiguous_line", message, "warning", lines=[line], fix="Fill in the count."
                )
            )
        return [(count or "1", zone)]

    def _zone_named(self, text: str) -> str | None:
        return _ONE_LETTER_ZONES.get(text.lower()) or self._lexicon.zone_for(text)

    def _rejoined(self, cells: list[str]) -> list[str]:
        """Undo the split of a name whose comma was not quoted."""
        start = self._columns["name"]
        end = start + len(cells) - self._width + 1
        name = ", ".join(cells[start:end])
        if end > start + 1 and cells[end - 1] and self._lexicon.find(name):
            return [*cells[:start], name, *cells[end:]]
        return cells

    def _read_words(self, line: int, text: str) -> None:
        """A row that is no entry: a title, a note, or a zone's header."""
        if zone := self._lexicon.zone_for(text):
            self._zone = zone if self._columns else self._zone
        elif self._may_hide_a_card(text):
            self.draft.hold_unsure(text[:200], self._zone, line)
        else:
            self._titles[line] = text

    def _may_hide_a_card(self, text: str) -> bool:
        if text.startswith(("#", "//")) or self._lexicon.is_group(text):
            return False
        card = self._lexicon.find(text)
        if not self._columns and card:
            return False  # A deck is often titled after its commander.
        return not card and (
            holds_a_card(text, self._lexicon) or self._lexicon.is_nearly_a_card(text)
        )

    def _zone_of(self, row: dict[str, str]) -> str:
        for flag, zone in ("commander", COMMANDER), ("sideboard", SIDEBOARD):
            if row.get(flag, "").lower() in _YES:
                return zone
        return self._zone_named(row.get("zone", "").partition(",")[0]) or self._zone
