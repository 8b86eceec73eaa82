"""Every card at once, for searches. It is loaded on first use, and judging never needs it."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, count, repeat
from operator import and_, contains, gt
from typing import Any
from zlib import crc32

from validator.cards.card import Card
from validator.cards.names import fold

_BETWEEN_WORDS = re.compile(r"[\s/-]+")


class CardIndex:
    """Three columns, which `map` and `compress` run through much faster than a loop over rows.

    `cards` has those with the most printings first, since they are the best known. `keys` has
    their folded names, and `words` each folded word of a name after a space.
    """

    def __init__(self, cards: list[Card], keys: list[str], words: list[str]) -> None:
        self.cards, self._keys, self._words = cards, keys, words
        # Whatever a caller works out from these cards, so that it is dropped with them.
        self.derived: dict[object, Any] = {}

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "CardIndex":
        ranked = sorted(cards, key=lambda card: (-len(card.printings), card.name))
        words = [" " + " ".join(map(fold, _BETWEEN_WORDS.split(card.name))) for card in ranked]
        return cls(ranked, [each.replace(" ", "") for each in words], words)

    @cached_property
    def alphabetical(self) -> list[Card]:
        return [self.cards[at] for at in sorted(range(len(self.cards)), key=self._keys.__getitem__)]

    @cached_property
    def shuffled(self) -> list[Card]:
        """In a fixed order that says nothing of the cards. Any rule can judge each of them."""
        cards = (card for card in self.cards if card.derived is None or card.set_codes)
        return sorted(cards, key=lambda card: crc32(card.name.encode()))

    def where(self, keep: Callable[[Card], bool]) -> "CardIndex":
        return self._only(list(map(keep, self.cards)))

    def overruled_by(self, cards: Iterable[Card]) -> "CardIndex":
        """With these cards first, in place of any of their names."""
        own = CardIndex.of(dict.fromkeys(cards))
        if not own.cards:
            return self
        taken = set(own._keys)
        rest = self._only([key not in taken for key in self._keys])
        return CardIndex(own.cards + rest.cards, own._keys + rest._keys, own._words + rest._words)

    def has_name_with(self, text: str) -> bool:
        return any(map(contains, self._keys, repeat(fold(text))))

    def named_like(self, words: Sequence[str]) -> list[Card]:
        """Those with all the words: the name itself, its start, a word's start, then the rest."""
        found, keys = self, [fold(word) or word for word in words]
        for key in sorted({*keys[len(keys[0]) == 1 :]}, key=len, reverse=True):
            found = found._only(found._having(key))
        whole, start, has_first = "".join(keys), f" {keys[0]}", found._having(keys[0])
        # One letter is in most names, so only those with a word that starts so are looked at.
        is_near = list(map(and_, has_first, map(contains, found._words, repeat(start[:2]))))
        ranks: tuple[list[Card], ...] = [], [], [], []
        for at in compress(count(), is_near):
            if (key := found._keys[at]).startswith(whole):
                ranks[key != whole].append(found.cards[at])
            else:
                ranks[2 if start in found._words[at] else 3].append(found.cards[at])
        return [*chain(*ranks), *compress(found.cards, map(gt, has_first, is_near))]

    def _having(self, key: str) -> list[bool]:
        return list(map(contains, self._keys, repeat(key)))

    def _only(self, kept: list[bool]) -> "CardIndex":
        return CardIndex(
            list(compress(self.cards, kept)),
            list(compress(self._keys, kept)),
            list(compress(self._words, kept)),
        )
