"""Reads a list, however it was written, into a deck that can be judged."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from validator.cards.card import Card
from validator.deck.model import Deck, Entry, UnknownEntry
from validator.deck.zones import COMMANDER
from validator.errors import DecklistError, ParameterError
from validator.reading import commanders
from validator.reading.arrange import arrange, judged_entries
from validator.reading.draft import Draft, DraftEntry
from validator.reading.formats.kinds import Source, read_file
from validator.reading.lexicon import Lexicon
from validator.reading.unknown_names import report_unknown
from validator.report.model import Finding


class Reading(NamedTuple):
    deck: Deck
    findings: list[Finding]
    draft: Draft


def read(
    source: Source, named: Sequence[str], zone_lists: Mapping[str, Any], lexicon: Lexicon
) -> Reading:
    layout = lexicon.layout
    draft = read_file(source, lexicon)
    for zone, each in zone_lists.items():
        _add_zone(draft, zone, each, lexicon)
    findings = arrange(draft, named, layout, lexicon)
    entries = judged_entries(draft.entries)
    unknown = [entry for entry in entries if entry.card is None]
    if unknown or draft.unsure:
        lexicon.budget.spend_findings(len(unknown) + len(draft.unsure))
        findings += report_unknown(unknown, draft.unsure, lexicon, _suitability(entries, lexicon))
    question = None
    if layout.leadership and not any(entry.zone == COMMANDER for entry in entries):
        question = commanders.ask(entries, layout, layout.leadership)
        findings += filter(None, [question])
    known = [
        Entry(
            e.count,
            e.name,
            e.zone,
            card,
            e.line,
            e.path,
            e.set_code,
            e.printing,
            e.labels,
            e.second_listing,
        )
        for e in entries
        if (card := e.card) and not card.non_card_kind
    ]
    others = [
        UnknownEntry(e.count, e.card_name, e.zone, e.line, e.path, e.second_listing)
        for e in entries
        if not e.card or e.card.non_card_kind
    ]
    deck = Deck(tuple(known), tuple(others), draft.unread, question is not None)
    return Reading(deck, findings, draft)


def _add_zone(draft: Draft, zone: str, source: Any, lexicon: Lexicon) -> None:
    if isinstance(source, list):
        is_lines = all(isinstance(item, str) for item in source)
        source = "\n".join(source) if is_lines else {zone: source}
    try:
        extra = read_file(source, lexicon)
    except DecklistError as error:
        raise ParameterError(f"The parameter {zone}: {error}") from None
    # Its lines and paths would be taken for the deck's own.
    for entry in (*extra.entries, *extra.unsure):
        entry.zone, entry.line, entry.path = zone, None, None
    for finding in extra.findings:
        finding.message, finding.lines = f"In the {zone}: {finding.message}", ()
    draft.entries += extra.entries
    draft.unsure += extra.unsure
    draft.findings += extra.findings
    draft.unread += extra.unread
    draft.needs_lookup |= extra.needs_lookup


def _suitability(entries: list[DraftEntry], lexicon: Lexicon) -> Callable[[Card], int]:
    """Points for a suggestion that is legal in the format and fits the deck's colors."""
    layout, colors = lexicon.layout, 0
    for entry in [e for e in entries if e.zone == COMMANDER and e.card] or entries:
        colors |= entry.card.identity if entry.card else 0

    def points(card: Card) -> int:
        is_legal = layout.refusal(card, layout.default_zone) is None
        return 6 * is_legal + 5 * (not card.identity & ~colors) + card.is_played

    return points
