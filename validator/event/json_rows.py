"""Reads registrations from JSON Lines, or from an array of the same objects."""

from typing import Any

from validator import limits
from validator.cards.names import fold
from validator.errors import DecklistError, LimitError
from validator.event import columns
from validator.event.registration import Columns, FilePlace, Registration
from validator.event.sheet import registration
from validator.reading.formats import sheets
from validator.reading.formats.json_decks import export_reader
from validator.reading.headers import names_a_list


def read_json(name: str, text: str, given: Columns, has_lines: bool) -> list[Registration]:
    if has_lines or sheets.is_json_lines(text):
        lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        limits.BATCH_DECKS.enforce(len(lines))
        return [
            _entry(f"{name}:{n}", FilePlace(name, n), sheets.parsed(line, n), given)
            for n, line in lines
        ]
    items = sheets.json_rows(text, given.decklist) or []
    limits.BATCH_DECKS.enforce(len(items))
    return [_entry(f"{name}:{n}", FilePlace(name), item, given) for n, item in enumerate(items, 1)]


def _entry(fallback_id: str, origin: FilePlace, item: Any, given: Columns) -> Registration:
    if isinstance(item, DecklistError | LimitError):
        return Registration(fallback_id, origin=origin, error=item)
    if not isinstance(item, dict):
        return Registration(
            fallback_id, origin=origin, error=DecklistError("It is no JSON object.")
        )
    if export_reader(item):
        return Registration(fallback_id, item, origin)
    # Rows need not have the same keys, so one that lacks a named column has it empty.
    row = item | {key: None for key in given if key and fold(key) not in map(fold, item)}
    headers, values = [*row, "decklist"], [*row.values(), None]
    keys = [fold(header) for header in row]
    exact = (keys.index(key) for key in sheets.LIST_KEYS if key in keys)
    likeliest = next(exact, list(map(names_a_list, headers)).index(True))
    roles = columns.find_roles(headers, [likeliest], (), given)
    (at,) = roles.decklists
    cells = [_cell(value) for value in values]
    entry = registration(cells, at, roles, origin, fallback_id)
    if isinstance(zones := values[at], dict):
        if any(cells[place] for places in roles.sections.values() for place in places):
            return entry._replace(
                error=DecklistError("Put the sideboard and the companion inside `deck`.")
            )
        entry = entry._replace(decklist=zones)
    parameters = item.get("parameters")
    return entry._replace(parameters=parameters) if isinstance(parameters, dict) else entry


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_line, value))
    return "" if value is None else str(value)


def _line(item: object) -> str:
    if isinstance(item, dict):
        return f"{item.get('count', item.get('quantity', 1))} {item.get('name')}"
    return str(item)
