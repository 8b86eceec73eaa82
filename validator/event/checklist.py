"""A deck in the order in which a judge sorts it: by zone, type and name."""

from collections import Counter

from validator.cards.card import Card
from validator.deck.model import Deck
from validator.deck.zones import COMMANDER, COMPANION, MAIN, SIDEBOARD
from validator.report.model import Json

UNREAD = "Not recognized"

# A card of several types goes under the first that it has here.
_TYPES = ("Land", "Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact")
_TYPES_AND_REST = (*_TYPES, "Enchantment", "Other", UNREAD)
_TYPE_ORDER = {name: at for at, name in enumerate(_TYPES_AND_REST)}
_ZONE_ORDER = {zone: at for at, zone in enumerate((COMMANDER, COMPANION, MAIN, SIDEBOARD))}


class Checklists:
    """Remembers each card's type, since an event's decks share most of their cards."""

    def __init__(self) -> None:
        self._types: dict[frozenset[str], str] = {}

    def of(self, deck: Deck | None) -> list[Json]:
        groups: dict[tuple[str, str], Counter[str]] = {}
        if deck is None:
            return []
        rows = [(e.zone, self._type(e.card), e.card.name, e.count) for e in deck.entries]
        rows += [(e.zone, UNREAD, e.card_name, e.count) for e in deck.unknown]
        for zone, kind, name, count in rows:
            if (cards := groups.get((zone, kind))) is None:
                cards = groups[zone, kind] = Counter()
            cards[name] = cards.get(name, 0) + count
        return [
            {"zone": zone, "type": kind, "cards": _by_name(groups[zone, kind])}
            for zone, kind in sorted(groups, key=_place)
        ]

    def _type(self, card: Card) -> str:
        if (kind := self._types.get(card.types)) is None:
            kind = next((each for each in _TYPES_AND_REST if each in card.types), "Other")
            self._types[card.types] = kind
        return kind


def _by_name(cards: Counter[str]) -> dict[str, int]:
    return {name: cards[name] for name in sorted(cards, key=str.casefold)}


def _place(group: tuple[str, str]) -> tuple[int, str, int]:
    zone, kind = group
    return _ZONE_ORDER.get(zone, len(_ZONE_ORDER)), zone, _TYPE_ORDER[kind]
