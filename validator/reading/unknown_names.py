"""Reports the entries that name no card, with the cards that they may have meant."""

from collections.abc import Callable, Iterator, Sequence

from validator.cards import near
from validator.cards.card import Card
from validator.deck.edits import Edit, removal
from validator.deck.zones import COMMANDER
from validator.reading.draft import Draft, DraftEntry
from validator.reading.lexicon import Lexicon
from validator.reading.newer_cards import is_plain_slip, report_lacked
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import join, quoted

_MOST_FINDINGS = 100


def report_unknown(entries: Sequence[DraftEntry], draft: Draft) -> Iterator[Finding]:
    lexicon, unsure, suitability = draft.lexicon, draft.unsure, _suitability(draft)
    by_name: dict[str, list[DraftEntry]] = {}
    for entry in entries:
        by_name.setdefault(entry.name or _citation(entry), []).append(entry)
    groups = list(by_name.items())
    is_built_in = lexicon.snapshot.is_starter
    lacked: list[DraftEntry] = []
    near_lacked = []
    singly = [(name, same, False) for name, same in groups[:_MOST_FINDINGS]]
    singly += [(entry.name, [entry], True) for entry in unsure[:_MOST_FINDINGS]]
    for name, same, may_be_header in singly:
        finding = _unknown(name, same, lexicon, suitability)
        if is_built_in and _may_be_newer(same[0], finding, lexicon):
            lacked += same
            near_lacked.append(finding.suggestions)
            continue
        if may_be_header:
            finding.fix = f"{finding.fix} If the line is a header or a note, start it with //."
        yield finding
    rest = [
        *(entry for _, same in groups[_MOST_FINDINGS:] for entry in same),
        *unsure[_MOST_FINDINGS:],
    ]
    if is_built_in:
        yield from report_lacked([*lacked, *rest], near_lacked, lexicon.snapshot)
    elif rest:
        message = f"{len(rest):,} further entries name no card that is known."
        yield about(rest, "unknown_card", message, fix="Check that the file is a decklist.")


def _may_be_newer(entry: DraftEntry, finding: Finding, lexicon: Lexicon) -> bool:
    """Unless it is plainly a slip, or is all or the start of some card's name."""
    if not entry.name:
        return bool(entry.ids or entry.number)
    snapshot = lexicon.snapshot
    return not (
        finding.edits or snapshot.namesakes(entry.name) or near.completions(entry.name, snapshot)
    )


def report_non_card(entry: DraftEntry, token: Card) -> Finding:
    article = "an" if (token.non_card_kind or "")[0] in "aei" else "a"
    message = f"{token.name} is {article} {token.non_card_kind}, not a card that a deck can hold."
    return about(
        [entry], "not_a_card", message, fix=f"Remove {token.name}.", edits=removal([entry])
    )


def _unknown(
    name: str, entries: list[DraftEntry], lexicon: Lexicon, suitability: Callable[[Card], int]
) -> Finding:
    entries = [*entries, *(entry.second_listing for entry in entries if entry.second_listing)]
    snapshot, first = lexicon.snapshot, entries[0]
    message = f"No card is named {quoted(name)}." if first.name else f"No card has {name}."
    cards = snapshot.namesakes(name) if first.name else []
    if len(cards) > 1:
        message = f"{quoted(name)} is a name of several cards."
    if first.name and not cards and lexicon.budget.allows_search(name):
        cards = near.suggest(name, snapshot, lexicon.defined, suitability)
    finding = about(entries, "unknown_card", message, fix="Correct the entry.")
    finding.cards = [name]
    finding.suggestions = [card.name for card in cards]
    if cards:
        finding.fix = f"Did you mean {join(finding.suggestions[:3], 'or')}?"
    is_slip = cards and near.is_slip_of(name, cards[0])
    if is_slip and snapshot.is_starter:
        is_slip = is_plain_slip(first, cards[0], snapshot)
    if is_slip and all(e.line or e.path for e in entries):
        best = cards[0].name
        finding.edits = [
            Edit("replace", e.name, e.count, e.zone, e.line, e.path, best) for e in entries
        ]
    return finding


def _suitability(draft: Draft) -> Callable[[Card], int]:
    """Points for a suggestion that is legal in the format and fits the deck's colors."""
    layout, colors = draft.layout, 0
    for entry in [e for e in draft.in_zone(COMMANDER) if e.card] or draft.entries:
        colors |= entry.card.identity if entry.card else 0

    def points(card: Card) -> int:
        is_legal = layout.refusal(card, layout.default_zone) is None
        return 6 * is_legal + 5 * (not card.identity & ~colors) + card.is_played

    return points


def _citation(entry: DraftEntry) -> str:
    given = [f"the {kind} {quoted(identifier)}" for kind, identifier in (entry.ids or {}).items()]
    if entry.number:
        given.append(f"the printing {quoted(f'{entry.set_code} {entry.number}')}")
    return join(given, "or") or "an empty name"
