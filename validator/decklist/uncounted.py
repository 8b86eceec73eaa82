"""Decides whether a line with no count is a card, a header or a title."""

import enum
from collections.abc import Iterable
from typing import NamedTuple

from validator.cards.card import Card
from validator.cards.names import fold
from validator.decklist.lexicon import Lexicon
from validator.decklist.line import CardLine
from validator.decklist.model import SIDEBOARD


class Reading(enum.Enum):
    CARD = enum.auto()
    HEADER = enum.auto()
    DOUBTFUL_CARD = enum.auto()
    DOUBTFUL_HEADER = enum.auto()
    UNKNOWN = enum.auto()


class Place(NamedTuple):
    """Where the line stands. `next_category` is the Archidekt category of the line below."""

    is_first: bool
    opens_block: bool
    heads_cards: bool
    next_category: str


class Habits(NamedTuple):
    """How the list as a whole is written."""

    is_counted: bool
    counts_trail: bool
    has_group_headers: bool
    is_full: bool
    counted_cards: frozenset[str]


def survey(lines: Iterable[tuple[str, CardLine, bool]], lexicon: Lexicon) -> Habits:
    """`lines` gives each line's text, its parse, and whether it heads a block of cards."""
    leading = trailing = bare = groups = deck_size = 0
    counted_cards = set()
    in_sideboard = False
    for text, line, heads_block in lines:
        card = _card_meant(line)
        if card is None and (zone := lexicon.zone_for(text)):
            in_sideboard = zone == SIDEBOARD
        elif line.count is None or (line.count_trails and not card):
            bare += card is not None
            groups += card is None and (heads_block or lexicon.is_group(text))
        else:
            trailing += line.count_trails
            leading += not line.count_trails
            counted_cards.add(card.name if card else line.name)
            if line.count.isdecimal() and not in_sideboard:
                deck_size += int(line.count)
    return Habits(
        is_counted=leading + trailing >= max(bare, 1),
        counts_trail=trailing >= leading and trailing > 0,
        has_group_headers=groups > 0,
        is_full=deck_size >= lexicon.words.least_cards,
        counted_cards=frozenset(counted_cards),
    )


def read_uncounted(
    text: str, line: CardLine, place: Place, habits: Habits, lexicon: Lexicon
) -> Reading:
    """A line that may be a card is a header only on evidence, since headers are not judged."""
    card = _card_meant(line)
    is_declared = text.endswith(":") or place.next_category.casefold() == line.name.casefold()
    if line.number or line.zone:
        return Reading.CARD
    if card is None:
        if is_declared or lexicon.is_group(text):
            return Reading.HEADER
        return _read_other_words(text, line, place, habits, lexicon)
    if is_declared:
        return Reading.DOUBTFUL_HEADER
    may_be_a_total = text.endswith(")") and not habits.counts_trail
    if not habits.is_counted or not place.opens_block or (line.count and not may_be_a_total):
        return Reading.CARD
    if place.is_first and card.name in habits.counted_cards and not line.count:
        return Reading.DOUBTFUL_HEADER
    is_one_word_too_many = habits.is_full and " " not in line.name and not line.count
    if (place.heads_cards and habits.has_group_headers) or is_one_word_too_many:
        return Reading.DOUBTFUL_HEADER
    return Reading.DOUBTFUL_CARD


def _read_other_words(
    text: str, line: CardLine, place: Place, habits: Habits, lexicon: Lexicon
) -> Reading:
    decorated = text[0] in "=[~_" or text.startswith(("**", "--"))
    is_title = place.is_first and not place.heads_cards
    if habits.is_counted and not (line.count and habits.counts_trail):
        could_head = place.opens_block or decorated or text.endswith(")")
        otherwise = Reading.UNKNOWN
    else:
        could_head, otherwise = decorated or is_title, Reading.CARD
    if could_head and (line.card or not lexicon.is_nearly_a_card(line.name)):
        return Reading.HEADER
    return Reading.CARD if line.card else otherwise


def _card_meant(line: CardLine) -> Card | None:
    """A bare word that names only a token, or the second half of a card, is likelier a header."""
    card = line.card
    if card is None or card.piece:
        return None
    front, *others = card.face_names
    if others and fold(line.name) != fold(front) and fold(line.name) in map(fold, others):
        return None
    return card
