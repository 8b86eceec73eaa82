from collections.abc import Iterator

from validator.cards.names import fold
from validator.deck.model import Entry, by_card, cited_printings
from validator.deck.zones import Zones
from validator.report.blame import about
from validator.report.model import Finding
from validator.rules.ban import must_go
from validator.rules.options import Shape, option
from validator.rules.rule import Rule, place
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

    key: str = option(Shape.LEGALITY_KEY, "The key in Scryfall's `legalities`.", required=True)
    zones: Zones | None = option(Shape.ZONES, "Where to look; everywhere if not given.")
    by_printing: bool = option(Shape.FLAG, "A line that names a printing needs a legal one.", False)

    def check(self, deck: DeckView) -> Iterator[Finding]:
        key, entries = self.key, deck.known(self.zones)
        outside = [entry for entry in entries if entry.card.legalities.get(key) not in _PLAYABLE]
        for group in by_card(outside):
            if group[0].card.defined_by != "ruleset":
                yield self._explain(group, deck)
        if self.by_printing:
            yield from filter(None, (self._check_printing(entry, deck) for entry in entries))

    def describe(self) -> str:
        text = (
            f"Every card in {place(self.zones)} is legal, and not banned, "
            f"under Scryfall's {self.key} list."
        )
        return text + (" A printing that a line names must be legal itself." * self.by_printing)

    def _explain(self, group: list[Entry], deck: DeckView) -> Finding:
        card, where = group[0].card, deck.format_name
        if self.key not in fold(where):
            where += f" (by Scryfall's {self.key} list)"
        if card.legalities.get(self.key) == "banned":
            return must_go(group, "banned", f"is banned in {where}")
        if card.released_at > deck.today and card.defined_by == "scryfall":
            return must_go(
                group, "not_released", f"is not out yet: its release is on {card.released_at}"
            )
        custom = "is a custom card, and so " if card.defined_by == "request" else ""
        return must_go(group, "not_legal", f"{custom}is not in the card pool of {where}")

    def _check_printing(self, entry: Entry, deck: DeckView) -> Finding | None:
        card, cited = entry.card, cited_printings(entry)
        if not cited or card.legalities.get(self.key) not in _PLAYABLE:
            return None
        if any(each.legalities.get(self.key) in _PLAYABLE for each in cited):
            return None
        legal = {
            p.set_code.upper() for p in card.printings if p.legalities.get(self.key) in _PLAYABLE
        }
        message = (
            f"{card.name} is legal in {deck.format_name}, but not in its "
            f"{cited[0].set_code.upper()} printing."
        )
        fix = f"Play a printing from {join(sorted(legal), 'or', most=12)}."
        return about([entry], "printing_not_legal", message, fix=fix)
