"""Judges a deck that has been read: a pure function of the deck, the ruleset and the cards."""

from typing import NamedTuple

from validator.cards.snapshot import Snapshot
from validator.deck.model import Deck
from validator.errors import RulesetError
from validator.limits import Budget
from validator.report.model import Breakdown, Finding
from validator.rules.rule import doubts
from validator.rules.view import DeckView, Setting
from validator.ruleset.compile import BoundRule, Ruleset
from validator.ruleset.conditions import suits_deck
from validator.selectors.selector import SelectorError
from validator.wording import sentence


class Context(NamedTuple):
    """What a judgment needs beside the deck and the ruleset."""

    cards: Snapshot
    budget: Budget


class Judgment(NamedTuple):
    findings: list[Finding]
    breakdowns: list[Breakdown]


def judge(deck: Deck, ruleset: Ruleset, context: Context) -> Judgment:
    today, budget = context.cards.today, context.budget
    setting = Setting(ruleset.layout, ruleset.admission, ruleset.name, today, budget)
    view = DeckView(deck, setting)
    findings: list[Finding] = []
    breakdowns = []
    try:
        answers = []
        for bound in ruleset.conditional_rules:
            answers.append(suits_deck(bound.keys, view))
            if answers[-1] is None:
                findings += [signed(each, bound) for each in doubts(bound.keys.when_deck, view)]
        rules, admission = ruleset.in_force(view.zones, tuple(answers))
        if admission is not setting.admission:
            view = DeckView(deck, setting._replace(admission=admission))
        for bound in rules:
            for outcome in bound.rule.check(view):
                budget.spend_findings(1)
                if isinstance(outcome, Finding):
                    findings.append(signed(outcome, bound))
                else:
                    outcome.rule = bound.id
                    breakdowns.append(outcome)
    except SelectorError as error:
        raise RulesetError(f"{bound.source}: {error}") from None
    return Judgment(findings, breakdowns)


def signed(finding: Finding, bound: BoundRule) -> Finding:
    keys = bound.keys
    finding.rule, finding.reference, finding.source = bound.id, keys.reference, bound.source
    if finding.severity == "error":
        finding.severity = keys.severity
    if keys.reason:
        finding.message += f" {sentence(keys.reason)}"
    if keys.as_of:
        finding.message += f" The list is as of {keys.as_of}."
    return finding
