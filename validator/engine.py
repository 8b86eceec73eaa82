"""Judges one deck: a pure function of the list, the ruleset and the cards."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from validator.cards.card import TOP_OF_CURVE, Card
from validator.cards.mana import color_letters
from validator.cards.snapshot import Snapshot
from validator.deck import commanders
from validator.deck.assemble import arrange, judged_entries
from validator.deck.model import DECK_ZONES, Deck, Layout
from validator.deck.unidentified import report_unknown
from validator.decklist.clean import write_clean
from validator.decklist.lexicon import Lexicon
from validator.decklist.model import (
    COMMANDER,
    COMPANION,
    IGNORED,
    SIDEBOARD,
    STANDARD_ZONES,
    Decklist,
    Entry,
    total,
)
from validator.decklist.read import Source, read_decklist
from validator.errors import DecklistError, ParameterError, RulesetError
from validator.limits import Budget
from validator.report.codes import POOL_CODES
from validator.report.model import Breakdown, Finding, Json, Report
from validator.ruleset.compile import BoundRule, Ruleset
from validator.selectors.selector import SelectorError
from validator.wording import sentence

_SEVERITY_ORDER = {"error": 0, "warning": 1, "info": 2}
# Two rules that find one of these against the same card have found the same fault.
_SAME_FAULT = dict.fromkeys(POOL_CODES - {"printing_not_legal"}, "pool") | {
    "too_many_copies": "copies",
    "restricted": "copies",
}


class Submission(NamedTuple):
    """A deck with all that came with it. `zone_lists` holds the parameters that are decklists."""

    decklist: Source
    commanders: Sequence[str] = ()
    custom_cards: Mapping[str, Card] = {}
    zone_lists: Mapping[str, Any] = {}
    clean: bool = False


def judge(
    submission: Submission, ruleset: Ruleset, snapshot: Snapshot, card_data: Json, budget: Budget
) -> Report:
    ruleset.require_card_data(snapshot)
    defined = {**submission.custom_cards, **ruleset.cards}
    lexicon = Lexicon(snapshot, ruleset.words, defined, budget)
    decklist = read_decklist(submission.decklist, lexicon)
    for zone, source in submission.zone_lists.items():
        _fill_zone(decklist, zone, source, lexicon)
    size = len(decklist.entries)
    budget.spend(size, 0 if ruleset.is_trusted else size * ruleset.cost)

    findings = arrange(decklist, submission.commanders, ruleset.layout, lexicon)
    entries = judged_entries(decklist.entries)
    deck = Deck(entries, ruleset.layout, ruleset.name, snapshot.today, decklist.unread)
    unknown = [entry for entry in deck.strangers if entry.card is None]
    if unknown or decklist.doubtful:
        budget.spend_findings(len(unknown) + len(decklist.doubtful))
        findings += report_unknown(unknown, decklist.doubtful, lexicon, _merit(deck, ruleset))
    if (leadership := ruleset.layout.leadership) and not deck.entries((COMMANDER,)):
        question = commanders.ask(entries, ruleset.layout, leadership)
        deck.commander_unknown = question is not None
        findings += filter(None, [question])

    faults, sheets = _apply_rules(deck, ruleset, budget)
    findings = sorted([*findings, *faults], key=lambda finding: _SEVERITY_ORDER[finding.severity])
    summary = _summarize(decklist, deck)
    summary["clean"] = (
        write_clean([*decklist.entries, *decklist.doubtful], ruleset.words)
        if submission.clean
        else None
    )
    identity = {
        "name": ruleset.name,
        "digest": ruleset.digest,
        "parameters": dict(ruleset.parameters),
    }
    context = {"deck": summary, "ruleset": identity, "card_data": card_data}
    return Report(ruleset.id, findings, sheets, context)


def unjudged(format: str, finding: Finding, card_data: Json) -> Report:
    """The report for a batch's entry that could not be judged, in the shape of any other."""
    summary = _summarize(Decklist("unknown"), Deck([], Layout(), format, "", 0)) | {"clean": None}
    return Report(format, [finding], (), {"deck": summary, "ruleset": None, "card_data": card_data})


def _fill_zone(decklist: Decklist, zone: str, source: Any, lexicon: Lexicon) -> None:
    if isinstance(source, list):
        is_lines = all(isinstance(item, str) for item in source)
        source = "\n".join(source) if is_lines else {zone: source}
    try:
        extra = read_decklist(source, lexicon)
    except DecklistError as error:
        raise ParameterError(f"The parameter {zone}: {error}") from None
    # Its lines and paths would be taken for the deck's own.
    for entry in (*extra.entries, *extra.doubtful):
        entry.zone, entry.line, entry.path = zone, None, None
    for finding in extra.findings:
        finding.message, finding.lines = f"In the {zone}: {finding.message}", ()
    decklist.entries += extra.entries
    decklist.doubtful += extra.doubtful
    decklist.findings += extra.findings
    decklist.unread += extra.unread
    decklist.needs_lookup |= extra.needs_lookup


def _apply_rules(
    deck: Deck, ruleset: Ruleset, budget: Budget
) -> tuple[list[Finding], list[Breakdown]]:
    findings: list[Finding] = []
    sheets = []
    for bound in ruleset.rules_for(deck.zones):
        try:
            outcomes = list(bound.rule.judge(deck, findings))
        except SelectorError as error:
            raise RulesetError(f"{bound.source}: {error}") from None
        if outcomes:
            budget.spend_findings(len(outcomes))
        pardoned = set()
        for outcome in outcomes:
            if isinstance(outcome, Finding):
                findings.append(_signed(outcome, bound))
            elif isinstance(outcome, Breakdown):
                outcome.rule = bound.id
                sheets.append(outcome)
            else:
                pardoned.add(id(outcome.finding))
        if pardoned:
            findings = [finding for finding in findings if id(finding) not in pardoned]
    return _one_for_each_fault(findings), sheets


def _signed(finding: Finding, bound: BoundRule) -> Finding:
    keys = bound.keys
    finding.rule, finding.reference, finding.source = bound.id, keys.reference, bound.source
    if finding.severity == "error":
        finding.severity = keys.severity
    if keys.reason:
        finding.message += f" {sentence(keys.reason)}"
    if keys.as_of:
        finding.message += f" The list is as of {keys.as_of}."
    return finding


def _one_for_each_fault(findings: list[Finding]) -> list[Finding]:
    """Of the findings for one fault, keep the one that asks for the most."""
    if len(findings) < 2:
        return findings
    kept: dict[object, Finding] = {}
    for finding in findings:
        fault = _SAME_FAULT.get(finding.code)
        key = (fault, finding.cards[0], finding.severity) if fault else id(finding)
        if key not in kept or _removed(finding) > _removed(kept[key]):
            kept[key] = finding
    return list(kept.values())


def _removed(finding: Finding) -> int:
    return sum(edit.count for edit in finding.edits)


def _merit(deck: Deck, ruleset: Ruleset) -> Callable[[Card], int]:
    """Points for a suggestion that is legal in the format and fits the deck's colors."""
    colors = 0
    for entry in deck.known((COMMANDER,)) or deck.known(None):
        colors |= entry.card.identity

    def merit(card: Card) -> int:
        statuses = [card.legalities.get(key) for key in ruleset.legality_keys]
        is_legal = all(status in ("legal", "restricted") for status in statuses)
        return 6 * is_legal + 5 * (not card.identity & ~colors) + card.is_played

    return merit


def _summarize(decklist: Decklist, deck: Deck) -> Json:
    counts = dict.fromkeys((*STANDARD_ZONES, IGNORED), 0)
    counts |= deck.sizes
    if len(deck.entries(None)) != len(decklist.entries) or counts[COMPANION]:
        # These two count as they are listed, which is not always as they are judged.
        for zone in SIDEBOARD, IGNORED:
            counts[zone] = total(entry for entry in decklist.entries if entry.zone == zone)
    curve, colors = [0] * (TOP_OF_CURVE + 1), 0
    for known in deck.known(DECK_ZONES):
        if (card := known.card).curve_place is not None:
            colors |= card.colors
            curve[card.curve_place] += known.count
    return {
        "counts": counts,
        "commanders": _names(deck.entries((COMMANDER,))),
        "companions": _names(deck.entries((COMPANION,))),
        "dialect": decklist.dialect,
        "colors": color_letters(colors),
        "mana_curve": curve,
    }


def _names(entries: Sequence[Entry]) -> list[str]:
    return [entry.card_name for entry in entries]
