"""The numbers of a card that a rule can add up."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from validator.cards.card import Card
from validator.cards.printing import CURRENCIES
from validator.selectors.scope import Scope

MANA_VALUE = "mana_value"
MEASURES = (MANA_VALUE, *CURRENCIES)

_MONEY = {"usd": "${:,.2f}", "eur": "€{:,.2f}", "tix": "{:,.2f} tix"}


class Measure(NamedTuple):
    """`read` gives None for a card that has no price."""

    name: str
    noun: str
    read: Callable[[Card], Decimal | None]

    @property
    def is_money(self) -> bool:
        return self.name in _MONEY

    def shown(self, amount: Decimal) -> str:
        return _MONEY[self.name].format(amount) if self.is_money else f"{amount.normalize():,f}"


def measure_named(name: str, scope: Scope) -> Measure:
    if name == MANA_VALUE:
        return Measure(name, "mana value", lambda card: Decimal(str(card.mana_value)))
    currency = scope.currency(name)
    return Measure(currency, "price", lambda card: card.price(currency))
