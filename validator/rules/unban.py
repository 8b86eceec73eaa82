from collections.abc import Iterator, Sequence

from validator.report.codes import POOL_CODES
from validator.report.model import Finding
from validator.rules.options import Shape, option
from validator.rules.rule import Pardon, Rule
from validator.rules.view import DeckView
from validator.selectors.selector import Selector


class Unban(Rule):
    """Admits cards that earlier rules ban, restrict or leave out of the pool.

    A later rule can ban or restrict them again. Copy limits and color identity still hold.
    """

    example = "unban: [Mana Crypt]"
    shorthand = "cards"

    cards: Selector = option(Shape.CARDS, "The cards to admit.", required=True)

    def judge(self, deck: DeckView, earlier: Sequence[Finding]) -> Iterator[Pardon]:
        admitted = {entry.card.name for entry in deck.known(None, self.cards)}
        for finding in earlier:
            is_liftable = finding.code in POOL_CODES or finding.code == "restricted"
            if is_liftable and finding.cards[0] in admitted:
                yield Pardon(finding)

    def describe(self) -> str:
        return f"Allowed despite the bans above: any card that {self.cards.english()}."
