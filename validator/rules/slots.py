import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from validator import limits
from validator.deck.model import Entry, by_card, total
from validator.deck.zones import DECK_ZONES, Zones
from validator.report.blame import about
from validator.report.model import Breakdown, BreakdownCard, BreakdownGroup
from validator.rules.charges import Excess
from validator.rules.matching import match
from validator.rules.options import OptionError, Options, Pattern, Shape, option, substitute
from validator.rules.rule import LONG_LIST, Outcome, Rule, place
from validator.rules.view import DeckView
from validator.selectors.selector import Selector
from validator.wording import counted, join, sentence

_MOST_FREE_PLACES = 10
_MOST_CARDS_TRIED = 2 * _MOST_FREE_PLACES
# So many steps of the matching take as long as one test of a card.
_STEPS_PER_TEST = 20


class SlotRow(Options):
    name: str = option(Shape.TEXT, "The slot's name; it may hold a repeated value.", required=True)
    cards: Pattern | None = option(Shape.PATTERN, "The cards that fit; any if not given.")
    count: int = option(Shape.NUMBER, "How many cards it takes.", 1)
    for_each: Mapping[str, list[object]] = option(
        Shape.REPEATS, "Makes one slot for each value, or each combination of values.", {}
    )
    free: bool = option(Shape.FLAG, "Earlier pools, bans and restrictions do not hold here.", False)


class _Slot(NamedTuple):
    name: str
    cards: Selector | None
    needed: int
    free: bool


class _Assignment(NamedTuple):
    """`taken` holds, for each slot, the copies that it gets of each of the `groups`."""

    groups: list[list[Entry]]
    taken: list[dict[int, int]]
    freed: list[str]


class Slots(Rule):
    """Gives each card one slot. It is solved as a matching, so the order of lines never matters."""

    example = (
        "slots:\n  slots:\n"
        '    - {name: $color instants, cards: "t:instant c:$color", count: 5, for_each: color}\n'
        "    - {name: wild card, free: true}"
    )
    shorthand = "slots"

    slots: list[SlotRow] = option(Shape.RECORDS, "The slots.", required=True, record=SlotRow)
    of: Selector | None = option(Shape.CARDS, "The cards that need a slot; all if not given.")
    zones: Zones = option(Shape.ZONES, "Where the cards are.", DECK_ZONES)
    leftovers: bool = option(Shape.FLAG, "Cards may be left over once the slots are full.", False)
    title: str = option(Shape.TEXT, "The title of its table in the report's `sheets`.", "Slots")

    def prepare(self) -> None:
        limits.SLOTS.enforce(sum(math.prod(map(len, row.for_each.values())) for row in self.slots))
        self._slots = []
        # Free slots fill last, with whatever the others could not use.
        for row in sorted(self.slots, key=lambda row: row.free or row.cards is None):
            for combination in product(*row.for_each.values()):
                values = dict(zip(row.for_each, combination, strict=True))
                cards = row.cards.selector(values) if row.cards else None
                self._slots.append(_Slot(substitute(row.name, values), cards, row.count, row.free))
        self.free_places = sum(slot.needed for slot in self._slots if slot.free)
        if self.free_places > _MOST_FREE_PLACES:
            raise OptionError("slots", f"Free slots may take {_MOST_FREE_PLACES} cards at most.")
        tests = sum(slot.cards.cost if slot.cards else 1 for slot in self._slots)
        self.effort = tests + len(self._slots) ** 2 * (1 + self.free_places) // _STEPS_PER_TEST

    def frees(self, deck: DeckView, excess: Mapping[str, Excess]) -> Sequence[str]:
        return self._assign(deck, excess).freed

    def check(self, deck: DeckView) -> Iterator[Outcome]:
        excess = deck.charges.excess_before(self) if self.free_places else {}
        groups, taken, _ = self._assign(deck, excess)
        return self._report(deck, groups, taken)

    def describe(self) -> str:
        slots = "; ".join(f"{slot.name}: {slot.needed}" for slot in self._slots)
        rest = "Other cards may be added" if self.leftovers else "No card is left over"
        kind = f" that {self.of.english(True)}" if self.of else ""
        return (
            f"The cards in {place(self.zones)}{kind} fill these slots, each card one. "
            f"{sentence(slots)} {rest}."
        )

    def _assign(self, deck: DeckView, excess: Mapping[str, Excess]) -> _Assignment:
        # A card that the ruleset defines is there to fill a slot, so it is never the one left over.
        groups = sorted(
            by_card(deck.known(self.zones, self.of)),
            key=lambda group: (group[0].card.defined_by != "ruleset", group[0].card.name),
        )
        fits = [
            [
                at
                for at, group in enumerate(groups)
                if not slot.cards or slot.cards.matches(group[0].card)
            ]
            for slot in self._slots
        ]
        taken = self._solve(groups, fits, {})
        excused: dict[int, int] = {}
        for at, barred in _savable(groups, excess):
            if sum(excused.values()) + barred <= self.free_places:
                trial = self._solve(groups, fits, excused | {at: barred})
                if trial and _placed_and_defined(trial, groups) == _placed_and_defined(
                    taken, groups
                ):
                    taken, excused[at] = trial, barred
        return _Assignment(groups, taken, [groups[at][0].card.name for at in excused])

    def _solve(
        self, groups: list[list[Entry]], fits: list[list[int]], excused: Mapping[int, int]
    ) -> list[dict[int, int]]:
        """Put the excused copies in free slots and match the rest. Empty if they do not fit."""
        needs = [slot.needed for slot in self._slots]
        free_fits = [
            kinds if slot.free else [] for slot, kinds in zip(self._slots, fits, strict=True)
        ]
        placed = match([excused.get(at, 0) for at in range(len(groups))], needs, free_fits)
        if _filled(placed) < sum(excused.values()):
            return []
        supply = [total(group) - excused.get(at, 0) for at, group in enumerate(groups)]
        needs = [needed - sum(held.values()) for needed, held in zip(needs, placed, strict=True)]
        taken = match(supply, needs, fits)
        for held, more in zip(taken, placed, strict=True):
            for at, count in more.items():
                held[at] = held.get(at, 0) + count
        return taken

    def _report(
        self, deck: DeckView, groups: list[list[Entry]], taken: list[dict[int, int]]
    ) -> Iterator[Outcome]:
        names = [group[0].card.name for group in groups]
        left = [total(group) for group in groups]
        filled, short = [], {}
        for slot, held in zip(self._slots, taken, strict=True):
            for at, count in held.items():
                left[at] -= count
            filled.append(
                BreakdownGroup(
                    slot.name, [BreakdownCard(names[at], n) for at, n in held.items()], slot.needed
                )
            )
            if lacking := slot.needed - sum(held.values()):
                short[slot.name] = lacking
        spare = [
            BreakdownCard(name, count) for name, count in zip(names, left, strict=True) if count
        ]
        if spare:
            filled.append(BreakdownGroup("Other cards" if self.leftovers else "Left over", spare))
        surplus = [] if self.leftovers else spare
        faults = []
        if short:
            faults.append(
                "short: " + join((f"{name} ({n})" for name, n in short.items()), most=LONG_LIST)
            )
        if surplus:
            faults.append(
                "left over: " + join((f"{n} {name}" for name, n, _ in surplus), most=LONG_LIST)
            )
        summary = " ".join(map(sentence, faults)) or "Every slot is filled."
        figures = {"short": sum(short.values()), "left_over": sum(left)}
        yield Breakdown(self.title, summary, filled, figures)
        if surplus or sum(short.values()) > deck.unknown_cards(self.zones):
            blamed = [entry for at in self._blamed(groups, taken, left) for entry in groups[at]]
            steps = (
                [f"remove {counted(sum(left), 'card')} that no slot can take"] if surplus else []
            )
            steps += (
                [f"add {counted(sum(short.values()), 'card')} for the short slots"] if short else []
            )
            message = f"The cards do not fill the slots of {deck.format_name}. {summary}"
            yield about(blamed, "slots_mismatch", message, fix=sentence(join(steps)))

    def _blamed(
        self, groups: list[list[Entry]], taken: list[dict[int, int]], left: list[int]
    ) -> list[int]:
        """The cards left over, and any in a slot for all cards that might as well be."""
        if self.leftovers or not any(left):
            return []
        wild = {
            at
            for slot, held in zip(self._slots, taken, strict=True)
            if not slot.cards
            for at in held
        }
        return [
            at
            for at, group in enumerate(groups)
            if left[at] or (at in wild and group[0].card.defined_by != "ruleset")
        ]


def _savable(groups: list[list[Entry]], excess: Mapping[str, Excess]) -> list[tuple[int, int]]:
    """Each card that free slots can save, and how many of its copies they would have to take."""
    savable = [
        (at, against.copies)
        for at, group in enumerate(groups)
        if (against := excess.get(group[0].card.name))
        and against.barred.issubset(group)
        and against.copies <= total(group)
    ]
    return savable[:_MOST_CARDS_TRIED]


def _placed_and_defined(taken: list[dict[int, int]], groups: list[list[Entry]]) -> tuple[int, int]:
    """How many cards have a slot, and how many of those the ruleset defines."""
    own = (
        n for held in taken for at, n in held.items() if groups[at][0].card.defined_by == "ruleset"
    )
    return _filled(taken), sum(own)


def _filled(taken: list[dict[int, int]]) -> int:
    return sum(sum(held.values()) for held in taken)
