"""Finds the commanders of a list that does not mark them, or takes the caller's word."""

import copy
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from validator.cards.card import Card
from validator.cards.names import fold
from validator.deck.edits import move
from validator.deck.layout import Layout, Leadership
from validator.deck.model import total
from validator.deck.zones import COMMANDER, COMPANION, IGNORED, MAIN, SIDEBOARD
from validator.reading.draft import Draft, DraftEntry
from validator.reading.lexicon import Lexicon
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import counted, join

MOST_IN_COMMAND_ZONE = 4
_SETTLED = (IGNORED, COMPANION)
_MOST_CANDIDATES = 40
_SORTED_SHARE = 0.85
_IN_SIDEBOARD = "alone in the sideboard"


class _Place(NamedTuple):
    where: str
    leaders: list[DraftEntry]
    companions: list[DraftEntry]


def appoint(draft: Draft, names: Sequence[str], lexicon: Lexicon) -> Iterator[Finding]:
    """Move one copy of each named card to the command zone, or add it if the list lacks it."""
    entries = draft.entries
    marked = [entry for entry in entries if entry.zone == COMMANDER]
    for each in marked:
        each.zone = MAIN
    blocks = {id(entries[at]) for at in draft.breaks}
    for name in dict.fromkeys(name.strip() for name in names):
        card = lexicon.find(name) or _listed_as(name, entries)
        wanted = fold(card.name if card else name)
        places = (*marked, *_in(entries, SIDEBOARD), *_in(entries, MAIN))
        entry = next(
            (e for e in places if e.zone != COMMANDER and fold(e.card_name) == wanted), None
        )
        if entry is None and card is None:
            # The card that was meant may be in the list already, so this one cannot be counted.
            entry = DraftEntry(0, name, COMMANDER)
            entries.append(entry)
            draft.unread += 1
        elif entry is None:
            entry = DraftEntry(1, name, COMMANDER, card=card)
            entries.append(entry)
            message = f"{entry.card_name} is not in the list, and was added as a commander."
            yield about([entry], "commander_inferred", message, "info")
        elif entry.count > 1:
            entry.count -= 1
            entry = copy.copy(entry)
            entry.count = 1
            entries.append(entry)
        entry.zone = COMMANDER
    draft.breaks = [at for at, entry in enumerate(entries) if id(entry) in blocks]
    if demoted := _in(marked, MAIN):
        message = f"{_names(demoted)} counted as part of the deck, since the commander was named."
        yield about(demoted, "zone_inferred", message, "info")


def _listed_as(short_name: str, entries: list[DraftEntry]) -> Card | None:
    """The one card of the list whose name, up to its comma, is this."""
    cards = {
        card for card in _cards(entries) if fold(card.name.partition(",")[0]) == fold(short_name)
    }
    return cards.pop() if len(cards) == 1 else None


def infer(draft: Draft, layout: Layout, leadership: Leadership) -> Iterator[Finding]:
    entries = draft.entries
    place = _likeliest_place(draft, layout, leadership)
    if place is None:
        return
    where, leaders, companions = place
    for entry in leaders:
        entry.zone = COMMANDER
    for entry in companions:
        entry.zone = COMPANION
    is_one_short = total(_in(entries, MAIN)) == layout.least_cards - 1
    if is_one_short and total(leaders) == 2 and leaders[0].card is leaders[-1].card:
        _drop_second_listing(leaders, entries)
    message = (
        f"No commander is marked. Taken as the command zone: {_names(leaders)}, found {where}."
    )
    if companions:
        message += f" {_names(companions)} was taken as the companion."
    fix = "If that is wrong, name the commander with `commanders` or --commander."
    yield about([*leaders, *companions], "commander_inferred", message, "info", fix)


def _likeliest_place(draft: Draft, layout: Layout, leadership: Leadership) -> _Place | None:
    """Look where the sites put a commander. A short deck makes its end the likelier place."""
    main = _in(draft.entries, MAIN)
    sideboard = _in(draft.entries, SIDEBOARD)
    missing = layout.least_cards - total(main)
    ends = {_IN_SIDEBOARD: sideboard}
    if draft.breaks:
        last_block = draft.entries[draft.breaks[-1] :]
        ends["in the last block"] = [e for e in last_block if e.zone not in _SETTLED]
    beside_a_long_deck = None
    for where, block in ends.items():
        split = _split_companion(block, main, layout, leadership)
        if split and (missing > 0 or block[0].zone == MAIN):
            return _Place(where, *split)
        if split and missing < 0:
            beside_a_long_deck = _Place(where, *split)
            break
    if draft.ordered and (first := _first_lines(draft, main, leadership)):
        return _Place("first in the list", first, [])
    if 0 < missing == total(sideboard) <= 2:
        return _Place(_IN_SIDEBOARD, sideboard, [])
    return beside_a_long_deck


def _drop_second_listing(leaders: list[DraftEntry], entries: list[DraftEntry]) -> None:
    """Some exports enter one commander twice. The report counts the second as ignored."""
    if len(leaders) == 1:
        leaders[0].count = 1
        entries.append(copy.copy(leaders[0]))
    (leaders[1] if len(leaders) == 2 else entries[-1]).zone = IGNORED


def ask(entries: list[DraftEntry], layout: Layout, leadership: Leadership) -> Finding | None:
    """The question to put when no place tells. None if the list certainly has no commander."""
    listed = [entry for entry in entries if entry.zone in (MAIN, SIDEBOARD)]
    main = _in(listed, MAIN)
    missing = layout.least_cards - total(main)
    candidates = _candidates(listed, main, leadership)
    fix = "Name it with `commanders` or --commander, or put it under a Commander header."
    if candidates:
        message = (
            "The list does not say which card is the commander. "
            f"It could be {_names(candidates, 'or')}."
        )
    elif 0 < missing <= 2 or not all(entry.card for entry in main):
        message = (
            f"No commander is marked, and none is among the {counted(total(main), 'card')} that "
            "were recognized."
        )
    else:
        return None
    finding = about(candidates, "commander_unknown", message, fix=fix)
    finding.suggestions = finding.cards
    if len(candidates) == 1:
        finding.edits = [move(candidates[0], COMMANDER, 1)]
    return finding


def take_lone_companion(entries: list[DraftEntry]) -> Iterator[Finding]:
    """Where there is no sideboard, a companion alone in one can only be the companion."""
    sideboard = _in(entries, SIDEBOARD)
    if total(sideboard) == 1 and _is_companion(sideboard[0]) and not _in(entries, COMPANION):
        sideboard[0].zone = COMPANION
        message = (
            f"{_names(sideboard)} stands alone in the sideboard, and was read as the companion."
        )
        yield about(sideboard, "zone_inferred", message, "info")


def _split_companion(
    block: list[DraftEntry], main: list[DraftEntry], layout: Layout, leadership: Leadership
) -> tuple[list[DraftEntry], list[DraftEntry]] | None:
    """The block as commanders and perhaps a companion, if it can be nothing else."""
    if not 0 < total(block) <= MOST_IN_COMMAND_ZONE + 1:
        return None
    distinct = list({entry.card_name: entry for entry in block}.values())
    if leadership.accepts(_cards(distinct)) and all(entry.card for entry in block):
        return block, []
    companions = filter(_is_companion, block) if layout.has_companions else ()
    splits = [([other for other in block if other is not entry], [entry]) for entry in companions]
    splits = [s for s in splits if all(e.card for e in s[0]) and leadership.accepts(_cards(s[0]))]
    if len(splits) > 1:
        splits = [split for split in splits if _covers(split[0], [*main, *block])]
    return splits[0] if len(splits) == 1 else None


def _first_lines(draft: Draft, main: list[DraftEntry], leadership: Leadership) -> list[DraftEntry]:
    """Moxfield writes the commanders first and the rest in alphabetical order."""
    for size in range(min(MOST_IN_COMMAND_ZONE, len(main) - 1), 0, -1):
        top = main[:size]
        if total(top) == len(_cards(top)) == size and leadership.accepts(_cards(top)):
            break
    else:
        return []
    if draft.breaks[:1] == [size]:
        return top
    names = [entry.name.casefold() for entry in main]
    in_order = [first <= second for first, second in pairwise(names)]
    rest_is_sorted = sum(in_order[size:]) >= _SORTED_SHARE * len(in_order[size:])
    if rest_is_sorted and not all(in_order[:size]):
        return top
    rivals = [e for e in _fitting(main, main, leadership) if e not in top]
    return top if not rivals or (not rest_is_sorted and _covers(top, main)) else []


def _candidates(
    listed: list[DraftEntry], main: list[DraftEntry], leadership: Leadership
) -> list[DraftEntry]:
    return _fitting(listed, main, leadership) or _eligible(listed, leadership)


def _eligible(entries: list[DraftEntry], leadership: Leadership) -> list[DraftEntry]:
    return [entry for entry in entries if entry.card and leadership.can_lead(entry.card)]


def _fitting(
    listed: list[DraftEntry], main: list[DraftEntry], leadership: Leadership
) -> list[DraftEntry]:
    """Those that, alone or with a partner, have all the deck's colors."""
    needed = _identity(main)
    eligible = _eligible(listed, leadership)
    fitting = [entry for entry in eligible if not needed & ~_identity([entry])]
    pairable = [entry for entry in listed if entry.card and _may_pair(entry.card)]
    for pair in combinations(pairable[:_MOST_CANDIDATES], 2):
        if not needed & ~_identity(pair) and leadership.accepts(_cards(pair)):
            fitting += pair
    chosen = set(fitting)
    return [entry for entry in listed if entry in chosen]


def _may_pair(card: Card) -> bool:
    return card.deck_text.has_partner or not card.subtypes.isdisjoint(("Background", "Doctor"))


def _covers(leaders: Sequence[DraftEntry], deck: Sequence[DraftEntry]) -> bool:
    return not _identity(deck) & ~_identity(leaders)


def _identity(entries: Sequence[DraftEntry]) -> int:
    mask = 0
    for card in _cards(entries):
        mask |= card.identity
    return mask


def _is_companion(entry: DraftEntry) -> bool:
    return bool(entry.card and entry.card.deck_text.companion)


def _cards(entries: Sequence[DraftEntry]) -> list[Card]:
    return [entry.card for entry in entries if entry.card]


def _in(entries: list[DraftEntry], zone: str) -> list[DraftEntry]:
    return [entry for entry in entries if entry.zone == zone]


def _names(entries: list[DraftEntry], word: str = "and") -> str:
    return join(dict.fromkeys(entry.card_name for entry in entries), word, most=10)
