"""Reads one list for many formats, and reads it again only for a format that could tell."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

from msgspec.structs import replace

from validator.cards.card import Card
from validator.deck.layout import Layout
from validator.reading.lexicon import Lexicon
from validator.reading.read import Listing, Reading, read

_Question = Callable[[Layout], object]


class _Kept(NamedTuple):
    given: object
    answers: list[tuple[_Question, object]]
    reading: Reading


class SharedReader:
    """For one request, with one snapshot.

    A reading follows from what the reader is given, and from the layout's answers to its
    questions. So it holds for any format that gives the same, and answers the same.
    """

    def __init__(self) -> None:
        self._kept: list[_Kept] = []

    def read(self, listing: Listing, lexicon: Lexicon, *, clean: bool = False) -> Reading:
        layout = lexicon.layout
        given = listing, clean, lexicon.defined, lexicon.reads_short_names, _facts(layout)
        for kept in self._kept:
            if kept.given == given and all(ask(layout) == said for ask, said in kept.answers):
                return _with_own_findings(kept.reading)
        witness, lexicon = _Witness(layout), copy(lexicon)
        lexicon.layout = witness.layout()
        reading = read(listing, lexicon, clean=clean)
        if reading.guesses:  # Weighing them reads the list again in any case.
            return reading
        self._kept.append(_Kept(given, witness.answers, reading))
        return _with_own_findings(reading)


class _Witness:
    """Puts the reader's questions to a layout, and notes the answers."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.answers: list[tuple[_Question, object]] = []

    def layout(self) -> Layout:
        return self._layout._replace(
            leadership=self if self._layout.leadership else None,
            refusal=self._refusal,
            takes_from_sideboard={z: self._taker(z) for z in self._layout.takes_from_sideboard},
        )

    def can_lead(self, card: Card) -> bool:
        return bool(self._ask(lambda it: it.leadership and it.leadership.can_lead(card)))

    def accepts(self, cards: Sequence[Card]) -> bool:
        held = list(cards)
        return bool(self._ask(lambda it: it.leadership and it.leadership.accepts(held)))

    def _refusal(self, card: Card, zone: str) -> str | None:
        code: str | None = self._ask(lambda it: it.refusal(card, zone))
        return code

    def _taker(self, zone: str) -> Callable[[Card], bool]:
        return lambda card: self._ask(lambda it: it.takes_from_sideboard[zone](card))

    def _ask(self, question: _Question) -> Any:
        answer = question(self._layout)
        self.answers.append((question, answer))
        return answer


def _facts(layout: Layout) -> object:
    """All of a layout that can be compared without asking it anything."""
    rest = layout._replace(leadership=None, refusal=_no_refusal, takes_from_sideboard={})
    return rest, layout.leadership is None, list(layout.takes_from_sideboard)


def _no_refusal(card: Card, zone: str) -> None:
    return None


def _with_own_findings(reading: Reading) -> Reading:
    """Judging adds to a finding's words."""
    return replace(reading, findings=[*map(copy, reading.findings)])
