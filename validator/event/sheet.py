"""Reads a registration sheet: one row a player, with the decklist in one cell."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from validator import limits
from validator.cards.names import fold
from validator.decklist import rows, table
from validator.decklist.decode import parse_json
from validator.decklist.json_decks import export_reader
from validator.decklist.rows import Row
from validator.errors import DecklistError, LimitError
from validator.event import columns
from validator.event.registration import Columns, Origin, Registration

_NO_ANSWER = {"", "na", "none", "no", "nothing"}
_JSON_LIST_KEYS = ("decklist", "text", "deck")


def read_csv(name: str, text: str, given: Columns) -> list[Registration] | None:
    """None if the text is not a sheet. A row that breaks the table becomes an entry's error."""
    is_table = name.lower().endswith((".csv", ".tsv"))
    delimiter = rows.find_delimiter(text, lambda cells: _could_head_a_sheet(cells, given))
    if delimiter is None and not is_table:
        return None
    read: list[Row] = []
    broken = []
    try:
        for row in rows.csv_rows(text, delimiter or max(",;\t", key=text.partition("\n")[0].count)):
            limits.WORKBOOK_CELLS.enforce(len(read))
            read.append(row)
    except DecklistError as error:
        broken.append(Registration(f"{name}, its end", origin=Origin(name), error=error))
    found = _read_rows(name, read, given, is_table, lines_are_real=True)
    return None if found is None else found + broken


def read_workbook(name: str, data: bytes, given: Columns) -> list[Registration] | None:
    sheets = [
        _read_rows(name, each, given, True, False) for each in rows.workbook_rows(data).values()
    ]
    if all(sheet is None for sheet in sheets):
        return None
    return [registration for sheet in sheets for registration in sheet or ()]


def read_json(name: str, text: str, given: Columns) -> list[Registration] | None:
    """JSON Lines, or an array of the same objects, bare or under `decks`."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    is_lines = name.lower().endswith((".jsonl", ".ndjson"))
    if is_lines or (
        len(lines) > 1
        and any(_is_row(_parsed(line), given) for _, line in lines[:2] if line[0] == "{")
    ):
        limits.BATCH_DECKS.enforce(len(lines))
        return [_from_object(name, number, _parsed(line), given) for number, line in lines]
    document = _parsed(text)
    items = document.get("decks") if isinstance(document, dict) else document
    if isinstance(items, list) and any(_is_row(item, given) for item in items[:5]):
        limits.BATCH_DECKS.enforce(len(items))
        return [
            _from_object(name, number, item, given)._replace(origin=Origin(name))
            for number, item in enumerate(items, 1)
        ]
    return None


def _parsed(text: str) -> Any:
    try:
        return parse_json(text)
    except (DecklistError, LimitError) as error:
        return error


def _is_row(item: object, given: Columns) -> bool:
    keys = {fold(key) for key in item} if isinstance(item, dict) else set()
    return fold(given.decklist) in keys if given.decklist else not keys.isdisjoint(_JSON_LIST_KEYS)


def _from_object(name: str, number: int, item: Any, given: Columns) -> Registration:
    origin = Origin(name, number)
    if not isinstance(item, dict):
        error = (
            item
            if isinstance(item, DecklistError | LimitError)
            else DecklistError("It is no JSON object.")
        )
        return Registration(f"{name}:{number}", origin=origin, error=error)
    if export_reader(item):
        return Registration(f"{name}:{number}", item, origin)
    # Rows need not have the same keys, so one that lacks a named column has it empty.
    item = item | {key: None for key in given if key and fold(key) not in map(fold, item)}
    headers = [*item, "decklist"]
    keys = [fold(header) for header in headers]
    wanted = [fold(given.decklist)] if given.decklist else _JSON_LIST_KEYS
    exact = [keys.index(key) for key in wanted if key in keys[:-1]]
    at = (exact or columns.may_hold_lists(headers))[0]
    values = [*item.values(), None]
    registration = _registration(
        [_cell(value) for value in values],
        columns.find_roles(headers, at, given),
        origin,
        f"{name}:{number}",
    )
    if isinstance(zones := values[at], dict):
        registration = registration._replace(decklist=zones)
    parameters = item.get("parameters")
    return (
        registration._replace(parameters=parameters)
        if isinstance(parameters, dict)
        else registration
    )


def _cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _could_head_a_sheet(cells: Sequence[str], given: Columns) -> bool:
    if given.decklist:
        return fold(given.decklist) in map(fold, cells)
    return (
        bool(columns.may_hold_lists(cells))
        and not {"name", "count"} <= table.find_columns(list(cells)).keys()
    )


def _read_rows(
    name: str, read: list[Row], given: Columns, is_table: bool, lines_are_real: bool
) -> list[Registration] | None:
    read = [row for row in read if any(cell.strip() for cell in row.cells)]
    layout = _find_header(read, given, is_table)
    if layout is None:
        return None
    start, at = layout
    headers = read[start].cells
    roles = columns.find_roles(headers, at, given)
    limits.BATCH_DECKS.enforce(len(read) - start - 1)
    return list(_entries(name, read[start + 1 :], headers, roles, lines_are_real))


def _find_header(read: list[Row], given: Columns, is_table: bool) -> tuple[int, int] | None:
    """The header's row and the lists' column. Where wording fails, cells of many lines tell."""
    breaks: dict[int, int] = {}
    first_list = len(read)
    for number, row in enumerate(read):
        for at, cell in enumerate(row.cells):
            if lines := _card_lines(cell):
                breaks[at] = breaks.get(at, 0) + lines
                first_list = min(first_list, number)
    if not (breaks or is_table or given.decklist):
        return None
    above = list(enumerate(row.cells for row in read[: min(first_list, rows.HEADER_SEARCH_ROWS)]))
    widest = max((len(list(filter(None, cells))) for _, cells in above), default=0)
    for number, cells in above:
        is_title = len(list(filter(None, cells))) < min(2, widest)
        if _could_head_a_sheet(cells, given) and not is_title:
            if given.decklist:
                return number, columns.named(cells, given.decklist)
            best = max(columns.may_hold_lists(cells), key=lambda at: breaks.get(at, 0))
            if best in breaks or (not breaks and "list" in fold(cells[best]) and widest > 1):
                return number, best
    if (
        not breaks
        or not above
        or any(
            table.is_header(cells) and "count" in table.find_columns(cells) for _, cells in above
        )
    ):
        return None
    number, cells = next(each for each in above if len(list(filter(None, each[1]))) == widest)
    return number, columns.named(cells, given.decklist) if given.decklist else max(
        breaks, key=breaks.__getitem__
    )


def _card_lines(cell: str) -> int:
    """How many lines a cell has after its first, if it looks at all like a list."""
    breaks = cell.count("\n") + cell.count("\\n") + cell.count("\r")
    return (
        breaks
        if breaks and (breaks > 3 or any(line[:1].isdecimal() for line in cell.splitlines()))
        else 0
    )


def _entries(
    name: str, body: list[Row], headers: list[str], roles: columns.Roles, lines_are_real: bool
) -> Iterator[Registration]:
    for line, cells in body:
        if cells == headers:
            continue
        cells = cells + [""] * (max(len(headers), roles.decklist + 1) - len(cells))
        origin = Origin(name, line)
        if lines_are_real:
            start = line + sum(cell.count("\n") for cell in cells[: roles.decklist])
            origin = Origin(name, start, cells[roles.decklist].count("\n") + 1)
        yield _registration(cells, roles, origin, f"{name}:{line}")


def _registration(
    cells: list[str], roles: columns.Roles, origin: Origin, fallback: str
) -> Registration:
    def answers(places: list[int]) -> list[str]:
        return [cells[at].strip() for at in places if fold(cells[at][:100]) not in _NO_ANSWER]

    player = " ".join(" ".join(cells[at] for at in roles.player).split())[:200]
    decklist = cells[roles.decklist]
    for header, at in roles.sections.items() if decklist.strip() else ():
        decklist += "".join(f"\n\n{header}\n{answer}" for answer in answers([at]))
    keys = [fold(player), *(email.casefold() for email in answers(roles.email))]
    return Registration(
        player or fallback,
        decklist,
        origin,
        format=next(iter(answers(roles.format)), None),
        commander_cells=answers(roles.commanders),
        player_keys=list(filter(None, keys)),
    )
