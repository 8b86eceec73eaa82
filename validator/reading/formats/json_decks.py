"""Reads the JSON decks of Moxfield, Archidekt, MTGJSON, Scryfall and TopDeck."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from validator.deck.labels import header_key
from validator.deck.zones import COMMANDER, COMPANION, IGNORED, SIDEBOARD
from validator.decoding import pointer
from validator.errors import DecklistError
from validator.reading.draft import Draft
from validator.reading.formats.structured import read_card_array, read_structured
from validator.reading.formats.text import read_text
from validator.reading.headers import EXTRAS, zone_of_key
from validator.reading.lexicon import Lexicon
from validator.wording import quoted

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
_MTGJSON_BOARDS = ["commander", "mainBoard", "sideBoard"]
_OUTSIDE_THE_DECK = ("contraptions", "planes", "schemes", "tokens")

_Reader = Callable[[Mapping[str, Any], Lexicon], Draft]


def read_mapping(deck: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    """A deck that the caller has already parsed: its zones, or a site's export."""
    return _read_export(deck, lexicon) or read_structured(deck, lexicon)


def read_json(document: Any, lexicon: Lexicon) -> Draft:
    if isinstance(document, list):
        return read_card_array(document, lexicon)
    if draft := _read_export(document, lexicon):
        return draft
    for key in "decklist", "deck":
        if isinstance(inner := document.get(key), str | dict):
            refuse_further_zones(document, (key,))
            return (
                read_text(inner, lexicon)
                if isinstance(inner, str)
                else read_structured(inner, lexicon, pointer(key))
            )
    if any(lexicon.zone_for(key) for key in document):
        return read_structured(document, lexicon, root="")
    raise DecklistError(
        "The JSON is no deck that we know: not an export of Moxfield, Archidekt, MTGJSON, "
        'Scryfall or TopDeck, nor zones with entries, as in {"main": [{"name": "Forest"}]}.'
    )


def _read_export(document: Mapping[str, Any], lexicon: Lexicon) -> Draft | None:
    reader = export_reader(document)
    if reader is None:
        return None
    boards: dict[_Reader, list[str]] = {
        _read_moxfield: _MOXFIELD_BOARDS,
        _read_mtgjson: _MTGJSON_BOARDS,
    }
    refuse_further_zones(document, boards.get(reader, ()))
    return reader(document, lexicon)


def refuse_further_zones(document: Mapping[str, Any], read: Collection[str]) -> None:
    """Cards under a key that the reader does not look at would be lost in silence."""
    for key, value in document.items():
        is_zone = zone_of_key(header_key(str(key))) in (SIDEBOARD, COMMANDER, COMPANION)
        if is_zone and key not in read and value and isinstance(value, str | list | dict):
            raise DecklistError(
                f"The JSON has cards under {quoted(key)}, apart from the rest of the deck. "
                "Put all zones in one place."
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


def _read_moxfield(document: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    draft = Draft("moxfield-json", ordered=False)
    nested = isinstance(document.get("boards"), dict)
    for board in document["boards"] if nested else _MOXFIELD_BOARDS:
        steps = ("boards", board, "cards") if nested else (board,)
        for key, item, path in _items(document, *steps):
            card = _dig(item, "card")
            name = _text(card, "name") or key
            entry = draft.add(_count(item), name, _zone(board, lexicon), path=path)
            entry.set_code, entry.number = _text(card, "set"), _text(card, "cn")
            tags = _dig(document, "authorTags", name)
            entry.labels = tuple(map(str, tags[:20])) if isinstance(tags, list) else ()
    return draft


def _read_archidekt(document: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    draft = Draft("archidekt-json", ordered=False)
    categories = {_text(item, "name"): item for _, item, _ in _items(document, "categories")}
    for _, item, path in _items(document, "cards"):
        written = _dig(item, "categories")
        labels = tuple(map(str, written[:20])) if isinstance(written, list) else ()
        first = labels[0] if labels else _own_zone(item)
        zone = lexicon.zone_for(first)
        if _dig(categories, first, "includedInDeck") is False and zone != SIDEBOARD:
            zone = IGNORED
        elif zone is None and _dig(categories, first, "isPremier") is True:
            zone = COMMANDER
        card = _dig(item, "card")
        name = _text(card, "oracleCard", "name") or _text(item, "name")
        entry = draft.add(_count(item), name, zone or lexicon.layout.default_zone, path=path)
        entry.set_code = _text(card, "edition", "editioncode")
        entry.number, entry.labels = _text(card, "collectorNumber"), labels
    return draft


def _read_mtgjson(document: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    draft = Draft("mtgjson", ordered=False)
    root = () if "mainBoard" in document else ("data",)
    for board in _MTGJSON_BOARDS:
        for _, item, path in _items(document, *root, board):
            zone = _zone(board, lexicon)
            entry = draft.add(_count(item), _text(item, "name"), zone, path=path)
            entry.set_code, entry.number = _text(item, "setCode"), _text(item, "number")
    return draft


def _read_scryfall(document: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    draft = Draft("scryfall-json", ordered=False)
    for section in document["entries"]:
        for _, item, path in _items(document, "entries", section):
            card, zone = _dig(item, "card_digest"), _zone(section, lexicon)
            # A row that Scryfall did not recognize keeps only what was typed. It may be blank.
            name = _text(card, "name") or _text(item, "raw_text").lstrip("0123456789 ")
            if name or not isinstance(item, dict):
                entry = draft.add(_count(item), name, zone, path=path)
                entry.set_code, entry.number = _text(card, "set"), _text(card, "collector_number")
    return draft


def _read_topdeck(document: Mapping[str, Any], lexicon: Lexicon) -> Draft:
    draft = Draft("topdeck", ordered=False)
    for section in (key for key in document["deckObj"] if key != "metadata"):
        for name, item, path in _items(document, "deckObj", section):
            draft.add(_count(item), name, _zone(section, lexicon), path=path)
    return draft


def _zone(board: str, lexicon: Lexicon) -> str:
    zone = lexicon.zone_for(board) or lexicon.layout.default_zone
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


def _own_zone(item: Any) -> str:
    return next(
        filter(None, (_text(item, key) for key in ("category", "board", "zone", "section"))), ""
    )


def _count(item: Any) -> Any:
    return item.get("quantity", item.get("count", 1)) if isinstance(item, Mapping) else item


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _text(value: Any, *keys: str) -> str:
    found = _dig(value, *keys)
    return found if isinstance(found, str) else ""
