"""A deck as one format's rules see it."""

from collections.abc import Sequence
from itertools import compress, groupby
from operator import attrgetter

from msgspec.structs import replace

from validator.deck.layout import Layout
from validator.deck.model import Deck, Entry, Listed, total
from validator.deck.zones import Zones
from validator.selectors.selector import Selector

_ZONE, _CARD = attrgetter("zone"), attrgetter("card")


class DeckView:
    """Zones of None mean every zone but those set aside, such as a Limited pool."""

    def __init__(self, deck: Deck, layout: Layout, format_name: str, today: str) -> None:
        self.layout = layout
        self.format_name = format_name
        self.today = today
        self.unread = deck.unread
        self.commander_unknown = deck.commander_unknown
        self._deck = deck
        self._by_zone: dict[str, list[Entry]] = {}
        for zone, section in groupby(deck.entries, _ZONE):
            self._by_zone.setdefault(zone, []).extend(section)
        self.sizes = {zone: total(section) for zone, section in self._by_zone.items()}
        for entry in deck.unknown:
            self.sizes[entry.zone] = self.sizes.get(entry.zone, 0) + entry.count
        self._known: dict[Zones | None, list[Entry]] = {}

    @property
    def zones(self) -> frozenset[str]:
        return frozenset(self.sizes)

    def only(self, zones: Zones) -> "DeckView":
        part = replace(
            self._deck,
            entries=tuple(entry for entry in self._deck.entries if entry.zone in zones),
            unknown=tuple(entry for entry in self._deck.unknown if entry.zone in zones),
        )
        return DeckView(part, self.layout, self.format_name, self.today)

    def size(self, zones: Zones) -> int:
        return sum([self.sizes.get(zone, 0) for zone in zones])

    def listed(self, zones: Zones) -> Sequence[Listed]:
        """All that the zones hold, known or not."""
        everything: Sequence[Listed] = (*self._deck.entries, *self._deck.unknown)
        return [entry for entry in everything if entry.zone in zones]

    def known(self, zones: Zones | None, of: Selector | None = None) -> Sequence[Entry]:
        """A card in a zone that the format lacks is one fault, so no other rule sees it."""
        known = self._known.get(zones)
        if known is None:
            known = self._known[zones] = []
            for zone, section in self._by_zone.items():
                if self._is_among(zone, zones):
                    known += section
        return list(compress(known, of.each(map(_CARD, known)))) if of and known else known

    def unknown_cards(self, zones: Zones | None) -> float:
        """How many cards there may be in these zones that nothing is known about."""
        if not self._deck.unknown:
            return self.unread
        return self.unread + total(e for e in self._deck.unknown if self._is_among(e.zone, zones))

    def has_unknown(self, zone: str) -> bool:
        return any(entry.zone == zone for entry in self._deck.unknown)

    def _is_among(self, zone: str, zones: Zones | None) -> bool:
        if zone in self.layout.closed_zones:
            return False
        return zone not in self.layout.aside_zones if zones is None else zone in zones
