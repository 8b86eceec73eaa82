"""Reads the JSON decks of Moxfield, Archidekt, MTGJSON, Scryfall and TopDeck."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from validator.decklist.lexicon import Lexicon
from validator.decklist.model import COMMANDER, EXTRAS, IGNORED, SIDEBOARD, Decklist
from validator.decklist.structured import pointer, read_card_array, read_structured
from validator.decklist.text import read_text
from validator.errors import DecklistError

_MOXFIELD_BOARDS = [
    "commanders",
    "signatureSpells",
    "companions",
    "mainboard",
    "sideboard",
    "maybeboard",
    "stickers",
    "attractions",
]
_OUTSIDE_THE_DECK = ("contraptions", "planes", "schemes", "tokens")

_Reader = Callable[[Mapping[str, Any], Lexicon], Decklist]


def read_mapping(deck: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    """A deck that the caller has already parsed: its zones, or a site's export."""
    return (export_reader(deck) or read_structured)(deck, lexicon)


def read_json(document: Any, lexicon: Lexicon) -> Decklist:
    if isinstance(document, list):
        return read_card_array(document, lexicon)
    if reader := export_reader(document):
        return reader(document, lexicon)
    if isinstance(document.get("decklist"), str):
        return read_text(document["decklist"], lexicon)
    if isinstance(document.get("deck"), dict):
        return read_structured(document["deck"], lexicon)
    if any(lexicon.zone_for(key) for key in document):
        return read_structured(document, lexicon, root="")
    raise DecklistError(
        "The JSON is no deck that we know: not an export of Moxfield, Archidekt, MTGJSON, "
        'Scryfall or TopDeck, nor zones with entries, as in {"main": [{"name": "Forest"}]}.'
    )


def export_reader(document: Mapping[str, Any]) -> _Reader | None:
    """The reader for a site's export, if the document has the shape of one."""
    if isinstance(document.get("boards", document.get("mainboard")), dict):
        return _read_moxfield
    if isinstance(document.get("cards"), list):
        return _read_archidekt
    if "mainBoard" in document or _dig(document, "data", "mainBoard") is not None:
        return _read_mtgjson
    if isinstance(document.get("entries"), dict):
        return _read_scryfall
    if isinstance(document.get("deckObj"), dict):
        return _read_topdeck
    return None


def _read_moxfield(document: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    decklist = Decklist("moxfield-json", ordered=False)
    nested = isinstance(document.get("boards"), dict)
    for board in document["boards"] if nested else _MOXFIELD_BOARDS:
        steps = ("boards", board, "cards") if nested else (board,)
        for key, item, path in _items(document, *steps):
            card = _dig(item, "card")
            name = _text(card, "name") or key
            entry = decklist.add(_dig(item, "quantity"), name, _zone(board, lexicon), path=path)
            entry.set_code, entry.number = _text(card, "set"), _text(card, "cn")
            tags = _dig(document, "authorTags", name)
            entry.labels = tuple(map(str, tags[:20])) if isinstance(tags, list) else ()
    return decklist


def _read_archidekt(document: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    decklist = Decklist("archidekt-json", ordered=False)
    categories = {_text(item, "name"): item for _, item, _ in _items(document, "categories")}
    for _, item, path in _items(document, "cards"):
        written = _dig(item, "categories")
        labels = tuple(map(str, written[:20])) if isinstance(written, list) else ()
        first = labels[0] if labels else _text(item, "category")
        zone = lexicon.zone_for(first)
        if _dig(categories, first, "includedInDeck") is False and zone != SIDEBOARD:
            zone = IGNORED
        elif zone is None and _dig(categories, first, "isPremier") is True:
            zone = COMMANDER
        card = _dig(item, "card")
        name = _text(card, "oracleCard", "name") or _text(item, "name")
        count = _dig(item, "quantity") if card else _dig(item, "count") or _dig(item, "quantity")
        entry = decklist.add(count, name, zone or lexicon.words.default_zone, path=path)
        entry.set_code = _text(card, "edition", "editioncode")
        entry.number, entry.labels = _text(card, "collectorNumber"), labels
    return decklist


def _read_mtgjson(document: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    decklist = Decklist("mtgjson", ordered=False)
    root = () if "mainBoard" in document else ("data",)
    for board in "commander", "mainBoard", "sideBoard":
        for _, item, path in _items(document, *root, board):
            zone = _zone(board, lexicon)
            entry = decklist.add(_dig(item, "count"), _text(item, "name"), zone, path=path)
            entry.set_code, entry.number = _text(item, "setCode"), _text(item, "number")
    return decklist


def _read_scryfall(document: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    decklist = Decklist("scryfall-json", ordered=False)
    for section in document["entries"]:
        for _, item, path in _items(document, "entries", section):
            card, zone = _dig(item, "card_digest"), _zone(section, lexicon)
            # A row that Scryfall did not recognize keeps only what was typed. It may be blank.
            name = _text(card, "name") or _text(item, "raw_text").lstrip("0123456789 ")
            if name or not isinstance(item, dict):
                entry = decklist.add(_dig(item, "count"), name, zone, path=path)
                entry.set_code, entry.number = _text(card, "set"), _text(card, "collector_number")
    return decklist


def _read_topdeck(document: Mapping[str, Any], lexicon: Lexicon) -> Decklist:
    decklist = Decklist("topdeck", ordered=False)
    for section in (key for key in document["deckObj"] if key != "metadata"):
        for name, item, path in _items(document, "deckObj", section):
            decklist.add(_dig(item, "count"), name, _zone(section, lexicon), path=path)
    return decklist


def _zone(board: str, lexicon: Lexicon) -> str:
    zone = lexicon.zone_for(board) or lexicon.words.default_zone
    return IGNORED if zone == EXTRAS or board in _OUTSIDE_THE_DECK else zone


def _items(document: Mapping[str, Any], *steps: str) -> Iterator[tuple[str, Any, str]]:
    """The key, the value and the JSON Pointer of each member of a list or a map."""
    found = _dig(document, *steps)
    if isinstance(found, dict):
        yield from ((key, item, pointer(*steps, key)) for key, item in found.items())
    elif isinstance(found, list):
        yield from (("", item, pointer(*steps, index)) for index, item in enumerate(found))
    elif found is not None:
        raise DecklistError(f"{pointer(*steps)} in the JSON must be a list or an object.")


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _text(value: Any, *keys: str) -> str:
    found = _dig(value, *keys)
    return found if isinstance(found, str) else ""
