"""Takes a list from its bytes to its report: reads it, judges it, and sums it up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from validator.cards.card import TOP_OF_CURVE, Card
from validator.cards.mana import color_letters
from validator.cards.snapshot import Snapshot
from validator.deck.model import Deck
from validator.deck.zones import COMMANDER, COMPANION, DECK_ZONES, IGNORED, STANDARD_ZONES
from validator.judge import Context, judge
from validator.limits import Budget
from validator.reading.clean import write_clean
from validator.reading.draft import Draft
from validator.reading.formats.kinds import Source
from validator.reading.lexicon import Lexicon
from validator.reading.read import Reading, read
from validator.report.model import Finding, Json, Report
from validator.ruleset.compile import Ruleset

_SEVERITY_ORDER = {"error": 0, "warning": 1, "info": 2}


class Submission(NamedTuple):
    """A deck with all that came with it. `zone_lists` holds the parameters that are decklists."""

    decklist: Source
    commanders: Sequence[str] = ()
    custom_cards: Mapping[str, Card] = {}
    zone_lists: Mapping[str, Any] = {}
    clean: bool = False


def examine(
    submission: Submission, ruleset: Ruleset, snapshot: Snapshot, card_data: Json, budget: Budget
) -> Report:
    ruleset.require_card_data(snapshot)
    defined = {**submission.custom_cards, **ruleset.cards}
    lexicon = Lexicon(snapshot, ruleset.layout, defined, budget)
    reading = read(submission.decklist, submission.commanders, submission.zone_lists, lexicon)
    size = len(reading.draft.entries)
    budget.spend(size, 0 if ruleset.is_trusted else size * ruleset.cost)
    faults, breakdowns = judge(reading.deck, ruleset, Context(snapshot, budget))
    findings = sorted([*reading.findings, *faults], key=lambda each: _SEVERITY_ORDER[each.severity])
    summary = _summarize(reading)
    summary["clean"] = (
        write_clean([*reading.draft.entries, *reading.draft.unsure], ruleset.layout)
        if submission.clean
        else None
    )
    identity = {
        "name": ruleset.name,
        "digest": ruleset.digest,
        "parameters": dict(ruleset.parameters),
    }
    context = {"deck": summary, "ruleset": identity, "card_data": card_data}
    return Report(ruleset.id, findings, breakdowns, context)


def unjudged(format: str, finding: Finding, card_data: Json) -> Report:
    """The report for a batch's entry that could not be judged, in the shape of any other."""
    summary = _summarize(Reading(Deck(), [], Draft("unknown"))) | {"clean": None}
    return Report(format, [finding], (), {"deck": summary, "ruleset": None, "card_data": card_data})


def _summarize(reading: Reading) -> Json:
    listed = reading.draft.entries
    counts = dict.fromkeys((*STANDARD_ZONES, IGNORED), 0)
    for each in listed:
        counts[each.zone] = counts.get(each.zone, 0) + each.count
    curve, colors = [0] * (TOP_OF_CURVE + 1), 0
    for entry in reading.deck.entries:
        if entry.zone in DECK_ZONES and (place := entry.card.curve_place) is not None:
            colors |= entry.card.colors
            curve[place] += entry.count
    return {
        "counts": counts,
        "commanders": [each.card_name for each in listed if each.zone == COMMANDER],
        "companions": [each.card_name for each in listed if each.zone == COMPANION],
        "dialect": reading.draft.dialect,
        "colors": color_letters(colors),
        "mana_curve": curve,
    }
