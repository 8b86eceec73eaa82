"""The steps from a decklist to a deck, in order."""

import copy
from collections.abc import Sequence

from validator.deck.layout import Layout
from validator.deck.model import total
from validator.deck.zones import COMMANDER, COMPANION, IGNORED, MAIN, SIDEBOARD
from validator.reading import commanders, zones
from validator.reading.draft import Draft, DraftEntry
from validator.reading.headers import EXTRAS, OUTSIDE
from validator.reading.lexicon import Lexicon
from validator.reading.names import identify
from validator.reading.unknown_names import report_non_card
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import counted, join


def arrange(
    draft: Draft, named_commanders: Sequence[str], layout: Layout, lexicon: Lexicon
) -> list[Finding]:
    """Give every entry its card and its final zone, and say what was inferred on the way."""
    entries = draft.entries
    findings = [*draft.findings, *identify(draft, lexicon)]
    used = {entry.zone for entry in entries}
    if EXTRAS in used or OUTSIDE in used:
        zones.settle_open_headers(entries, lexicon)
    if (
        MAIN not in used
        and len([e for e in entries if e.zone == COMMANDER]) > commanders.MOST_IN_COMMAND_ZONE
    ):
        _read_commander_as_title(entries)
    if named_commanders:
        findings += commanders.appoint(draft, named_commanders, lexicon)
    sideboard_counts = SIDEBOARD not in layout.ignored_zones
    if SIDEBOARD in used and sideboard_counts:
        findings += zones.take_side_decks(entries, layout)
    if layout.leadership and not any(entry.zone == COMMANDER for entry in entries):
        findings += commanders.infer(draft, layout, layout.leadership)
    if draft.breaks and layout.default_zone == MAIN:
        findings += zones.split_at_blank_line(draft, layout)
    if (
        layout.has_companions
        and sideboard_counts
        and layout.most_sideboard == 0
        and (SIDEBOARD in used or draft.breaks)
    ):
        findings += commanders.take_lone_companion(entries)
    findings += _set_aside(entries, layout)
    return findings


def judged_entries(entries: list[DraftEntry]) -> list[DraftEntry]:
    """Without what is ignored, and without the sideboard's second listing of the companion."""
    if {entry.zone for entry in entries}.isdisjoint((IGNORED, COMPANION)):
        return entries
    judged = [entry for entry in entries if entry.zone != IGNORED]
    companions = [entry for entry in judged if entry.zone == COMPANION]
    for companion in companions[: commanders.MOST_IN_COMMAND_ZONE]:
        listings = (e for e in judged if e.zone == SIDEBOARD and e.card_name == companion.card_name)
        if again := next(listings, None):
            companion.second_listing = again
            rest = copy.copy(again)
            rest.count -= 1
            at = judged.index(again)
            judged[at : at + 1] = [rest] if rest.count else []
    return judged


def _read_commander_as_title(entries: list[DraftEntry]) -> None:
    """A header Commander above the whole list names the format, and not a zone."""
    for entry in entries:
        if entry.zone == COMMANDER:
            entry.zone = MAIN


def _set_aside(entries: list[DraftEntry], layout: Layout) -> list[Finding]:
    """A token is ignored if its printing shows that a token was meant. Otherwise it is an error."""
    findings = []
    ignored, custom = [], []
    ignored_zones = {IGNORED, *layout.ignored_zones}
    for entry in entries:
        card = entry.card
        if entry.zone in ignored_zones:
            ignored.append(entry)
        elif card is None:
            continue
        elif card.non_card_kind and _cites_a_token(entry):
            ignored.append(entry)
        elif card.non_card_kind:
            findings.append(report_non_card(entry, card))
        elif card.defined_by == "request":
            custom.append(entry)
    for entry in ignored:
        entry.zone = IGNORED
    if ignored:
        message = (
            f"Left out, as a maybeboard, tokens or the like: {counted(total(ignored), 'card')}."
        )
        findings.append(about(ignored, "cards_ignored", message, "info"))
    if custom:
        names = join(dict.fromkeys(entry.card_name for entry in custom), most=10)
        message = f"Judged as the request defines them: {names}."
        findings.append(about(custom, "custom_card_used", message, "info"))
    return findings


def _cites_a_token(entry: DraftEntry) -> bool:
    is_token = bool(entry.card and entry.card.non_card_kind in ("token", "emblem"))
    return is_token and entry.zone != COMMANDER and entry.set_code.lower().startswith("t")
