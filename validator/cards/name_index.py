"""Finds cards by a part of their names: its first words, any of its words, or its initials."""

import enum
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from validator.cards.card import Card
from validator.cards.names import fold, spelled
from validator.cards.snapshot import Snapshot

# A word that more cards than this have can mean no one card, so the rarer are not looked at.
_MOST_MATCHES = 300
_LONGEST_INITIALS = 8
_SMALL_WORDS = frozenset({"of", "the", "to", "in", "and", "a", "from", "for", "with", "at", "on"})
_EPITHET = re.compile(r",| the | of ")


class Fit(enum.IntEnum):
    """How the words stand in a card's name, from the closest to the loosest."""

    CHARACTER = 0  # A legend's name without its epithet.
    START = 1
    END = 2  # Not after "of": nobody calls Wrath of God "God".
    WITHIN = 3
    INITIALS = 4
    SCATTERED = 5  # All its words are there, but not together.


class Match(NamedTuple):
    card: Card
    fit: Fit


def matches(snapshot: Snapshot, text: str) -> list[Match]:
    """Every real card that the text could be a part of, or the initials of."""
    return snapshot.recall(_matches, " ".join(spelled(text).split()))


def longer_names(snapshot: Snapshot, text: str) -> list[Card]:
    """The cards that one word is a word of, or that several words are the start of."""
    return snapshot.recall(_longer_names, " ".join(spelled(text).split()))


def fit_of(words: list[str], card: Card) -> Fit | None:
    return min(
        (fit for name in card.face_names if (fit := _fit(words, name, card)) is not None),
        default=None,
    )


def _fit(words: list[str], face: str, card: Card) -> Fit | None:
    name, key, size = spelled(face).split(), "".join(words), len(words)
    if "," in face or ("Legendary" in card.types and face == card.face_names[0]):
        before = {fold(face[: mark.start()]) for mark in _EPITHET.finditer(face)}
        if not before.isdisjoint((key, f"the{key}")):
            return Fit.CHARACTER
    if name[:1] == ["the"] and "".join(name[1:]) == key:
        return Fit.CHARACTER
    if words in (name[:size], name[1 : size + 1] if name[:1] == ["the"] else None):
        return Fit.START
    if name[-size:] == words and name[-size - 1] not in _SMALL_WORDS:
        return Fit.END
    if f" {' '.join(words)} " in f" {' '.join(name)} ":
        return Fit.WITHIN
    if name[: size - 1] == words[:-1] and words[-1] in _initials(name[size - 1 :]):
        return Fit.INITIALS
    return Fit.SCATTERED if set(words) <= set(name) else None


def _initials(words: list[str]) -> set[str]:
    """With and without the small words: Force of Will is FoW, and Swords to Plowshares SP."""
    every = "".join([word[0] for word in words])
    main = "".join([word[0] for word in words if word not in _SMALL_WORDS])
    return {each for each in (every, main) if len(each) > 1}


class _Index:
    def __init__(self, snapshot: Snapshot) -> None:
        rows = snapshot.real_card_names()
        self.sets = {row: sets for row, _, sets in rows}
        self.by_word: dict[str, list[int]] = {}
        self.by_initials: dict[str, list[int]] = {}
        names = spelled("\n".join(name.replace("\n", " ") for _, name, _ in rows)).split("\n")
        for (row, _, _), name in zip(rows, names, strict=True):
            words = name.split()
            for word in words:
                self.by_word.setdefault(word, []).append(row)
            self.by_initials.setdefault("".join([word[0] for word in words]), []).append(row)

    def rows(self, words: list[str]) -> list[int]:
        *first, last = words
        found = self._with_all(words)
        if len(last) <= _LONGEST_INITIALS and not found:
            found = self._with_all(first) if first else set()
        if not first:
            found.update(self.by_initials.get(last, ()))
        return sorted(found, key=lambda row: (-self.sets[row], row))[:_MOST_MATCHES]

    def _with_all(self, words: Iterable[str]) -> set[int]:
        fewest, *others = sorted((self.by_word.get(word, []) for word in words), key=len)
        return set(fewest).intersection(*others)


def _matches(snapshot: Snapshot, text: str) -> list[Match]:
    if not (words := text.split()):
        return []
    index = snapshot.build_once(_Index)
    cards = map(snapshot.card_in_row, index.rows(words))
    return [Match(card, fit) for card in cards if (fit := fit_of(words, card)) is not None]


def _longer_names(snapshot: Snapshot, text: str) -> list[Card]:
    # Most exports give only a card's front face, and should not have to wait for the index.
    if " " in text:
        cards: Iterable[Card] = snapshot.cards_starting_with(fold(text))
    else:
        cards = snapshot.cards_with_letters(text)
    return list(_with_more_words(cards, text.split()))


def _with_more_words(cards: Iterable[Card], words: list[str]) -> Iterator[Card]:
    for card in cards:
        is_its_name = "".join(words) in map(fold, card.face_names)
        if not is_its_name and fit_of(words, card) in (Fit.CHARACTER, Fit.START, Fit.END):
            yield card
