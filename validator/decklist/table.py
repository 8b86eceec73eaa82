"""Reads a deck from a table, finding its columns by their headers."""

from collections.abc import Iterable

from validator import limits
from validator.decklist import rows
from validator.decklist.headers import header_key
from validator.decklist.lexicon import Lexicon
from validator.decklist.model import COMMANDER, SIDEBOARD, Decklist
from validator.decklist.rows import Row
from validator.decklist.text import headers_read, read_text
from validator.report.model import Finding
from validator.wording import join, quoted

# For each field, the headers that give it, the most exact first.
_COLUMNS = {
    "name": "cardname name card cards englishname",
    "count": "count quantity qty amount copies quantityx regqty number num qt",
    "zone": "section board zone deckzone decksection category categories",
    "sideboard": "sideboarded sideboard",
    "commander": "commander",
    "set": "setcode editioncode set edition printing setname editionname",
    "number": "collectornumber collector collectorno cardnumber cn number",
    "scryfall_id": "scryfallid",
    "labels": "tags labels label side class",
}
_DIALECTS = {
    "manaboxid": "manabox-csv",
    "sideboarded": "mtgo-csv",
    "scryfalluri": "scryfall-csv",
    "tradelistcount": "deckbox-csv",
    "tcgplayerid": "deckbox-csv",
    "editioncode": "archidekt-csv",
    "printing": "tappedout-csv",
}
_YES = {"yes", "y", "true", "1", "x"}


def find_columns(cells: list[str]) -> dict[str, int]:
    keys = ["count" if cell.strip() == "#" else header_key(cell) for cell in cells]
    columns: dict[str, int] = {}
    for field, words in _COLUMNS.items():
        places = (keys.index(word) for word in words.split() if word in keys)
        if (place := next((p for p in places if p not in columns.values()), None)) is not None:
            columns[field] = place
    return columns


def is_header(cells: list[str]) -> bool:
    if any(cell.strip()[:1].isdecimal() for cell in cells):
        return False
    columns = find_columns(cells)
    return "name" in columns and len(columns) > 1


def read_csv(text: str, delimiter: str, lexicon: Lexicon) -> Decklist:
    reader = _TableReader("tsv" if delimiter == "\t" else "csv", lexicon)
    reader.read(rows.csv_rows(text, delimiter), lexicon.words.default_zone)
    return reader.decklist


def read_workbook(data: bytes, lexicon: Lexicon) -> Decklist:
    """The first sheet that holds a table, and any that is titled like a zone."""
    sheets = rows.workbook_rows(data)
    tables = [
        title for title, sheet in sheets.items() if any(is_header(r.cells) for r in sheet[:20])
    ]
    if tables:
        reader = _TableReader("xlsx", lexicon)
        read = [title for title in tables if title == tables[0] or lexicon.zone_for(title)]
        for title in read:
            reader.read(sheets[title], lexicon.zone_for(title) or lexicon.words.default_zone)
        decklist = reader.decklist
    else:
        read = list(sheets)[:1]
        decklist = read_text(_as_text(sheets[read[0]]) if read else "", lexicon)
    decklist.dialect = "xlsx"
    if unread := [title for title in sheets if title not in read]:
        message = (
            f"These sheets of the workbook were not read: {join(map(quoted, unread), most=8)}."
        )
        decklist.findings.append(Finding("sheet_not_read", message, "warning"))
    return decklist


def _as_text(sheet: list[Row]) -> str:
    limits.LINES.enforce(sheet[-1].line)
    by_line = {row.line: "\t".join(row.cells) for row in sheet}
    return "\n".join(by_line.get(line, "") for line in range(1, sheet[-1].line + 1))


class _TableReader:
    def __init__(self, dialect: str, lexicon: Lexicon) -> None:
        self.decklist = Decklist(dialect)
        self.decklist.has_headers = True
        self._lexicon = lexicon
        self._columns: dict[str, int] = {}
        self._width = 0
        self._zone = ""
        self._titles: dict[int, str] = {}

    def read(self, table: Iterable[Row], zone: str) -> None:
        self._columns, self._zone, self._titles = {}, zone, {}
        for line, raw_cells in table:
            cells = [" ".join(cell.split()) for cell in raw_cells]
            if not any(cells):
                limits.WORKBOOK_CELLS.enforce(line)
                continue
            limits.LINES.enforce(len(self._titles) + len(self.decklist.doubtful))
            if not self._is_card_row(cells) and is_header(cells):
                self._columns, self._width = find_columns(cells), len(cells)
                named = (_DIALECTS.get(header_key(cell)) for cell in cells)
                self.decklist.dialect = next(filter(None, named), self.decklist.dialect)
            elif self._columns:
                self._read_row(line, cells)
            else:
                self._read_words(line, " ".join(filter(None, cells)))
        if self._titles:
            self.decklist.findings.append(headers_read(self._titles))

    def _is_card_row(self, cells: list[str]) -> bool:
        place = self._columns.get("count", len(cells))
        return place < len(cells) and cells[place].isdecimal()

    def _read_row(self, line: int, cells: list[str]) -> None:
        cells = self._rejoined(cells)
        row = {field: cells[at] for field, at in self._columns.items() if at < len(cells)}
        name, filled = row.get("name", ""), [cell for cell in cells if cell]
        card = self._lexicon.find(name) if name else None
        is_total = any(header_key(cell) in ("total", "totalcards", "sum") for cell in filled)
        if not card and is_total:
            self._titles[line] = " ".join(filled)
        elif len(filled) == 1 and len(self._columns) > 1 and (not card or card.piece):
            self._read_words(line, filled[0])
        elif not (name or row.get("scryfall_id") or row.get("number")):
            self.decklist.reject_line(",".join(cells), "the row has no card name", line)
        else:
            entry = self.decklist.add(row.get("count") or "1", name, self._zone_of(row), line)
            entry.card, entry.set_code, entry.number = (
                card,
                row.get("set", ""),
                row.get("number", ""),
            )
            entry.labels = tuple(f"{row.get('zone', '')},{row.get('labels', '')}".split(",")[:20])
            if row.get("scryfall_id"):
                entry.ids = {"scryfall_id": row["scryfall_id"].lower()}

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
            self.decklist.doubt(text[:200], self._zone, line)
        else:
            self._titles[line] = text

    def _may_hide_a_card(self, text: str) -> bool:
        if text.startswith(("#", "//")) or self._lexicon.is_group(text):
            return False
        card = self._lexicon.find(text)
        if not self._columns and card:
            return False  # A deck is often titled after its commander.
        return not card and self._lexicon.is_nearly_a_card(text.lstrip("0123456789 "))

    def _zone_of(self, row: dict[str, str]) -> str:
        for flag, zone in ("commander", COMMANDER), ("sideboard", SIDEBOARD):
            if row.get(flag, "").lower() in _YES:
                return zone
        return self._lexicon.zone_for(row.get("zone", "").partition(",")[0]) or self._zone
