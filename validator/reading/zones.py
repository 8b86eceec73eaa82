"""Settles the zones that a list leaves open: blank lines, Tokens headers, side decks."""

from collections.abc import Iterator
from itertools import accumulate

from validator.deck.layout import Layout
from validator.deck.model import total
from validator.deck.zones import COMPANION, DECK_ZONES, IGNORED, MAIN, SIDEBOARD
from validator.reading.draft import Draft, DraftEntry
from validator.reading.headers import EXTRAS, OUTSIDE
from validator.reading.lexicon import Lexicon
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import counted

_USUAL_SIDEBOARD = 15
_ANOTHER_DECKS_WORTH = 20


def settle_open_headers(entries: list[DraftEntry], lexicon: Lexicon) -> None:
    """Tokens can head a player's token makers, and Outside the Game a companion or a wishboard."""
    extras = [entry for entry in entries if entry.zone == EXTRAS]
    pieces = [e for e in extras if not e.card or e.card.non_card_kind or e.card.is_nontraditional]
    # A card that shares its name with a token is taken for the token only among other tokens.
    is_own_group = not pieces or any(_is_only_a_deck_card(entry, lexicon) for entry in extras)
    for entry in extras:
        if entry.card is None:
            in_deck = is_own_group or lexicon.is_nearly_a_card(entry.name)
        else:
            in_deck = (
                is_own_group and not entry.card.non_card_kind and not entry.card.is_nontraditional
            )
        entry.zone = lexicon.layout.default_zone if in_deck else IGNORED
    for entry in [entry for entry in entries if entry.zone == OUTSIDE]:
        entry.zone = COMPANION if entry.card and entry.card.deck_text.companion else SIDEBOARD


def _is_only_a_deck_card(entry: DraftEntry, lexicon: Lexicon) -> bool:
    card = entry.card
    if card is None or card.non_card_kind or card.is_nontraditional:
        return False
    return not lexicon.snapshot.is_token_name(card.name)


def split_at_blank_line(draft: Draft, layout: Layout) -> Iterator[Finding]:
    """A blank line starts the sideboard or only groups cards, and the sizes tell which."""
    entries = draft.entries
    if any(entry.zone == SIDEBOARD for entry in entries):
        return
    end = len(entries)
    while end and entries[end - 1].zone != MAIN:
        end -= 1
    starts = [
        at for at in draft.breaks if at < end and entries[at - 1].zone == MAIN == entries[at].zone
    ]
    if not starts:
        return
    before = [0, *accumulate(e.count if e.zone in DECK_ZONES else 0 for e in entries)]
    # Several blocks after a full deck are all sideboard, unless they make a much larger deck.
    least = layout.least_cards
    after_full = (at for at in starts if least <= before[at] > before[-1] - _ANOTHER_DECKS_WORTH)
    start = next(after_full, starts[-1])
    head, tail = entries[:start], entries[start:end]
    is_two_blocks = len(draft.breaks) == 1 and not draft.has_headers
    is_headed = (
        any(e.labels != tail[0].labels or e.zone != MAIN for e in tail) and draft.has_headers
    )
    if is_headed or _holds_all_the_lands(head, tail, layout, before[start]):
        is_sideboard = False
    else:
        is_sideboard = _sizes_suit_a_sideboard(before[start], total(tail), layout, is_two_blocks)
    cards = counted(total(tail), "card")
    message = f"Blank lines were read as grouping only: the last block of {cards} is in the deck."
    fix = "If it is the sideboard, put a Sideboard header above it."
    if is_sideboard:
        for entry in tail:
            entry.zone = SIDEBOARD
        message = (
            f"The last block of {cards} follows a blank line, so it was read as the sideboard."
        )
        fix = "If it is part of the deck, remove the blank line."
    yield Finding("zone_inferred", message, "info", lines=[tail[0].line or 1], fix=fix)


def _sizes_suit_a_sideboard(deck: int, tail: int, layout: Layout, is_two_blocks: bool) -> bool:
    least, room = layout.least_cards, layout.most_sideboard
    if room == 0:
        return layout.most_cards is not None and least <= deck <= layout.most_cards < deck + tail
    if deck >= least or (is_two_blocks and tail <= (room or _USUAL_SIDEBOARD)):
        return True
    return least - deck < abs(deck + tail - least)


def _holds_all_the_lands(
    head: list[DraftEntry], tail: list[DraftEntry], layout: Layout, deck: int
) -> bool:
    def is_land(entry: DraftEntry) -> bool:
        return bool(entry.card and "Land" in entry.card.types)

    is_too_many = total(tail) > (layout.most_sideboard or 0) or deck < layout.least_cards
    return is_too_many and all(map(is_land, tail)) and not any(map(is_land, head))


def take_side_decks(entries: list[DraftEntry], layout: Layout) -> Iterator[Finding]:
    """Tournament lists keep sticker sheets and Attractions in the sideboard."""
    sideboard = [entry for entry in entries if entry.zone == SIDEBOARD]
    for zone, takes in layout.takes_from_sideboard.items() if sideboard else ():
        if taken := [entry for entry in sideboard if entry.card and takes(entry.card)]:
            for entry in taken:
                entry.zone = zone
            message = f"{counted(total(taken), 'card')} of the sideboard counted as {zone}."
            yield about(taken, "zone_inferred", message, "info")
