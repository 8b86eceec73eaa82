"""The deck that rules see, and what a format tells us about its shape."""

from collections.abc import Mapping, Sequence
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple, Protocol, cast

from validator.cards.card import Card, Printing
from validator.decklist.model import COMMANDER, MAIN, Entry, total
from validator.selectors.selector import Selector

Zones = tuple[str, ...]
DECK_ZONES: Zones = (COMMANDER, MAIN)

_ZONE, _CARD = attrgetter("zone"), attrgetter("card")


class Identified(Entry):
    """An entry whose card is known. Only the type checker tells it from an Entry."""

    card: Card


class Leadership(Protocol):
    def can_lead(self, card: Card) -> bool: ...

    def accepts(self, cards: Sequence[Card]) -> bool:
        """Whether exactly these cards make a complete command zone."""


class Layout(NamedTuple):
    """What a format's rules imply about where an unmarked card belongs."""

    least_cards: int = 0
    most_cards: int | None = None
    most_sideboard: int | None = None
    leadership: Leadership | None = None
    has_companions: bool = False
    default_zone: str = MAIN
    ignored_zones: Zones = ()
    aside_zones: Zones = ()
    closed_zones: Zones = ()
    takes_from_sideboard: Mapping[str, Selector] = {}


class Deck:
    """Zones of None mean every zone but those set aside, such as a Limited pool.

    `strangers` are the entries that name no card, or only a token. Rules count them, and no more.
    """

    def __init__(
        self, entries: Sequence[Entry], layout: Layout, format_name: str, today: str, unread: float
    ) -> None:
        self.layout = layout
        self.format_name = format_name
        self.today = today
        self.unread = unread
        self.commander_unknown = False
        self._by_zone: dict[str, list[Entry]] = {}
        for zone, section in groupby(entries, _ZONE):
            self._by_zone.setdefault(zone, []).extend(section)
        self.sizes = {zone: total(section) for zone, section in self._by_zone.items()}
        self.strangers = [
            entry for entry in entries if entry.card is None or entry.card.non_card_kind
        ]
        self._closed = self._by_zone.keys() & layout.closed_zones
        self._found: dict[Zones | None, list[Entry]] = {}

    @property
    def zones(self) -> frozenset[str]:
        return frozenset(self._by_zone)

    def only(self, zones: Zones) -> "Deck":
        part = Deck(self.entries(zones), self.layout, self.format_name, self.today, self.unread)
        part.commander_unknown = self.commander_unknown
        return part

    def entries(self, zones: Zones | None) -> Sequence[Entry]:
        found = self._found.get(zones)
        if found is None:
            found = self._found[zones] = []
            for zone, section in self._by_zone.items():
                if zone in zones if zones is not None else zone not in self.layout.aside_zones:
                    found += section
        return found

    def size(self, zones: Zones) -> int:
        return sum([self.sizes.get(zone, 0) for zone in zones])

    def known(self, zones: Zones | None, of: Selector | None = None) -> Sequence[Identified]:
        """A card in a zone that the format lacks is one fault, so no other rule sees it."""
        entries = self._open(zones)
        if self.strangers:
            entries = [entry for entry in entries if entry.card and not entry.card.non_card_kind]
        known = cast("Sequence[Identified]", entries)
        return list(compress(known, of.each(map(_CARD, known)))) if of and known else known

    def doubt(self, zones: Zones | None) -> float:
        """How many cards there may be in these zones that nothing is known about."""
        if not self.strangers:
            return self.unread
        return self.unread + total(self._open(zones)) - total(self.known(zones))

    def _open(self, zones: Zones | None) -> Sequence[Entry]:
        if not self._closed:
            return self.entries(zones)
        return [entry for entry in self.entries(zones) if entry.zone not in self._closed]


def cited_printings(entry: Identified) -> list[Printing]:
    """The printing that a line names or, if it gives only a set, the card's printings there."""
    if entry.printing:
        return [entry.printing]
    code = entry.set_code.lower()
    return [each for each in entry.card.printings if each.set_code == code] if code else []


def by_card(entries: Sequence[Identified]) -> list[list[Identified]]:
    """The entries of each card. Printings and other names of one card count together."""
    groups: dict[str, list[Identified]] = {}
    for entry in entries:
        groups.setdefault(entry.card.name, []).append(entry)
    return list(groups.values())
