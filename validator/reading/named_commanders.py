"""Takes the caller's word for who leads the deck."""

import copy
from collections.abc import Sequence

from validator.cards.card import Card
from validator.cards.names import fold
from validator.deck.zones import COMMANDER, MAIN, SIDEBOARD
from validator.reading.command_zones import cards_of
from validator.reading.draft import Draft, DraftEntry
from validator.reading.formats.line import split_commanders
from validator.report.blame import about
from validator.wording import join


def appoint(draft: Draft, names: Sequence[str]) -> None:
    """Move one copy of each named card to the command zone, or add it if the list lacks it."""
    draft.needs_lookup = True
    marked = draft.in_zone(COMMANDER)
    for entry in marked:
        entry.zone = MAIN

    def find(name: str) -> Card | None:
        return draft.lexicon.find(name) or _listed_as(name, draft.entries)

    wanted = {}
    for name in (each for given in names for each in split_commanders(given.strip(), find)):
        card = find(name)
        wanted[fold(card.name if card else name)] = name, card
    for key, (name, card) in wanted.items():
        places = (*marked, *draft.in_zone(SIDEBOARD), *draft.in_zone(MAIN))
        if listed := next((entry for entry in places if fold(entry.card_name) == key), None):
            make_commander(listed, draft)
        elif card:
            draft.entries.append(added := DraftEntry(1, name, COMMANDER, card=card))
            message = f"{card.name} is not in the list, and was added as a commander."
            draft.findings.append(about([added], "commander_inferred", message, "info"))
        else:
            # The card that was meant may be in the list already, so this one cannot be counted.
            draft.entries.append(DraftEntry(0, name, COMMANDER))
            draft.unread += 1
    if demoted := [e for e in marked if e.zone == MAIN and fold(e.card_name) not in wanted]:
        others = join(dict.fromkeys(entry.card_name for entry in demoted), most=10)
        message = f"{others} counted as part of the deck, since the commander was named."
        draft.findings.append(about(demoted, "zone_inferred", message, "info"))


def make_commander(entry: DraftEntry, draft: Draft) -> None:
    """Further copies stay where they are."""
    if entry.count > 1:
        entry.count -= 1
        entry = copy.copy(entry)
        entry.count = 1
        draft.entries.append(entry)
    entry.zone = COMMANDER


def _listed_as(short_name: str, entries: list[DraftEntry]) -> Card | None:
    """The one card of the list whose name, up to its comma, is this."""
    cards = {
        card.name: card
        for card in cards_of(entries)
        if fold(card.name.partition(",")[0]) == fold(short_name)
    }
    return next(iter(cards.values())) if len(cards) == 1 else None
