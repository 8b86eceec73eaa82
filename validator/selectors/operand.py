"""The right-hand side of a term, and the comparisons that terms share."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from validator.selectors.selector import SelectorError
from validator.wording import quoted

LONGEST_REGEX = 500

_REGEX_MEMORY_BYTES = 1 << 18
_LARGEST_REGEX_PROGRAM = 4 * LONGEST_REGEX
_COMPARISONS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    ":": (operator.eq, ""),
    "=": (operator.eq, ""),
    "!=": (operator.ne, "other than "),
    "<": (operator.lt, "below "),
    "<=": (operator.le, "at most "),
    ">": (operator.gt, "above "),
    ">=": (operator.ge, "at least "),
}
COMPARISONS = tuple(_COMPARISONS)


class Operand(NamedTuple):
    operator: str
    value: str
    is_regex: bool = False

    @property
    def word(self) -> str:
        return self.value.lower()

    @property
    def compare(self) -> Callable[[Any, Any], bool]:
        """Orders numbers and dates, and sets by inclusion."""
        return _COMPARISONS[self.operator][0]

    @property
    def relation(self) -> str:
        return _COMPARISONS[self.operator][1]

    @property
    def shown(self) -> str:
        return f"matching /{self.value}/" if self.is_regex else f'containing "{self.value}"'

    @property
    def spelled(self) -> str:
        """One spelling for all that search alike, which parses back to the same search."""
        return f"/{self.value}/" if self.is_regex else f'"{self.word}"'

    @property
    def search_cost(self) -> int:
        return 30 + len(self.value) if self.is_regex else 10

    def number(self) -> float:
        try:
            return float(self.value)
        except ValueError:
            raise SelectorError(f"{quoted(self.value)} is not a number.") from None

    def searcher(self) -> Callable[[str], bool]:
        """Looks for the phrase or the pattern, whatever its case. RE2 runs in linear time."""
        if not self.is_regex:
            phrase = self.word.replace("’", "'")
            return lambda text: phrase in text.lower()
        import re2

        if len(self.value) > LONGEST_REGEX:
            raise SelectorError(
                f"A regular expression may have at most {LONGEST_REGEX} characters."
            )
        options = re2.Options()
        options.case_sensitive = options.log_errors = False
        options.never_capture, options.max_mem = True, _REGEX_MEMORY_BYTES
        try:
            pattern = re2.compile("(?m)" + self.value.replace(r"\/", "/"), options)
        except re2.error as error:
            reason = error.args[0]
            reason = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
            raise SelectorError(
                f"The regular expression is refused ({reason}). It must suit RE2, which has no "
                "backreferences and no lookaround."
            ) from None
        if pattern.programsize > _LARGEST_REGEX_PROGRAM:
            raise SelectorError("The regular expression is refused: it repeats too much.")
        return lambda text: pattern.search(text) is not None
