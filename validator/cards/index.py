"""Every card at once, for searches. It is loaded on first use, and judging never needs it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

from validator.cards.card import Card
from validator.cards.names import fold

_BETWEEN_WORDS = re.compile(r"[\s/-]+")


class Named(NamedTuple):
    """`key` is the folded name, and `words` has each of its folded words after a space."""

    key: str
    words: str
    card: Card


class CardIndex:
    """`named` has the cards with the most printings first, since those are the best known."""

    def __init__(self, named: list[Named]) -> None:
        self.named = named
        # Whatever a caller works out from these cards, so that it is dropped with them.
        self.derived: dict[object, Any] = {}

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "CardIndex":
        ranked = sorted(cards, key=lambda card: (-len(card.printings), card.name))
        return cls([_named(card) for card in ranked])

    @cached_property
    def alphabetical(self) -> list[Card]:
        return [each.card for each in sorted(self.named, key=lambda each: each.key)]

    @cached_property
    def shuffled(self) -> list[Card]:
        """In a fixed order that says nothing of the cards. Any rule can judge each of them."""
        cards = (card for _, _, card in self.named if card.set_codes or card.derived is None)
        return sorted(cards, key=lambda card: crc32(card.name.encode()))

    def where(self, keep: Callable[[Card], bool]) -> "CardIndex":
        return CardIndex([each for each in self.named if keep(each.card)])

    def overruled_by(self, cards: Iterable[Card]) -> "CardIndex":
        """With these cards first, in place of any of their names."""
        own = {each.key: each for each in map(_named, cards)}
        if not own:
            return self
        return CardIndex([*own.values(), *(each for each in self.named if each.key not in own)])

    def has_name_with(self, text: str) -> bool:
        key = fold(text)
        return any(key in each.key for each in self.named)

    def named_like(self, words: Sequence[str]) -> list[Card]:
        """Those with all the words: the name itself, its start, a word's start, then the rest."""
        found, keys = self.named, [fold(word) or word for word in words]
        for key in sorted(set(keys), key=len, reverse=True):
            found = [each for each in found if key in each[0]]
        whole, start = "".join(keys), f" {keys[0]}"
        ranks: tuple[list[Card], ...] = [], [], [], []
        for key, spaced, card in found:
            if key.startswith(whole):
                ranks[key != whole].append(card)
            else:
                ranks[2 if start in spaced else 3].append(card)
        return [*ranks[0], *ranks[1], *ranks[2], *ranks[3]]


def _named(card: Card) -> Named:
    words = [fold(word) for word in _BETWEEN_WORDS.split(card.name)]
    return Named("".join(words), f" {' '.join(words)}", card)
