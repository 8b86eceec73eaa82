"""Loads all of a snapshot's cards in one pass, in as little memory as they can take."""

import threading
from collections import Counter
from typing import Any

from validator.budget import apart
from validator.cards.card import Card
from validator.cards.index import CardIndex
from validator.cards.snapshot import Snapshot

_UNIQUE = ("name", "oracle_text")
_loading = threading.Lock()


def index_of(snapshot: Snapshot) -> CardIndex:
    """The cards that a list can name: no token, and of several with one name only that one."""
    with _loading:
        if snapshot.index is None:
            with apart():
                snapshot.index = CardIndex.of(_cards(snapshot))
        return snapshot.index


def _cards(snapshot: Snapshot) -> list[Card]:
    sharer, by_row = _Sharer(), {}
    # What was loaded card by card makes room, and from now on lookups use these cards too.
    snapshot.use_cards({})
    for row, facts, legalities, printings in snapshot.card_rows():
        if "piece" not in facts:
            derived = sharer.value(facts.pop("derived", None))
            by_row[row] = Card(sharer.facts(facts), legalities, derived=derived)
            by_row[row].printings = printings
    snapshot.use_cards(by_row)
    cards = by_row.values()
    namesakes = {name for name, count in Counter(c.name for c in cards).items() if count > 1}
    meant = filter(None, map(snapshot.find, sorted(namesakes)))
    return [*(card for card in cards if card.name not in namesakes), *meant]


class _Sharer:
    """Keeps one copy of each value among many cards' facts, which halves their memory."""

    def __init__(self) -> None:
        self._seen: dict[object, Any] = {}
        self._holders: dict[tuple[str, ...], type] = {}

    def facts(self, facts: dict[str, Any]) -> dict[str, Any]:
        """The attributes of one class's objects share their keys, as no plain dictionaries do."""
        if (keys := tuple(facts)) not in self._holders:
            self._holders[keys] = type("Facts", (), {})
        holder = self._holders[keys]()
        for key, each in facts.items():
            setattr(holder, key, each if key in _UNIQUE else self.value(each))
        shared: dict[str, Any] = vars(holder)
        return shared

    def value(self, value: Any) -> Any:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [self.facts(face) for face in value]
        return self._seen.setdefault(value if type(value) is str else (repr(value),), value)
