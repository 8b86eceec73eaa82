"""The steps from a decklist to a deck, in order."""

import copy
from collections.abc import Sequence

from validator.deck import commanders, zones
from validator.deck.identify import identify
from validator.deck.model import Layout
from validator.deck.unidentified import report_non_card
from validator.decklist.lexicon import Lexicon
from validator.decklist.model import (
    COMMANDER,
    COMPANION,
    EXTRAS,
    IGNORED,
    MAIN,
    OUTSIDE,
    SIDEBOARD,
    Decklist,
    Entry,
    about,
    total,
)
from validator.report.model import Finding
from validator.wording import counted, join


def arrange(
    decklist: Decklist, named_commanders: Sequence[str], layout: Layout, lexicon: Lexicon
) -> list[Finding]:
    """Give every entry its card and its final zone, and say what was inferred on the way."""
    entries = decklist.entries
    findings = [*decklist.findings, *identify(decklist, lexicon)]
    used = {entry.zone for entry in entries}
    if EXTRAS in used or OUTSIDE in used:
        zones.settle_open_headers(entries, lexicon)
    if (
        MAIN not in used
        and len([e for e in entries if e.zone == COMMANDER]) > commanders.MOST_IN_COMMAND_ZONE
    ):
        _read_commander_as_title(entries)
    if named_commanders:
        findings += commanders.appoint(decklist, named_commanders, lexicon)
    sideboard_counts = SIDEBOARD not in layout.ignored_zones
    if SIDEBOARD in used and sideboard_counts:
        findings += zones.take_side_decks(entries, layout)
    if layout.leadership and not any(entry.zone == COMMANDER for entry in entries):
        findings += commanders.infer(decklist, layout, layout.leadership)
    if decklist.breaks and layout.default_zone == MAIN:
        findings += zones.split_at_blank_line(decklist, layout)
    if (
        layout.has_companions
        and sideboard_counts
        and layout.most_sideboard == 0
        and (SIDEBOARD in used or decklist.breaks)
    ):
        findings += commanders.take_lone_companion(entries)
    findings += _set_aside(entries, layout)
    return findings


def judged_entries(entries: list[Entry]) -> list[Entry]:
    """Without what is ignored, and without the sideboard's second listing of the companion."""
    if {entry.zone for entry in entries}.isdisjoint((IGNORED, COMPANION)):
        return entries
    judged = [entry for entry in entries if entry.zone != IGNORED]
    companions = [entry for entry in judged if entry.zone == COMPANION]
    for companion in companions[: commanders.MOST_IN_COMMAND_ZONE]:
        twins = (e for e in judged if e.zone == SIDEBOARD and e.card_name == companion.card_name)
        if twin := next(twins, None):
            companion.twin = twin
            rest = copy.copy(twin)
            rest.count -= 1
            at = judged.index(twin)
            judged[at : at + 1] = [rest] if rest.count else []
    return judged


def _read_commander_as_title(entries: list[Entry]) -> None:
    """A header Commander above the whole list names the format, and not a zone."""
    for entry in entries:
        if entry.zone == COMMANDER:
            entry.zone = MAIN


def _set_aside(entries: list[Entry], layout: Layout) -> list[Finding]:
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


def _cites_a_token(entry: Entry) -> bool:
    is_token = bool(entry.card and entry.card.non_card_kind in ("token", "emblem"))
    return is_token and entry.zone != COMMANDER and entry.set_code.lower().startswith("t")
