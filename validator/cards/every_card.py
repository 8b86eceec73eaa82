"""Loads all of a snapshot's cards in one pass, in as little memory as they can take."""

import threading
from collections import Counter
from typing import Any

from validator.cards.card import Card
from validator.cards.index import CardIndex
from validator.cards.snapshot import Snapshot

_loading = threading.Lock()


def index_of(snapshot: Snapshot) -> CardIndex:
    """The cards that a list can name: no token, and of several with one name only that one."""
    with _loading:
        if snapshot.index is None:
            snapshot.index = CardIndex.of(_cards(snapshot))
        return snapshot.index


def _cards(snapshot: Snapshot) -> list[Card]:
    sharer, cards = _Sharer(), []
    for facts, legalities, printings in snapshot.card_rows():
        if "piece" not in facts:
            derived = sharer.value(facts.pop("derived", None))
            card = Card(sharer.facts(facts), legalities, derived=derived)
            card.printings = printings
            cards.append(card)
    namesakes = {name for name, count in Counter(c.name for c in cards).items() if count > 1}
    meant = filter(None, map(snapshot.find, sorted(namesakes)))
    return [*(card for card in cards if card.name not in namesakes), *meant]


class _Sharer:
    """Keeps one copy of each value among many cards' facts, which halves their memory."""

    def __init__(self) -> None:
        self._seen: dict[object, Any] = {}

    def facts(self, facts: dict[str, Any]) -> dict[str, Any]:
        return {self._seen.setdefault(key, key): self.value(each) for key, each in facts.items()}

    def value(self, value: Any) -> Any:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [self.facts(face) for face in value]
        return self._seen.setdefault(value if type(value) is str else (repr(value),), value)
