"""What every rule kind has in common."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from validator.deck.zones import COMMANDER, COMPANION, MAIN, SIDEBOARD, Zones
from validator.report.model import Breakdown, Finding
from validator.rules.options import OptionError, Options
from validator.rules.view import DeckView
from validator.wording import join

_PLACES = {
    COMMANDER: "the command zone",
    COMPANION: "the companion's place",
    SIDEBOARD: "the sideboard",
}


class Pardon(NamedTuple):
    """Withdraws a finding of an earlier rule."""

    finding: Finding


Outcome = Finding | Breakdown | Pardon


class Rule(Options):
    """A kind's docstring is its entry in the manual, and `example` is shown beside it.

    `shorthand` names the option that may be given in place of the whole mapping, and `effort`
    is the kind's own work for each card, beyond that of its selectors.
    """

    example: ClassVar[str]
    shorthand: ClassVar[str | None] = None
    effort = 3

    @property
    def idle_without(self) -> Zones | None:
        """Zones of which one must hold a card for the rule to have anything to say."""
        return None

    def check(self, deck: DeckView) -> Iterable[Outcome]:
        """Yield every fault. The engine adds the rule's ID, severity and reference."""
        return ()

    def judge(self, deck: DeckView, earlier: Sequence[Finding]) -> Iterable[Outcome]:
        """Overridden by the kinds that can pardon what earlier rules found."""
        return self.check(deck)

    def describe(self) -> str:
        """The rule in plain English."""
        raise NotImplementedError


def place(zones: Zones | None) -> str:
    """Zones as a player would name them."""
    if zones is None:
        return "the list"
    if MAIN in zones:
        return "the deck with its sideboard" if SIDEBOARD in zones else "the deck"
    if SIDEBOARD in zones:
        return "the sideboard"
    return join((_PLACES.get(zone, f"the {zone} zone") for zone in zones), "with")


def check_range(least: int | None, most: int | None) -> None:
    if least is not None and most is not None and least > most:
        raise OptionError("", f"min is {least}, which is above max, {most}.")
