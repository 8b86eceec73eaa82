"""Judges the decks that are tried, and puts their faults in numbers that can be compared."""

from collections.abc import Iterable

from validator.deck.model import Deck
from validator.judge import Context, judge
from validator.limits import Budget
from validator.report.model import Finding
from validator.rules.distance import Distance, distance
from validator.rules.view import DeckView, Setting
from validator.ruleset.compile import Ruleset

Distances = dict[str, Distance]

# What a shipped ruleset costs at most, and how many lines take as long to judge as one finding.
_USUAL_COST = 1_000
_LINES_A_FINDING = 10


def trial(deck: Deck, ruleset: Ruleset, context: Context) -> list[Finding]:
    findings = judge(deck, ruleset, Context(context.cards, Budget())).findings
    context.budget.spend_trial(
        (len(deck.entries) + _LINES_A_FINDING * (1 + len(findings))) * weight_of(ruleset)
    )
    return findings


def weight_of(ruleset: Ruleset) -> int:
    return 1 if ruleset.is_trusted else 1 + ruleset.cost // _USUAL_COST


def view_of(deck: Deck, ruleset: Ruleset, context: Context) -> DeckView:
    today = ruleset.view.today
    return DeckView(deck, Setting(ruleset.layout, ruleset.admission, ruleset.name, today, Budget()))


def distances(findings: Iterable[Finding]) -> Distances:
    """For each rule, the sum over its findings."""
    sums: Distances = {}
    for finding in findings:
        before, more = sums.get(finding.rule, Distance()), distance(finding)
        sums[finding.rule] = Distance(before.excess + more.excess, before.short + more.short)
    return sums


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]
