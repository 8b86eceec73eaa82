from collections.abc import Iterator, Sequence

from validator.cards.card import Card
from validator.cards.names import fold
from validator.deck.model import Entry, cited_printings
from validator.deck.zones import Zones
from validator.report.blame import about
from validator.report.model import Finding
from validator.rules.ban import must_go
from validator.rules.options import Shape, option
from validator.rules.rule import LONG_LIST, CardTest, Rule, place
from validator.rules.view import DeckView
from validator.wording import join

_PLAYABLE = ("legal", "restricted")


class Legality(Rule):
    """Takes the card pool and the bans from one of Scryfall's legality keys.

    A card that is `restricted` passes: what that means differs by format, so a `restrict` or
    `ban` rule on `restricted:KEY` says it. The ruleset's own cards pass too.
    """

    example = "legality: modern"
    shorthand = "key"
    is_pool_rule = True

    key: str = option(Shape.LEGALITY_KEY, "The key in Scryfall's `legalities`.", required=True)
    zones: Zones | None = option(Shape.ZONES, "Where to look; everywhere if not given.")
    by_printing: bool = option(Shape.FLAG, "A line that names a printing needs a legal one.", False)

    def admits(self, card: Card, zone: str) -> bool:
        is_playable = card.legalities.get(self.key) in _PLAYABLE or card.defined_by == "ruleset"
        return is_playable or not self.looks_at(zone)

    def refusal(self, card: Card, today: str) -> str:
        if card.legalities.get(self.key) == "banned":
            return "banned"
        is_to_come = card.released_at > today and card.defined_by == "scryfall"
        return "not_released" if is_to_come else "not_legal"

    def admits_line(self, entry: Entry) -> bool:
        cited = cited_printings(entry) if self.by_printing else ()
        if not cited or entry.card.legalities.get(self.key) not in _PLAYABLE:
            return True
        return any(each.legalities.get(self.key) in _PLAYABLE for each in cited)

    def suspects(self, deck: DeckView) -> Sequence[Entry]:
        return deck.known(self.zones) if self.by_printing else self._outside(deck)

    def check(self, deck: DeckView) -> Iterator[Finding]:
        for group in deck.charged_to(self, self._outside(deck)):
            yield self._explain(group, deck)
        for entry in deck.known(self.zones) if self.by_printing else ():
            if not self.admits_line(entry) and deck.charges.holds(self, entry.card):
                yield self._wrong_printing(entry, deck)

    def may_object(self, deck: DeckView, zone: str) -> CardTest | None:
        return (lambda card: not self.admits(card, zone)) if self.looks_at(zone) else None

    def objection(self, entry: Entry, deck: DeckView) -> Finding | None:
        return self._explain([entry], deck)

    def describe(self) -> str:
        text = f"Every card in {place(self.zones)} is legal by Scryfall's {self.key} list."
        return text + (" A printing that a line names must be legal itself." * self.by_printing)

    def _outside(self, deck: DeckView) -> list[Entry]:
        key = self.key
        return [
            entry
            for entry in deck.known(self.zones)
            if entry.card.legalities.get(key) not in _PLAYABLE
            and not self.admits(entry.card, entry.zone)
        ]

    def _explain(self, group: list[Entry], deck: DeckView) -> Finding:
        card, where = group[0].card, deck.format_name
        if self.key not in fold(where):
            where += f" (by Scryfall's {self.key} list)"
        code = self.refusal(card, deck.today)
        if code == "banned":
            return must_go(group, code, f"is banned in {where}")
        if code == "not_released":
            return must_go(group, code, f"is not out yet: its release is on {card.released_at}")
        custom = "is a custom card, and so " if card.defined_by == "request" else ""
        return must_go(group, code, f"{custom}is not in the card pool of {where}")

    def _wrong_printing(self, entry: Entry, deck: DeckView) -> Finding:
        card, cited = entry.card, cited_printings(entry)
        legal = {
            p.set_code.upper() for p in card.printings if p.legalities.get(self.key) in _PLAYABLE
        }
        message = (
            f"{card.name} is legal in {deck.format_name}, but not in its "
            f"{cited[0].set_code.upper()} printing."
        )
        fix = f"Play a printing from {join(sorted(legal), 'or', most=LONG_LIST)}."
        return about(
            [entry],
            "printing_not_legal",
            message,
            fix=fix,
            set=cited[0].set_code.upper(),
            excess=entry.count,
        )
