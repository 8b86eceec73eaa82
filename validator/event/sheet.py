"""Reads a registration sheet: one row a player, with the decklist in one cell."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from validator import limits
from validator.cards.names import fold
from validator.errors import DecklistError
from validator.event import columns
from validator.event.registration import LONGEST_ID, Columns, FilePlace, Registration
from validator.reading.formats import rows, table_columns
from validator.reading.formats.rows import Row

_NO_ANSWER = {"", "na", "none", "no", "yes", "nothing"}
_LINE_BREAK = re.compile(r"\r\n?|\n|\\n")
_COUNTED_LINE = re.compile(r"\s*(?:SB: *)?\d+x?\s+[^\W\d]")
_LINES_OF_AN_UNCOUNTED_LIST = 15
_LONGEST_HEADER_IN_AN_ID = 60
# How much is looked at to tell the delimiter, the columns of lists, a list, and a "none".
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
_SAMPLE_OF_A_CELL = 4_000
_SAMPLE_OF_AN_ANSWER = 100


def read_csv(name: str, text: str, given: Columns) -> list[Registration] | None:
    """None if the text is not a sheet. A row that breaks the table becomes an entry's error."""
    delimiter = max(",;\t", key=lambda each: _fitness(text[:_SAMPLE_CHARACTERS], each))
    read: list[Row] = []
    broken = []
    try:
        for row in rows.csv_rows(text, delimiter):
            limits.WORKBOOK_CELLS.enforce(len(read))
            read.append(row)
    except DecklistError as error:
        broken.append(Registration(f"{name}, its end", origin=FilePlace(name), error=error))
    found = _read_rows(name, read, given, lines_are_real=True)
    return None if found is None else found + broken


def read_workbook(name: str, data: bytes, given: Columns) -> list[Registration] | None:
    tabs = [_read_rows(name, each, given, False) for each in rows.workbook_rows(data).values()]
    if all(tab is None for tab in tabs):
        return None
    return [registration for tab in tabs for registration in tab or ()]


def holds_a_list(cell: str) -> bool:
    if "\n" not in cell and "\r" not in cell and "\\n" not in cell:
        return False
    lines = [line for line in _LINE_BREAK.split(cell[:_SAMPLE_OF_A_CELL]) if line.strip()]
    counted = sum(bool(_COUNTED_LINE.match(line)) for line in lines)
    if len(lines) < 2:
        return False
    return 2 * counted >= len(lines) or len(lines) >= _LINES_OF_AN_UNCOUNTED_LIST


def _fitness(head: str, delimiter: str) -> tuple[int, int]:
    """Under the right delimiter, lists come out whole and the first rows have several cells."""
    first: list[Row] = []
    with suppress(DecklistError):
        first += islice(rows.csv_rows(head, delimiter, False), rows.HEADER_SEARCH_ROWS)
    lists = sum(len(row.cells) > 1 and any(map(holds_a_list, row.cells)) for row in first)
    return lists, sum(len(row.cells) > 1 for row in first)


def _read_rows(
    name: str, read: list[Row], given: Columns, lines_are_real: bool
) -> list[Registration] | None:
    read = [row for row in read if any(cell.strip() for cell in row.cells)]
    if len(read) == 1 and any(map(holds_a_list, read[0].cells)):
        return None  # One list whose line breaks are escaped or quoted.
    sample = [row.cells for row in read[:_SAMPLE_ROWS]]
    held = Counter(at for cells in sample for at, cell in enumerate(cells) if holds_a_list(cell))
    start = _header_row(sample, held, given)
    if start is None:
        return None
    body = read[start + 1 :]
    limits.BATCH_DECKS.enforce(len(body))
    width = max(len(row.cells) for row in read)
    if start >= 0:
        headers = _padded(read[start].cells, width)
    else:
        first_text = next((at for at in range(width) if at not in held), None)
        headers = ["Player" if at == first_text else "" for at in range(width)]
    named = [at for at, header in enumerate(headers) if columns.names_a_list(header)]
    lists = sorted(held, key=lambda at: (at not in named, at)) or named[:1]
    filled = {at for row in body for at, cell in enumerate(row.cells) if cell.strip()}
    roles = columns.find_roles(headers, lists, set(range(width)) - filled, given)
    return [each for row in body for each in _entries(name, row, headers, roles, lines_are_real)]


def _header_row(sample: list[list[str]], held: Counter[int], given: Columns) -> int | None:
    """The header's place among the rows, -1 for a sheet without one, or None for no sheet."""
    first_list = next(
        (at for at, cells in enumerate(sample) if any(map(holds_a_list, cells))), None
    )
    above = sample[:first_list][: rows.HEADER_SEARCH_ROWS]
    for at, cells in enumerate(above):
        if given.decklist and fold(given.decklist) in map(fold, cells):
            return at
        if _has_a_card_line(cells):
            continue
        if table_columns.is_header(cells) and "count" in table_columns.by_header(cells):
            # A deck's table may have cells of several lines too, but not under such a header.
            if not _names_a_held_column(cells, held):
                return None
        elif (
            not held
            and _width(cells) > 1
            and any(re.search("decklist|^deck$", fold(cell)) for cell in cells)
        ):
            return at
    return _likeliest_header(above, held) if held else None


def _likeliest_header(above: list[list[str]], held: Counter[int]) -> int:
    """A row of one cell is a title, unless the sheet has only one column."""
    least_width = min(2, max(map(_width, above), default=0))
    wide = [at for at, cells in enumerate(above) if _width(cells) >= least_width]
    named = [at for at in wide if _names_a_held_column(above[at], held)]
    worded = [at for at in wide if not _has_a_card_line(above[at])]
    return (named or worded or [-1])[0]


def _names_a_held_column(cells: list[str], held: Counter[int]) -> bool:
    return any(columns.names_a_list(cells[column]) for column in held if column < len(cells))


def _has_a_card_line(cells: list[str]) -> bool:
    return any(_COUNTED_LINE.match(cell) for cell in cells)


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def _entries(
    name: str, row: Row, headers: list[str], roles: columns.Roles, lines_are_real: bool
) -> Iterator[Registration]:
    """A branching form fills one of several columns of lists, and a trio's fills them all."""
    cells = _padded(row.cells, len(headers))
    if cells == headers:
        return
    first, *others = roles.decklists
    filled = [at for at in others if holds_a_list(cells[at]) or _COUNTED_LINE.match(cells[at])]
    if cells[first].strip() or not filled:
        filled.insert(0, first)
    for at in filled:
        origin = FilePlace(name, row.line)
        if lines_are_real:
            start = row.line + sum(cell.count("\n") for cell in cells[:at])
            origin = FilePlace(name, start, cells[at].count("\n") + 1)
        entry = registration(cells, at, roles, origin, f"{name}:{row.line}")
        if at != filled[0]:
            label = f"{entry.id} ({headers[at][:_LONGEST_HEADER_IN_AN_ID]})"
            entry = Registration(label, cells[at], origin, entry.format)
        yield entry


def registration(
    cells: Sequence[str], list_at: int, roles: columns.Roles, origin: FilePlace, fallback_id: str
) -> Registration:
    def answers(places: list[int]) -> list[str]:
        given = (cells[at] for at in places)
        return [
            cell.strip() for cell in given if fold(cell[:_SAMPLE_OF_AN_ANSWER]) not in _NO_ANSWER
        ]

    player = " ".join(" ".join(cells[at] for at in roles.player).split())[:LONGEST_ID]
    decklist = cells[list_at]
    for header, places in roles.sections.items() if decklist.strip() else ():
        decklist += "".join(f"\n\n{header}\n{answer}" for answer in answers(places))
    emails = (email.casefold() for email in answers(roles.email) if "@" in email)
    is_nobody = fold(player) in ("", "anonymous")
    return Registration(
        fallback_id if is_nobody else player,
        decklist,
        origin,
        format=next(iter(answers(roles.format)), None),
        commander_cells=answers(roles.commanders),
        player_keys=[*([] if is_nobody else [fold(player)]), *emails],
    )
