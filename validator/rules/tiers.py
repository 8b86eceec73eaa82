from collections.abc import Iterator

from validator.deck.model import by_card, total
from validator.deck.zones import Zones
from validator.report.blame import about
from validator.report.model import Breakdown, BreakdownCard, BreakdownGroup
from validator.rules.options import Shape, option
from validator.rules.rule import LONG_LIST, CardTest, Outcome, Rule
from validator.rules.view import DeckView
from validator.selectors.selector import Selector
from validator.wording import counted, join


class Tiers(Rule):
    """Reports the lowest tier that a deck's count of some cards allows, and can enforce a tier."""

    example = 'tiers: {of: "r:mythic", noun: mythics, name: division, limits: [0, 4], chosen: 2}'

    of: Selector = option(Shape.CARDS, "The cards to count.", required=True)
    noun: str = option(Shape.TEXT, "What to call them, in the plural.", required=True)
    limits: list[int] = option(
        Shape.NUMBERS,
        "The most allowed in tier 1, 2 and so on. Higher tiers have no limit.",
        required=True,
    )
    name: str = option(Shape.TEXT, "What a tier is called.", "tier")
    chosen: int | None = option(Shape.NUMBER, "The tier to enforce; none if not given.")
    zones: Zones | None = option(Shape.ZONES, "Where to count; everywhere if not given.")

    def check(self, deck: DeckView) -> Iterator[Outcome]:
        entries = deck.known(self.zones, self.of)
        found = total(entries)
        fitting = (tier for tier, most in enumerate(self.limits, 1) if found <= most)
        lowest = next(fitting, len(self.limits) + 1)
        has = f"The deck has {counted(found, self.noun.removesuffix('s'), self.noun)}"
        summary = (
            f"{has}, so its lowest {self.name} is {lowest}. "
            f"That is only a floor: other things can put a deck in a higher {self.name}."
        )
        cards = [BreakdownCard(group[0].card.name, total(group)) for group in by_card(entries)]
        figures = {f"lowest_{self.name}": lowest, "count": found}
        yield Breakdown(self.noun, summary, [BreakdownGroup(self.noun, sorted(cards))], figures)
        most = dict(enumerate(self.limits, 1)).get(self.chosen or 0)
        if most is not None and found > most:
            names = join((card.name for card in cards), most=LONG_LIST)
            message = f"{has}, and {self.name} {self.chosen} allows {most or 'none'}: {names}."
            fix = f"Remove {found - most} of them, or play in {self.name} {lowest}."
            yield about(entries, "above_tier", message, fix=fix, found=found, max=most)

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        return self.of.matches if self.chosen else None

    def describe(self) -> str:
        limits = join(
            f"{most or 'none'} in {self.name} {tier}" for tier, most in enumerate(self.limits, 1)
        )
        use = (
            f"The deck must suit {self.name} {self.chosen}"
            if self.chosen
            else "This is reported, not enforced"
        )
        return f"{self.noun} allowed: {limits}, and any number above. {use}."
