"""Finds the columns of a deck's table, by their headers or else by what they hold."""

import re
from collections.abc import Callable, Sequence

from validator.deck.labels import header_key
from validator.errors import DecklistError
from validator.reading.headers import is_about_the_deck
from validator.wording import join, quoted

# For each field, the headers that give it, the most exact first.
_HEADERS = {
    "name": "cardname name card cards englishname",
    "count": "count quantity qty amount copies quantityx regqty amt main maindeck anzahl cantidad",
    "zone": "section board zone deckzone decksection category categories",
    "sideboard": "sideboarded sideboard issideboard sb",
    "commander": "commander iscommander",
    "set": "setcode editioncode set edition printing setname editionname",
    "number": "collectornumber collector collectorno cardnumber cn",
    "scryfall_id": "scryfallid",
    "labels": "tags labels label class side",
    "player": "player playername",
}
_FREE_TEXT = re.compile("type(?:line|s)?$|text$|^artist$")
_LONGEST_ZONE_NAME = 30
_MOST_COLUMNS = 200
_VAGUE_COUNT = re.compile("^(?:number|num|no|n|total|)$|qty|quant|count$|copies")
_NOT_A_COUNT = re.compile("trade|foil|owned|wish")


def holds_no_cards(header: str) -> bool:
    """Notes, type lines and rules text are full of words that are also names of cards."""
    return is_about_the_deck(header) or bool(_FREE_TEXT.search(header_key(header)))


def is_a_category(header: str) -> bool:
    """Such a column names a zone now and then, and mostly the player's own groups."""
    return header_key(header).startswith("categor")


def by_header(cells: Sequence[str]) -> dict[str, int]:
    keys = [header_key(cell) for cell in cells]
    columns: dict[str, int] = {}
    for field, words in _HEADERS.items():
        if (word := next((word for word in words.split() if word in keys), None)) is not None:
            columns[field] = keys.index(word)
    vague = [at for at, key in enumerate(keys) if cells[at].strip() and _VAGUE_COUNT.search(key)]
    vague = [at for at in vague if not _NOT_A_COUNT.search(keys[at]) and at not in columns.values()]
    if vague and "count" not in columns:
        columns["count"] = max(vague, key=lambda at: len(keys[at]))
    elif "number" in keys and "set" in columns:
        columns.setdefault("number", keys.index("number"))
    return columns


def is_header(cells: Sequence[str]) -> bool:
    if len(cells) > _MOST_COLUMNS and any(cells[_MOST_COLUMNS:]):
        return False
    if any(cell.strip()[:1].isdecimal() for cell in cells):
        return False
    columns = by_header(cells)
    return "name" in columns and len(columns) > 1


def find_columns(
    header: Sequence[str], body: Sequence[Sequence[str]], zone_for: Callable[[str], str | None]
) -> dict[str, int]:
    """Refuses a table whose further columns hold what would otherwise be lost."""
    header = header[:_MOST_COLUMNS]
    columns = by_header(header)
    values = [
        {row[at] for row in body if at < len(row)} - {"", header[at]} for at in range(len(header))
    ]
    keys = [header_key(cell) for cell in header]
    if keys.count(keys[columns["name"]]) > 1:
        raise DecklistError(
            "The table has lists side by side. Put them one under the other, "
            "with a Sideboard row between."
        )
    if "player" in columns and len(players := values[columns["player"]]) > 1:
        raise DecklistError(
            "The table holds the cards of several players: "
            f"{join(map(quoted, sorted(players)), most=3)}. Give each a file."
        )
    taken = {at for field, at in columns.items() if field != "labels"}
    for at in (at for at in range(len(header)) if at not in taken and values[at]):
        zones = sum(
            len(value) < _LONGEST_ZONE_NAME and bool(zone_for(value)) for value in values[at]
        )
        if "zone" not in columns and 2 * zones > len(values[at]):
            columns["zone"] = at
        elif keys[at] == "side" and all(
            value.isdecimal() or len(value) <= 5 for value in values[at]
        ):
            columns.setdefault("sideboard", at)
    numbers = [
        at
        for at in range(len(header))
        if at not in columns.values()
        and values[at]
        and all(value.isdecimal() and len(value) < 3 for value in values[at])
    ]
    if "count" not in columns and numbers:
        raise DecklistError(
            f"No column is headed as the count. If it is {quoted(header[numbers[0]])}, "
            "rename it Count."
        )
    flags = values[columns["sideboard"]] if "sideboard" in columns else set()
    has_split_counts = keys[columns.get("count", columns["name"])].startswith("main")
    if any(value.isdecimal() and int(value[:9]) > 1 for value in flags) or (
        flags and has_split_counts
    ):
        columns["sideboard_count"] = columns.pop("sideboard")
    return columns
