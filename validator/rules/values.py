from collections.abc import Iterator, Sequence

from validator.cards.card import Card
from validator.cards.names import fold
from validator.deck.edits import removal
from validator.deck.model import Entry, by_card, total, weight
from validator.deck.zones import DECK_ZONES, Zones
from validator.report.blame import about
from validator.report.model import Finding
from validator.rules.options import OptionError, Shape, option
from validator.rules.rule import SHORT_LIST, CardTest, Rule, Want, check_range, chief, place
from validator.rules.view import DeckView
from validator.selectors.selector import Selector
from validator.selectors.values import Value
from validator.wording import counted, join, sentence, span


class Values(Rule):
    """Bounds how many different colors, types or other values the cards have, or says which."""

    example = "values: {value: color, min: 2}"
    effort = 30

    value: Value = option(Shape.VALUE, "The value to look at.", required=True)
    of: Selector | None = option(Shape.CARDS, "The cards to look at; all if not given.")
    zones: Zones = option(Shape.ZONES, "Where to look.", DECK_ZONES)
    min: int | None = option(
        Shape.NUMBER, "The fewest different values. `exactly` sets min and max."
    )
    max: int | None = option(Shape.NUMBER, "The most different values.")
    allowed: list[str] | None = option(
        Shape.WORDS, "The only values allowed, in any case. Colors are words, such as `red`."
    )

    def prepare(self) -> None:
        if self.min is None and self.max is None and self.allowed is None:
            raise OptionError("value", "This rule needs min, max, exactly or allowed.")
        check_range(self.min, self.max)
        self._allowed = frozenset(map(_key, self.allowed or ()))

    def admits(self, card: Card, zone: str) -> bool:
        if self.allowed is None or not self.looks_at(zone):
            return True
        return not self._not_allowed(card) or (self.of is not None and not self.of.matches(card))

    def refusal(self, card: Card, today: str) -> str:
        return "value_not_allowed"

    def check(self, deck: DeckView) -> Iterator[Finding]:
        entries = deck.known(self.zones, self.of)
        if self.allowed is not None:
            yield from self._check_allowed(entries, deck)
        holders: dict[str, list[Entry]] = {}
        for entry in entries:
            for value in self.value.read(entry.card):
                holders.setdefault(value, []).append(entry)
        ranked = sorted(holders, key=lambda value: (-weight(holders[value]), value))
        shown = f" ({join(ranked, most=SHORT_LIST)})" if ranked else ""
        has = f"{place(self.zones)} has {counted(len(ranked), self.value.noun)}{shown}"
        if self.max is not None and len(ranked) > self.max:
            extra = ranked[self.max :]
            blamed = list(dict.fromkeys(entry for value in extra for entry in holders[value]))
            message = sentence(f"{has}, and {deck.format_name} allows {span(self.min, self.max)}")
            names = dict.fromkeys(entry.card.name for entry in blamed)
            fix = f"Remove {join(names, most=SHORT_LIST)}."
            yield about(
                blamed,
                "too_many_values",
                message,
                fix=fix,
                edits=removal(blamed),
                found=len(ranked),
                max=self.max,
                values=ranked,
                excess=total(blamed),
            )
        elif self.min is not None and len(ranked) < self.min and not deck.unknown_cards(self.zones):
            message = sentence(f"{has}, and {deck.format_name} needs {span(self.min, self.max)}")
            fix = f"Add cards of {counted(self.min - len(ranked), f'more {self.value.noun}')}."
            yield about(
                (),
                "too_few_values",
                message,
                fix=fix,
                found=len(ranked),
                min=self.min,
                values=ranked,
            )

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        if not self.looks_at(zone):
            return None
        if self.max is None:
            return lambda card: not self.admits(card, zone)
        held, most, read = self._held(deck), self.max, self.value.read
        return lambda card: len(held.union(read(card))) > most or not self.admits(card, zone)

    def objection(self, entry: Entry, deck: DeckView) -> Finding | None:
        is_refused = not self.admits(entry.card, entry.zone)
        return next(self._check_allowed([entry], deck)) if is_refused else None

    def wants(self, deck: DeckView) -> Iterator[Want]:
        held = self._held(deck)

        def brings_one(card: Card) -> bool:
            is_new = len(set(self.value.read(card)) - held) == 1
            return is_new and (self.of is None or self.of.matches(card))

        yield Want(1, chief(self.zones), brings_one, join(sorted(held)))

    def describe(self) -> str:
        cards = f"the cards in {place(self.zones)}" + (
            f" that {self.of.english(True)}" if self.of else ""
        )
        parts = []
        if self.min is not None or self.max is not None:
            plural = "s" * ((self.max or self.min) != 1)
            parts.append(f"{span(self.min, self.max)} {self.value.noun}{plural} among them")
        if self.allowed is not None:
            parts.append(f"no {self.value.noun} but {join(self.allowed, 'or')}")
        return sentence(f"{cards} have {join(parts)}")

    def _held(self, deck: DeckView) -> set[str]:
        return {value for e in deck.known(self.zones, self.of) for value in self.value.read(e.card)}

    def _not_allowed(self, card: Card) -> list[str]:
        return sorted(value for value in self.value.read(card) if _key(value) not in self._allowed)

    def _check_allowed(self, entries: Sequence[Entry], deck: DeckView) -> Iterator[Finding]:
        for group in by_card(entries):
            card = group[0].card
            if others := self._not_allowed(card):
                message = (
                    f"{card.name} has the {self.value.noun} {join(others)}, "
                    f"which {deck.format_name} does not have."
                )
                fix = f"Replace {card.name}."
                yield about(
                    group,
                    "value_not_allowed",
                    message,
                    fix=fix,
                    edits=removal(group),
                    found=total(group),
                    max=0,
                    values=others,
                )


def _key(value: str) -> str:
    return fold(value).rstrip("0123456789") or value
