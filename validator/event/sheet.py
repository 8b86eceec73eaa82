"""Reads a registration sheet: one row a player, with the decklist in one cell."""

from collections.abc import Iterator, Sequence

from validator import limits
from validator.cards.names import fold
from validator.errors import DecklistError
from validator.event import columns
from validator.event.registration import LONGEST_ID, Columns, FilePlace, Registration
from validator.reading.formats import rows
from validator.reading.formats.rows import Row
from validator.reading.formats.sheets import (
    COUNTED_LINE,
    holds_a_list,
    sheet_delimiter,
    sheet_shape,
)
from validator.reading.headers import names_a_list

_NO_ANSWER = {"", "na", "none", "no", "yes", "nothing"}
_LONGEST_HEADER_IN_AN_ID = 60
_SAMPLE_OF_AN_ANSWER = 100


def read_csv(name: str, text: str, given: Columns) -> list[Registration]:
    """A row that breaks the table becomes an entry's error."""
    delimiter = sheet_delimiter(text, given.decklist) or ","
    read: list[Row] = []
    broken = []
    try:
        for row in rows.csv_rows(text, delimiter):
            limits.WORKBOOK_CELLS.enforce(len(read))
            read.append(row)
    except DecklistError as error:
        broken.append(Registration(f"{name}, its end", origin=FilePlace(name), error=error))
    return _read_rows(name, read, given, lines_are_real=True) + broken


def read_workbook(name: str, data: bytes, given: Columns) -> list[Registration]:
    tabs = (tab for tab in rows.workbook_tabs(data) if not tab.is_hidden)
    return [each for tab in tabs for each in _read_rows(name, tab.rows, given, False)]


def _read_rows(
    name: str, read: list[Row], given: Columns, lines_are_real: bool
) -> list[Registration]:
    read = [row for row in read if any(cell.strip() for cell in row.cells)]
    shape = sheet_shape(read, given.decklist)
    if shape is None:
        return []
    start, held = shape
    body = read[start + 1 :]
    limits.BATCH_DECKS.enforce(len(body))
    width = max(len(row.cells) for row in read)
    if start >= 0:
        headers = _padded(read[start].cells, width)
    else:
        first_text = next((at for at in range(width) if at not in held), None)
        headers = ["Player" if at == first_text else "" for at in range(width)]
    named = [at for at, header in enumerate(headers) if names_a_list(header)]
    lists = sorted(held, key=lambda at: (at not in named, at)) or named[:1]
    filled = {at for row in body for at, cell in enumerate(row.cells) if cell.strip()}
    roles = columns.find_roles(headers, lists, set(range(width)) - filled, given)
    return [each for row in body for each in _entries(name, row, headers, roles, lines_are_real)]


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
    filled = [at for at in others if holds_a_list(cells[at]) or COUNTED_LINE.match(cells[at])]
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
