"""The basic lands that suit a deck."""

from collections import Counter
from collections.abc import Mapping, Sequence

from validator.cards.card import Card
from validator.cards.mana import BASIC_LAND_TYPES, COLOR_NAMES
from validator.cards.names import fold
from validator.cards.snapshot import Snapshot
from validator.deck.model import Deck
from validator.deck.zones import DECK_ZONES


def basic_lands(deck: Deck, snapshot: Snapshot, defined: Mapping[str, Card]) -> list[Card]:
    """One for each color, and the deck's own where it has some, such as snow lands."""
    named = (defined.get(fold(name)) or snapshot.find(name) for name in BASIC_LAND_TYPES)
    lands = {card.identity: card for card in named if card}
    for entry in sorted(deck.entries, key=lambda entry: entry.count):
        if is_basic(entry.card) and entry.card.identity.bit_count() < 2:
            lands[entry.card.identity] = entry.card
    return list(lands.values())


def is_basic(card: Card) -> bool:
    return "Basic" in card.types and "Land" in card.types


def share_out(copies: int, lands: Sequence[Card], deck: Deck, palette: int) -> Counter[Card]:
    """So that each color's lands come nearest to its share of the spells.

    The colors of `palette` count as if they had spells, for a deck that is yet to get them.
    """
    demand = Counter({bit: 1 for bit in COLOR_NAMES if palette & bit})
    supply: Counter[int] = Counter()
    for entry in deck.entries:
        if entry.zone in DECK_ZONES:
            card = entry.card
            tally = supply if "Land" in card.types else demand
            for bit in COLOR_NAMES:
                tally[bit] += entry.count * bool(bit & (card.colors or card.identity))
    demand = +demand or +supply
    suited = [card for card in lands if demand[card.identity]]
    suited = suited or sorted(lands, key=lambda card: card.identity)[:1]
    shares: Counter[Card] = Counter()
    for _ in range(copies if suited else 0):
        land = min(
            suited, key=lambda card: (supply[card.identity] + 0.5) / (demand[card.identity] or 1)
        )
        shares[land] += 1
        supply[land.identity] += 1
    return shares
