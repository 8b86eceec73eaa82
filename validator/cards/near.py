"""Finds the cards whose names are near one that matched nothing."""

from bisect import bisect_left
from collections.abc import Callable, Mapping

from validator.cards.card import Card
from validator.cards.names import fold, is_slip, slips_allowed
from validator.cards.snapshot import Snapshot

_LONGEST_SEARCH = 64
_LEAST_SCORE = 70
_SHORTENED_SCORE = 90
_SLIP_BONUS = 15
_WIDEST_GAP = 25
_CANDIDATES = 12
_SUGGESTIONS = 5


def is_slip_of(name: str, card: Card) -> bool:
    return any(is_slip(fold(name), fold(known)) for known in (card.name, card.face_names[0]))


def slipped_from(name: str, snapshot: Snapshot) -> Card | None:
    """A card that the name misses by no more than a typist's slip."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    key = fold(name)[:_LONGEST_SEARCH]
    match = extractOne(
        key, snapshot.name_keys, scorer=OSA.distance, score_cutoff=slips_allowed(key)
    )
    return snapshot.namesakes(match[0])[0] if match else None


def suggest(
    name: str,
    snapshot: Snapshot,
    defined: Mapping[str, Card] | None = None,
    merit: Callable[[Card], int] = lambda card: 0,
) -> list[Card]:
    """The likeliest cards first. `merit` adds points, of 100, for one that suits the deck."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import extract

    key = fold(name)[:_LONGEST_SEARCH]
    defined = defined or {}
    scores: dict[str, float] = {}
    for keys in snapshot.name_keys, sorted(defined):
        for match, score, _ in extract(
            key, keys, scorer=ratio, limit=_CANDIDATES, score_cutoff=_LEAST_SCORE
        ):
            scores[match] = score + _SLIP_BONUS * is_slip(key, match)
        # Players shorten names from the end: "Emrakul", "Jace, the Mind".
        start = bisect_left(keys, key)
        for match in keys[start : start + 2 * _CANDIDATES] if len(key) >= 3 else ():
            if match.startswith(key):
                scores[match] = max(scores.get(match, 0), _SHORTENED_SCORE)
    ranked = sorted(
        (
            (score + merit(card), card)
            for match, score in scores.items()
            for card in ([defined[match]] if match in defined else snapshot.namesakes(match))
        ),
        key=lambda scored: (-scored[0], scored[1].name),
    )
    close = (card for score, card in ranked if score >= ranked[0][0] - _WIDEST_GAP)
    return list({card.name: card for card in close}.values())[:_SUGGESTIONS]
