"""Charges the budget for a user's terms as they are asked. The shipped ones are few and cheap."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from validator.budget import TESTS_A_STEP, spend
from validator.cards.card import Card
from validator.cards.printing import Printing
from validator.selectors.selector import Selector

_CARDS_A_CHARGE = 512
# For passing a card's answer on to the terms around it.
_TESTS_A_CARD = 2
# One card at a time goes through more calls than a lot of them does.
_TESTS_A_STEP_ALONE = 5


class Metered(Selector):
    # It pays for itself, and so adds nothing to the cost of a group.
    cost = 0

    def __init__(self, inner: Selector) -> None:
        self._inner = inner

    def test(self, card: Card, printing: Printing | None) -> bool:
        spend(1 + (self._inner.cost_of((card,)) + _TESTS_A_CARD) // _TESTS_A_STEP_ALONE)
        return self._inner.test(card, printing)

    def each(self, cards: Iterable[Card]) -> Iterable[bool]:
        return chain.from_iterable(map(self._answers, _in_lots(cards)))

    def english(self, plural: bool = False, negated: bool = False) -> str:
        return self._inner.english(plural, negated)

    def _answers(self, cards: Sequence[Card]) -> Iterable[bool]:
        spend(1 + (self._inner.cost_of(cards) + len(cards) * _TESTS_A_CARD) // TESTS_A_STEP)
        return self._inner.each(cards)


class Clocked(Metered):
    """By processor time, since one regular expression takes 200 times as long as its like."""

    def test(self, card: Card, printing: Printing | None) -> bool:
        started = time.thread_time_ns()
        answer = self._inner.test(card, printing)
        spend(2 + (time.thread_time_ns() - started) // 1_000)
        return answer

    def _answers(self, cards: Sequence[Card]) -> Iterable[bool]:
        started = time.thread_time_ns()
        answers = list(self._inner.each(cards))
        spend(2 + (time.thread_time_ns() - started) // 1_000)
        return answers


def _in_lots(cards: Iterable[Card]) -> Iterator[list[Card]]:
    rest = iter(cards)
    return iter(lambda: list(islice(rest, _CARDS_A_CHARGE)), [])
