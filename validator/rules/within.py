from collections.abc import Iterator, Sequence

from validator.cards.card import Card
from validator.deck.model import by_card, total
from validator.deck.zones import Zones
from validator.report.model import Finding
from validator.rules.copies import too_many
from validator.rules.options import Shape, option
from validator.rules.rule import CardTest, Rule, place
from validator.rules.view import DeckView
from validator.selectors.selector import Selector


class Within(Rule):
    """Allows only as many copies of a card as another zone holds, such as a sealed pool.

    It checks nothing while that zone is empty.
    """

    example = 'within: {pool: [pool], except: "t:basic"}'

    pool: Zones = option(Shape.ZONES, "The zones that hold the cards on offer.", required=True)
    except_: Selector | None = option(Shape.CARDS, "The cards that anyone may add.")

    def check(self, deck: DeckView) -> Iterator[Finding]:
        if not deck.size(self.pool):
            return
        offered = self._offered(deck)
        unknown = deck.unknown_cards(self.pool)
        for group in by_card(deck.known(None)):
            card = group[0].card
            has = offered.get(card.name, 0)
            if total(group) > has + unknown and not (self.except_ and self.except_.matches(card)):
                yield too_many(group, has, "not_in_pool", f"the pool has {has or 'none'}")

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        if not deck.size(self.pool):
            return None
        offered = self._offered(deck)
        return lambda card: total(deck.by_name.get(card.name, ())) >= offered.get(card.name, 0)

    def offers(self, deck: DeckView) -> Sequence[Card] | None:
        return [group[0].card for group in by_card(deck.known(self.pool))] or None

    def describe(self) -> str:
        free = f", except cards that {self.except_.english(True)}" if self.except_ else ""
        return f"If {place(self.pool)} is given, every card of the list comes from it{free}."

    def _offered(self, deck: DeckView) -> dict[str, int]:
        return {group[0].card.name: total(group) for group in by_card(deck.known(self.pool))}
