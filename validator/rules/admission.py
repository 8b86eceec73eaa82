"""What a ruleset's rules together say of a card, whatever deck it is in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from validator.cards.card import Card
from validator.deck.zones import Zones

if TYPE_CHECKING:
    from validator.rules.rule import Rule


class Clause(NamedTuple):
    """A rule in its ruleset. One that is not certain to hold can lift a ban, but bars nothing."""

    rule: "Rule"
    severity: str
    is_certain: bool = True

    @property
    def binds(self) -> bool:
        """Whether a deck that breaks it is surely illegal."""
        return self.is_certain and self.severity == "error"


class Admission:
    """`clauses` are in the ruleset's order, since a rule lifts only what comes before it."""

    def __init__(self, clauses: Sequence[Clause], aside_zones: Zones) -> None:
        self.clauses = clauses
        self.positions = {each.rule: at for at, each in enumerate(clauses)}
        self._aside_zones = aside_zones
        binding = [each.rule for each in clauses if each.binds]
        # That a card is out of the format says more than that it cannot lead.
        self._binding = sorted(binding, key=lambda rule: not rule.is_pool_rule)
        self.closed_zones = frozenset(zone for rule in binding for zone in rule.closed_zones)

    def refusal(self, card: Card, zone: str, today: str) -> str | None:
        """The code of the error that any copy of the card gets there, short of a free slot."""
        lifted_before = None
        for rule in self._binding:
            if rule.admits(card, zone) or not self.reaches(rule, zone):
                continue
            if lifted_before is None:
                lifted_before = self.lifted_before(card)
            if not rule.is_pool_rule or self.positions[rule] >= lifted_before:
                return rule.refusal(card, today)
        return None

    def admits_leaders(self, cards: Sequence[Card]) -> bool:
        return all(rule.admits_leaders(cards) for rule in self._binding)

    def lifted_before(self, card: Card) -> int:
        """The pool rules before this position do not hold for the card."""
        return max((at for at, each in enumerate(self.clauses) if each.rule.lifts(card)), default=0)

    def reaches(self, rule: "Rule", zone: str) -> bool:
        """Only the rules that name a zone that is set aside look at it."""
        return rule.zones is not None or zone not in self._aside_zones
