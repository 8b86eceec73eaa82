"""Reports the entries that name no card, with the cards that they may have meant."""

from collections.abc import Callable, Iterator, Sequence

from validator.cards import near
from validator.cards.card import Card
from validator.deck.edits import Edit, removal
from validator.reading.draft import DraftEntry
from validator.reading.lexicon import Lexicon
from validator.report.blame import about
from validator.report.model import Finding
from validator.wording import join, quoted

_MOST_FINDINGS = 100
_STARTER_GAP = (
    " It may well be a real card: only the few built-in starter cards are loaded, "
    "which is our gap and not a fault in the deck."
)


def report_unknown(
    entries: Sequence[DraftEntry],
    unsure: Sequence[DraftEntry],
    lexicon: Lexicon,
    suitability: Callable[[Card], int],
) -> Iterator[Finding]:
    """`unsure` lines have no count, and may be headers."""
    by_name: dict[str, list[DraftEntry]] = {}
    for entry in entries:
        by_name.setdefault(entry.name or _citation(entry), []).append(entry)
    groups = list(by_name.items())
    for name, same in groups[:_MOST_FINDINGS]:
        yield _unknown(name, same, lexicon, suitability)
    if rest := [
        *(entry for _, same in groups[_MOST_FINDINGS:] for entry in same),
        *unsure[_MOST_FINDINGS:],
    ]:
        message = f"{len(rest):,} further entries name no card that is known."
        yield about(rest, "unknown_card", message, fix="Check that the file is a draft.")
    for entry in unsure[:_MOST_FINDINGS]:
        finding = _unknown(entry.name, [entry], lexicon, suitability)
        finding.fix = f"{finding.fix} If the line is a header or a note, start it with //."
        yield finding


def report_non_card(entry: DraftEntry, piece: Card) -> Finding:
    article = "an" if (piece.non_card_kind or "")[0] in "aei" else "a"
    message = f"{piece.name} is {article} {piece.non_card_kind}, not a card that a deck can hold."
    return about(
        [entry], "not_a_card", message, fix=f"Remove {piece.name}.", edits=removal([entry])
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
    elif snapshot.is_starter:
        message = message.replace("No card", "No starter card") + _STARTER_GAP
    if first.name and not cards and lexicon.budget.allows_search():
        cards = near.suggest(name, snapshot, lexicon.defined, suitability)
    finding = about(entries, "unknown_card", message, fix="Correct the entry.")
    finding.cards = [name]
    finding.suggestions = [card.name for card in cards]
    if cards:
        finding.fix = f"Did you mean {join(finding.suggestions[:3], 'or')}?"
    if snapshot.is_starter:
        finding.fix = (
            f"{finding.fix if cards else ''} `deck-validator sync` loads all cards.".strip()
        )
    if cards and near.is_slip_of(name, cards[0]) and all(e.line or e.path for e in entries):
        best = cards[0].name
        finding.edits = [
            Edit("replace", e.name, e.count, e.zone, e.line, e.path, best) for e in entries
        ]
    return finding


def _citation(entry: DraftEntry) -> str:
    given = [f"the {kind} {quoted(identifier)}" for kind, identifier in (entry.ids or {}).items()]
    if entry.number:
        given.append(f"the printing {quoted(f'{entry.set_code} {entry.number}')}")
    return join(given, "or") or "an empty name"
