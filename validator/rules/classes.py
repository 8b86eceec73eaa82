import math
from collections import Counter
from collections.abc import Iterator

from validator.deck.labels import header_key
from validator.deck.layout import Hints
from validator.deck.model import Entry
from validator.deck.zones import DECK_ZONES, Zones
from validator.report.blame import about
from validator.report.model import Breakdown, BreakdownCard, BreakdownGroup, Finding
from validator.rules.options import OptionError, Options, Shape, option
from validator.rules.rule import Outcome, Rule
from validator.rules.view import DeckView
from validator.selectors.selector import Selector
from validator.wording import counted, join, sentence


class ClassRow(Options):
    cards: Selector = option(Shape.CARDS, "The cards that this line sorts.", required=True)
    class_: str = option(Shape.TEXT, "Their class.", required=True)
    reason: str | None = option(Shape.TEXT, "Why, as the report will say it.")
    firm: bool = option(Shape.FLAG, "A label that says otherwise gets a warning.", False)

    @property
    def why(self) -> str:
        return self.reason or f"it {self.cards.english()}"


class Classes(Rule):
    """Sorts every card into a class, and can require two classes to be equal in size.

    The player's own label comes first: a header, a category or a `#tag` with the class's name.
    Otherwise the first line that fits decides.
    """

    example = (
        "classes:\n  sort:\n"
        '    - {cards: "t:angel", class: light}\n    - {cards: "t:demon", class: dark}\n'
        "  otherwise: neutral\n  balance: [light, dark]"
    )

    sort: list[ClassRow] = option(
        Shape.RECORDS, "The lines, in order.", required=True, record=ClassRow
    )
    otherwise: str = option(Shape.TEXT, "The class of a card that no line fits.", required=True)
    balance: list[str] = option(Shape.WORDS, "Two classes that must be equal, counting copies.", ())
    tolerance: int = option(Shape.NUMBER, "By how many cards they may differ.", 0)
    labels: bool = option(Shape.FLAG, "The player's labels count.", True)
    zones: Zones = option(Shape.ZONES, "Where the cards are.", DECK_ZONES)
    title: str = option(Shape.TEXT, "The title of its table in the report's `sheets`.", "Classes")

    def prepare(self) -> None:
        if self.balance and not len(set(self.balance)) == len(self.balance) == 2:
            raise OptionError("balance", "balance takes two different classes.")
        sorted_into = dict.fromkeys((*(row.class_ for row in self.sort), self.otherwise))
        if unknown := [name for name in self.balance if name not in sorted_into]:
            message = (
                f"No line sorts a card into {unknown[0]}; the classes are {join(sorted_into)}."
            )
            raise OptionError("balance", message)
        self._names = list(dict.fromkeys((*self.balance, *sorted_into)))
        self._by_label = {header_key(name): name for name in self._names} if self.labels else {}

    def hints(self) -> Hints:
        return Hints(labels=frozenset(self._by_label))

    def check(self, deck: DeckView) -> Iterator[Outcome]:
        members: dict[str, Counter[tuple[str, str]]] = {name: Counter() for name in self._names}
        for entry in deck.known(self.zones):
            row = next((row for row in self.sort if row.cards.matches(entry.card)), None)
            name, why = (row.class_, row.why) if row else (self.otherwise, "nothing else applies")
            if label := self._label(entry):
                if row and row.firm and label != name:
                    message = (
                        f"{entry.card.name} is labeled {label}, "
                        f"but the format makes it {name}: {why}."
                    )
                    yield about([entry], "label_conflict", message, "warning", f"Label it {name}.")
                name, why = label, "the player's label"
            members[name][entry.card.name, why] += entry.count
        sizes = {name: cards.total() for name, cards in members.items()}
        summary = sentence(join(f"{size} {name}" for name, size in sizes.items()))
        figures = {}
        if self.balance:
            small, large = sorted(self.balance, key=sizes.__getitem__)
            difference = sizes[large] - sizes[small]
            excess = max(0, difference - self.tolerance)
            figures = {"difference": difference, "cards_to_move": math.ceil(excess / 2)}
            advice = self._advice(small, large, excess) if excess else "The two are in balance."
            summary += f" {advice}"
            if excess > deck.unknown_cards(self.zones):
                message = (
                    f"The deck has {sizes[large]} {large} and {sizes[small]} {small} cards, "
                    f"and {self._demand()}."
                )
                yield Finding("classes_unbalanced", message, fix=advice)
        groups = [
            BreakdownGroup(
                name, [BreakdownCard(card, n, why) for (card, why), n in sorted(cards.items())]
            )
            for name, cards in members.items()
        ]
        yield Breakdown(self.title, summary, groups, figures)

    def describe(self) -> str:
        lines = "; ".join(f"{row.class_} if {row.why}" for row in self.sort)
        text = f"Every card is {join(self._names, 'or')}. "
        text += "The player's own label decides first. " * self.labels
        text += f"The first line that fits decides: {lines}; otherwise {self.otherwise}."
        return text + (
            f" Of the {join(self.balance)} cards, {self._demand()}." if self.balance else ""
        )

    def _demand(self) -> str:
        if self.tolerance:
            return f"the numbers may differ by {self.tolerance} at most"
        return "the numbers must be equal"

    def _label(self, entry: Entry) -> str | None:
        return next(
            filter(None, (self._by_label.get(header_key(each)) for each in entry.labels)), None
        )

    def _advice(self, small: str, large: str, excess: int) -> str:
        """Moving a card across closes the gap by two, so an odd gap needs one other step."""
        across = excess // 2 if not self.tolerance else math.ceil(excess / 2)
        steps = [f"move {counted(across, 'card')} from {large} to {small}"] if across else []
        if excess % 2 and not self.tolerance:
            steps.append(f"take 1 card out of {large} or add 1 to {small}")
        return sentence(join(steps))
