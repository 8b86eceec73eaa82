"""The one spelling under which headers, categories and tags are compared."""

import re
import unicodedata
from functools import lru_cache

_LONGEST_HEADER = 100
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_CARD_TOTAL = re.compile(r"\d+\s*(?:cards?\b|x\b)|\bx(?=\d)")


def header_key(text: str) -> str:
    """A header's letters, without its decoration and total: `// SIDEBOARD (15)` is `sideboard`."""
    return _key(text[:_LONGEST_HEADER])


@lru_cache(maxsize=512)
def _key(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    return _NOT_LETTERS.sub("", _CARD_TOTAL.sub("", text))
