"""The one spelling under which a name is stored and looked up."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
_JAPANESE_READING = re.compile("（[\u3040-\u30ff]*）")
_BLANKS = re.compile("_+")
_PUNCTUATION = re.compile(r"\W+")


def fold(name: str) -> str:
    """Drop case, accents, spaces and punctuation, so `Wear/Tear` is `Wear // Tear`.

    A run of underscores stays as one: `_____ Goblin` is a card, and `Goblin` is a token.
    """
    if not name.isascii():
        parts = unicodedata.normalize("NFKD", _JAPANESE_READING.sub("", name))
        name = unicodedata.normalize("NFC", _ACCENTS.sub("", parts)).casefold()
        name = name.replace("æ", "ae").replace("œ", "oe").replace("ʼ", "").replace("ı", "i")
    if "_" in name:
        name = _BLANKS.sub("_", name)
    return _PUNCTUATION.sub("", name.lower())


def is_slip(written: str, name: str) -> bool:
    """Whether two folded names differ by no more than a typist's slip."""
    from rapidfuzz.distance import OSA

    allowed = slips_allowed(written)
    return OSA.distance(written, name, score_cutoff=allowed) <= allowed


def slips_allowed(written: str) -> int:
    return (len(written) >= 4) + (len(written) >= 9) + (len(written) >= 16)
