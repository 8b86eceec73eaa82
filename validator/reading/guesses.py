"""Keeps track of where the reader chose, so that the list can be read again the other way."""

from collections.abc import Sequence
from typing import NamedTuple

from validator.report.model import Finding


class Guess(NamedTuple):
    """`finding` tells the reading that was taken. Each of `rivals` completes "If instead …"."""

    finding: Finding
    rivals: Sequence[str]
    is_clear: bool


class Choice(NamedTuple):
    """Takes a rival, counted from 1, at one guess of a reading, or at all of them."""

    guess: int | None
    rival: int = 1


class Guesses:
    """Reading is repeatable, so a guess's place in the order is enough to find it again."""

    def __init__(self, choice: Choice | None = None) -> None:
        self.made: list[Guess] = []
        self._choice = choice

    def choice_among_next(self, count: int) -> Choice | None:
        """The choice as a part of the list sees it, if it is about that part's `count` guesses."""
        choice = self._choice
        if choice is None or choice.guess is None:
            return choice if count else None
        at = choice.guess - len(self.made)
        return choice._replace(guess=at) if 0 <= at < count else None

    def make(self, guess: Guess) -> int:
        """Which reading to go on with: 0 for the likeliest, or the number of a rival."""
        self.made.append(guess)
        if self._choice and self._choice.guess in (None, len(self.made) - 1):
            return self._choice.rival
        return 0
