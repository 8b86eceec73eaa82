"""Judges a deck that has been read: a pure function of the deck, the ruleset and the cards."""

from typing import NamedTuple

from validator.cards.snapshot import Snapshot
from validator.deck.model import Deck
from validator.errors import RulesetError
from validator.limits import Budget
from validator.report.codes import POOL_CODES
from validator.report.model import Breakdown, Finding
from validator.rules.view import DeckView
from validator.ruleset.compile import BoundRule, Ruleset
from validator.selectors.selector import SelectorError
from validator.wording import sentence

# Two rules that find one of these against the same card have found the same fault.
_SAME_FAULT = dict.fromkeys(POOL_CODES - {"printing_not_legal"}, "pool") | {
    "too_many_copies": "copies",
    "restricted": "copies",
}


class Context(NamedTuple):
    """What a judgment needs beside the deck and the ruleset."""

    cards: Snapshot
    budget: Budget


class Judgment(NamedTuple):
    findings: list[Finding]
    breakdowns: list[Breakdown]


def judge(deck: Deck, ruleset: Ruleset, context: Context) -> Judgment:
    view = DeckView(deck, ruleset.layout, ruleset.name, context.cards.today)
    return Judgment(*_apply_rules(view, ruleset, context.budget))


def _apply_rules(
    deck: DeckView, ruleset: Ruleset, budget: Budget
) -> tuple[list[Finding], list[Breakdown]]:
    findings: list[Finding] = []
    breakdowns = []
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
                breakdowns.append(outcome)
            else:
                pardoned.add(id(outcome.finding))
        if pardoned:
            findings = [finding for finding in findings if id(finding) not in pardoned]
    return _one_for_each_fault(findings), breakdowns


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
