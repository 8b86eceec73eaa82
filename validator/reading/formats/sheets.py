"""Tells a registration sheet, which holds many players' lists, from one deck."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from validator.cards.names import fold
from validator.decoding import parse_json
from validator.errors import DecklistError, LimitError
from validator.reading.formats import rows, table_columns
from validator.reading.formats.rows import Row
from validator.reading.headers import names_a_list
from validator.reading.ledger import COUNT_KEYS

LIST_KEYS = ("decklist", "text", "deck")
COUNTED_LINE = re.compile(r"\s*(?:SB: *)?\d+x?\s+[^\W\d]")

_LINE_BREAK = re.compile(r"\r\n?|\n|\\n")
_LIST_HEADER = re.compile(r"decklist|^deck$")
_LINES_OF_AN_UNCOUNTED_LIST = 15
_CELL_SAMPLE = 4_000
_TEXT_SAMPLE = 200_000
_ROW_SAMPLE = 200
_ITEM_SAMPLE = 5


class SheetShape(NamedTuple):
    """`header` is a place among the filled rows, or -1 if there is none. `lists` are columns."""

    header: int
    lists: list[int]


def holds_a_list(cell: str) -> bool:
    if "\n" not in cell and "\r" not in cell and "\\n" not in cell:
        return False
    lines = [line for line in _LINE_BREAK.split(cell[:_CELL_SAMPLE]) if line.strip()]
    counted = sum(bool(COUNTED_LINE.match(line)) for line in lines)
    if len(lines) < 2:
        return False
    return 2 * counted >= len(lines) or len(lines) >= _LINES_OF_AN_UNCOUNTED_LIST


def sheet_delimiter(text: str, list_header: str | None) -> str | None:
    """The delimiter under which the text is a sheet, if there is one."""
    samples = {each: _first_rows(text[:_TEXT_SAMPLE], each) for each in ",;\t"}
    delimiter = max(samples, key=lambda each: _fitness(samples[each]))
    return delimiter if sheet_shape(samples[delimiter], list_header) else None


def sheet_shape(table: list[Row], list_header: str | None) -> SheetShape | None:
    """`list_header` is the header of the lists, if the organizer has named it."""
    filled = (row.cells for row in table if any(map(str.strip, row.cells)))
    sample = list(islice(filled, _ROW_SAMPLE))
    with_lists = [cells for cells in sample if _is_a_row_with_a_list(cells)]
    if len(sample) == len(with_lists) == 1:
        return None  # One list whose line breaks are escaped or quoted.
    held = Counter(
        at for cells in with_lists for at, cell in enumerate(cells) if holds_a_list(cell)
    )
    above = sample[: sample.index(with_lists[0]) if with_lists else None][: rows.HEADER_SEARCH_ROWS]
    for at, cells in enumerate(above):
        if list_header and fold(list_header) in map(fold, cells):
            return SheetShape(at, list(held))
        if _has_a_card_line(cells):
            continue
        if table_columns.is_header(cells) and "count" in table_columns.by_header(cells):
            # A deck's table may have cells of several lines too, but not under such a header.
            if not _names_a_held_column(cells, held):
                return None
        elif not held and _heads_a_sheet_without_lists(cells, sample[at + 1 :]):
            return SheetShape(at, [])
    card_lines = sum(_has_a_card_line(cells[:1]) for cells in sample if cells not in with_lists)
    if not held or (
        card_lines >= len(with_lists)
        and not any(_names_a_held_column(c, held) for c in above if _width(c) > 1)
    ):
        return None
    return SheetShape(_likeliest_header(above, held), list(held))


def is_json_lines(text: str) -> bool:
    first, second, *_ = *(line for line in text.split("\n", _ITEM_SAMPLE) if line.strip()), "", ""
    is_two_lines = bool(second) and first.startswith("{")
    return is_two_lines and any(
        line[0] == "{" and isinstance(parsed(line), dict) for line in (first, second)
    )


def json_rows(text: str, list_header: str | None) -> list[Any] | None:
    """The registrations of a JSON array, which may stand under the key `decks`."""
    if not (text.lstrip().startswith("[") or '"decks"' in text):
        return None
    document = parsed(text)
    items = document.get("decks") if isinstance(document, dict) else document
    if isinstance(items, list) and any(_is_row(item, list_header) for item in items[:_ITEM_SAMPLE]):
        return items
    return None


def parsed(text: str, first_line: int = 1) -> Any:
    """The JSON's value, or the error that it raises."""
    try:
        return parse_json(text, first_line)
    except (DecklistError, LimitError) as error:
        return error


def _is_row(item: object, list_header: str | None) -> bool:
    keys = {fold(key) for key in item} if isinstance(item, dict) else set()
    if list_header:
        return fold(list_header) in keys
    return not keys.isdisjoint(LIST_KEYS) and keys.isdisjoint(COUNT_KEYS[:3])


def _first_rows(head: str, delimiter: str) -> list[Row]:
    first: list[Row] = []
    with suppress(DecklistError):
        first += islice(rows.csv_rows(head, delimiter, is_whole=False), _ROW_SAMPLE)
    return first


def _fitness(table: list[Row]) -> tuple[int, int]:
    """Under the right delimiter, lists come out whole and the first rows have several cells."""
    wide = [row.cells for row in table[: rows.HEADER_SEARCH_ROWS] if len(row.cells) > 1]
    return sum(any(map(holds_a_list, cells)) for cells in wide), len(wide)


def _is_a_row_with_a_list(cells: list[str]) -> bool:
    """A quote in a text list's comment can make a cell of the lines below it."""
    is_comment = cells[0].lstrip().startswith(("//", "# ")) and not holds_a_list(cells[0])
    return not is_comment and any(map(holds_a_list, cells))


def _heads_a_sheet_without_lists(cells: list[str], body: list[list[str]]) -> bool:
    """Every player may have sent a link, or nothing."""
    if _width(cells) < 2 or not any(_LIST_HEADER.search(fold(cell)) for cell in cells):
        return False
    if any("count" in table_columns.by_header(row) for row in body if table_columns.is_header(row)):
        return False  # `Deck,Burn` above a deck's table is its title.
    players = [row for row in body if len(row) > 1 and not _has_a_card_line(row[:1])]
    return 2 * len(players) >= len(body)


def _likeliest_header(above: list[list[str]], held: Counter[int]) -> int:
    """A row of one cell is a title, unless the sheet has only one column."""
    least_width = min(2, max(map(_width, above), default=0))
    wide = [at for at, cells in enumerate(above) if _width(cells) >= least_width]
    named = [at for at in wide if _names_a_held_column(above[at], held)]
    worded = [at for at in wide if not _has_a_card_line(above[at])]
    return (named or worded or [-1])[0]


def _names_a_held_column(cells: list[str], held: Counter[int]) -> bool:
    return any(names_a_list(cells[column]) for column in held if column < len(cells))


def _has_a_card_line(cells: list[str]) -> bool:
    return any(COUNTED_LINE.match(cell) for cell in cells)


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))
