"""The combos that a deck holds, as the rules about them pick, count and show them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from validator.cards.card import Card
from validator.cards.combos import COMBO_PAGE, SOURCE, TAGS, ComboBook, Held
from validator.deck.model import Entry
from validator.deck.zones import COMMANDER
from validator.report.model import BreakdownCard, BreakdownGroup, Json, Link
from validator.rules.options import OptionError
from validator.wording import join, quoted, sentence

# How many combos of one kind a sheet lists, and how many a sentence names.
MOST_LISTED, MOST_NAMED = 25, 3

_LETTERS = {written: tag for tag, name in TAGS.items() for written in (tag.lower(), name.lower())}


class ComboFilter(NamedTuple):
    """With no `tags`, any tag will do, or none."""

    tags: frozenset[str]
    max_cards: int | None

    def matches(self, held: Held) -> bool:
        combo = held.combo
        if self.tags and combo.tag not in self.tags:
            return False
        return self.max_cards is None or (
            sum([piece.copies for piece in combo.pieces]) + len(combo.templates) <= self.max_cards
        )

    def english(self) -> str:
        size = f" of at most {self.max_cards} cards" if self.max_cards else ""
        tags = join((name for tag, name in TAGS.items() if tag in self.tags), "or")
        return f"combos{size}" + f" tagged {tags}" * bool(tags)


def combo_filter(tags: Sequence[str], max_cards: int | None) -> ComboFilter:
    for tag in tags:
        if tag.lower() not in _LETTERS:
            raise OptionError("tags", f"Unknown tag {quoted(tag)}. Known: {join(TAGS.values())}.")
    if max_cards == 0:
        raise OptionError("max_cards", "No combo has 0 cards, so the rule would do nothing.")
    return ComboFilter(frozenset(_LETTERS[tag.lower()] for tag in tags), max_cards)


class DeckCombos:
    """A combo that also needs a card of some kind is only `possible`: nothing lists those cards."""

    def __init__(self, book: ComboBook, entries: Sequence[Entry]) -> None:
        self._book, self._entries = book, entries
        self._copies = {entry.card.name: entry.count for entry in entries}
        if len(self._copies) < len(entries):
            self._copies = Counter()
            for entry in entries:
                self._copies[entry.card.name] += entry.count
        self._leaders = {entry.card.name for entry in entries if entry.zone == COMMANDER}
        found = book.find(self._copies, self._leaders)
        self.are_too_many = found is None
        self.sure = [held for held in found or () if not held.combo.templates]
        self.possible = [held for held in found or () if held.combo.templates]

    def entries(self, combos: Sequence[Held]) -> list[Entry]:
        names = {name for held in combos for name in held.names}
        return [entry for entry in self._entries if entry.card.name in names]

    def excess(self, combos: Sequence[Held], allowed: int) -> int:
        """The cuts that leave no more combos than are allowed, if no cut breaks two."""
        cuts = sorted(
            min(
                self._copies[name] - piece.copies + 1
                for piece, name in zip(held.combo.pieces, held.names, strict=True)
            )
            for held in combos
        )
        return sum(cuts[: len(cuts) - allowed])

    def joined_by(self, counts: Callable[[Held], bool]) -> Callable[[Card], bool]:
        """A test of whether a card's next copy would be a piece of a combo that counts."""

        def joins(card: Card) -> bool:
            if not self._book.knows(card.name):
                return False
            copies = {**self._copies, card.name: self._copies.get(card.name, 0) + 1}
            found = self._book.find(copies, self._leaders)
            return found is None or any(card.name in each.names and counts(each) for each in found)

        return joins


def credit(book: ComboBook) -> str:
    return f"Combos are from {SOURCE}, as of {book.day}."


def named(combos: Sequence[Held]) -> str:
    # One more than is named, since `join` does not write "and 1 more".
    names = [" + ".join(held.names) for held in combos[: MOST_NAMED + 1]]
    if len(combos) > len(names):
        names[MOST_NAMED:] = [f"{len(combos) - MOST_NAMED} more"]
    return join(names)


def as_details(combos: Sequence[Held]) -> list[Json]:
    return [
        {"cards": held.names, "tag": TAGS.get(held.combo.tag), "url": _url(held)}
        for held in combos[:MOST_LISTED]
    ]


def as_groups(combos: Sequence[Held], noun: str) -> Iterator[BreakdownGroup]:
    for held in combos[:MOST_LISTED]:
        combo = held.combo
        cards = [
            BreakdownCard(name, piece.copies, "Must be the commander" if piece.must_lead else None)
            for piece, name in zip(combo.pieces, held.names, strict=True)
        ]
        needs = combo.templates and f"Not counted, since it also needs: {_needs(held)}"
        note = " ".join(sentence(part) for part in (combo.results, needs) if part)
        name = f"Possible {noun}" if needs else noun[:1].upper() + noun[1:]
        yield BreakdownGroup(name, cards, note=note or None, link=Link(SOURCE, _url(held)))


def _needs(held: Held) -> str:
    return join(dict.fromkeys(held.combo.templates))


def _url(held: Held) -> str:
    return COMBO_PAGE + quote(held.combo.id, safe="")
