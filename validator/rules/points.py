from collections.abc import Iterator, Mapping

from validator.deck.model import by_card, total
from validator.deck.zones import Zones
from validator.report.blame import about
from validator.report.model import Breakdown, BreakdownCard, BreakdownGroup
from validator.rules.options import Shape, option
from validator.rules.rule import LONG_LIST, CardTest, Outcome, Rule
from validator.rules.view import DeckView
from validator.wording import counted, join


class Points(Rule):
    """Gives cards a cost in points, and the deck a sum to spend. Each copy costs."""

    example = "points: {max: 10, cards: {Black Lotus: 7, Sol Ring: 3}}"

    max: int = option(Shape.NUMBER, "The most points that a deck may spend.", required=True)
    cards: Mapping[str, int] = option(Shape.POINTS, "Each card's cost.", required=True)
    zones: Zones | None = option(Shape.ZONES, "Where to count; everywhere if not given.")

    def check(self, deck: DeckView) -> Iterator[Outcome]:
        entries = [entry for entry in deck.known(self.zones) if self.cards.get(entry.card.name)]
        entries.sort(key=lambda entry: (-self.cards[entry.card.name], entry.card.name))
        spent = sum(self.cards[entry.card.name] * entry.count for entry in entries)
        costs = [
            BreakdownCard(
                name := group[0].card.name, total(group), counted(self.cards[name], "point")
            )
            for group in by_card(entries)
        ]
        summary = f"The deck spends {spent} of its {counted(self.max, 'point')}."
        figures = {"points": spent, "max": self.max}
        yield Breakdown("Points", summary, [BreakdownGroup("Pointed cards", costs)], figures)
        if spent > self.max:
            listed = join((f"{name} ({self.cards[name]})" for name, _, _ in costs), most=LONG_LIST)
            message = (
                f"The deck spends {spent} points, "
                f"and {deck.format_name} allows {self.max}: {listed}."
            )
            fix = f"Remove cards worth {counted(spent - self.max, 'point')}."
            yield about(entries, "too_many_points", message, fix=fix, found=spent, max=self.max)

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        return lambda card: card.name in self.cards

    def describe(self) -> str:
        listed = join(f"{name} ({cost})" for name, cost in self.cards.items() if cost)
        return f"A deck spends at most {counted(self.max, 'point')} on these cards: {listed}."
