import math
from collections import Counter
from collections.abc import Iterator, Sequence

from validator.cards.card import Card
from validator.deck.edits import removal
from validator.deck.model import Entry, by_card, total
from validator.deck.zones import Zones
from validator.report.blame import about
from validator.report.model import Finding
from validator.rules.charges import keepers_first
from validator.rules.options import Shape, option
from validator.rules.rule import CardTest, Rule, place
from validator.rules.view import DeckView
from validator.selectors.selector import Selector
from validator.wording import copies, sentence


class Copies(Rule):
    """Limits the copies of each card. All printings and names of a card count together."""

    example = 'copies: {max: 4, except: "t:basic"}'
    shorthand = "max"

    max: int = option(Shape.NUMBER, "The most copies of one card.", required=True)
    of: Selector | None = option(Shape.CARDS, "The cards that are limited; all if not given.")
    except_: Selector | None = option(
        Shape.CARDS, "The cards that are not; basic lands if not given."
    )
    zones: Zones | None = option(Shape.ZONES, "Where to count; everywhere if not given.")
    card_text: bool = option(Shape.FLAG, 'Text such as "any number" replaces the limit.', True)

    @property
    def idle_without(self) -> Zones | None:
        return self.zones

    def admits(self, card: Card, zone: str) -> bool:
        return self.max > 0 or self.most_copies(card, zone) > 0

    def refusal(self, card: Card, today: str) -> str:
        return "too_many_copies"

    def most_copies(self, card: Card, zone: str) -> float:
        is_limited = self.looks_at(zone) and (self.of is None or self.of.matches(card))
        return self._limit(card) if is_limited else math.inf

    def check(self, deck: DeckView) -> Iterator[Finding]:
        # Most cards are a single copy on a single line, and need no closer look.
        entries = deck.known(self.zones, self.of)
        if len({entry.card.name for entry in entries}) < len(entries):
            lines = Counter(entry.card.name for entry in entries)
            entries = [e for e in entries if e.count > 1 or not self.max or lines[e.card.name] > 1]
        elif self.max:
            entries = [entry for entry in entries if entry.count > 1]
        for group in by_card(entries):
            card = group[0].card
            if total(group) > (limit := self._limit(card)) and deck.charges.share(self, group):
                yield self._too_many(group, limit, deck)

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        if not self.looks_at(zone):
            return None
        held = {group[0].card.name: total(group) for group in by_card(deck.known(self.zones))}
        return lambda card: held.get(card.name, 0) >= self.most_copies(card, zone)

    def objection(self, entry: Entry, deck: DeckView) -> Finding | None:
        held = [each for each in deck.by_name.get(entry.card.name, ()) if self.looks_at(each.zone)]
        return self._too_many([*held, entry], self._limit(entry.card), deck)

    def describe(self) -> str:
        cards = f"any card that {self.of.english()}" if self.of else "any card"
        exempt = f"cards that {self.except_.english(True)}" if self.except_ else "basic lands"
        text = f"{place(self.zones)} has at most {copies(self.max)} of {cards}, except {exempt}"
        return sentence(text) + (" A card's own text can set another limit." * self.card_text)

    def _too_many(self, group: list[Entry], limit: float, deck: DeckView) -> Finding:
        allower = deck.format_name if limit == self.max else "its own text"
        return too_many(group, int(limit), "too_many_copies", f"{allower} allows {limit}")

    def _limit(self, card: Card) -> float:
        if self.except_.matches(card) if self.except_ else "Basic" in card.types:
            return math.inf
        own = card.deck_text.copy_limit if self.card_text else None
        return self.max if own is None else own


def too_many(entries: Sequence[Entry], limit: int, code: str, why: str) -> Finding:
    name, found = entries[0].card.name, total(entries)
    return about(
        entries,
        code,
        f"The list has {copies(found)} of {name}, and {why}.",
        fix=f"Remove {copies(found - limit)} of {name}.",
        edits=removal(keepers_first(entries), found - limit),
        found=found,
        max=limit,
    )
