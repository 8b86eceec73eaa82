"""Searching for near names is the one slow step of reading, so each deck has an allowance."""

from validator import budget
from validator.watch import before_slow_work

_NAMES_A_DECK = 200
_STEPS_A_NEW_NAME = 350
_STEPS_A_NAME = 8


class Searches:
    def __init__(self) -> None:
        self.names: dict[str, None] = {}

    def allows(self, name: str) -> bool:
        """A batch is refused and never rationed, so no report depends on the decks before it."""
        if name not in self.names and len(self.names) >= _NAMES_A_DECK:
            return False
        before_slow_work()
        self.names[name] = None
        budget.once(("search", name), lambda: budget.spend(_STEPS_A_NEW_NAME))
        budget.spend(_STEPS_A_NAME)
        return True
