"""Finds the cards whose names are near one that matched nothing."""

from bisect import bisect_left
from collections.abc import Mapping

from validator.cards.card import Card
from validator.cards.names import fold, is_slip, slips_allowed
from validator.cards.snapshot import Snapshot

_LONGEST_SEARCH = 64
_LEAST_SCORE = 70
_SHORTENED_SCORE = 90
_SLIP_BONUS = 15
_WIDEST_GAP = 25
_CANDIDATES = 12
_SUGGESTIONS = 12


def is_slip_of(name: str, card: Card) -> bool:
    return any(is_slip(fold(name), fold(known)) for known in (card.name, card.face_names[0]))


def slipped_from(name: str, snapshot: Snapshot) -> Card | None:
    """A card that the name misses by no more than a typist's slip."""
    matches = snapshot.recall(_closest_slip, fold(name)[:_LONGEST_SEARCH])
    return next((snapshot.namesakes(match)[0] for match in matches), None)


def _closest_slip(snapshot: Snapshot, key: str) -> dict[str, float]:
    return closest_slip(key, snapshot.name_keys)


def closest_slip(key: str, keys: list[str]) -> dict[str, float]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    match = extractOne(key, keys, scorer=OSA.distance, score_cutoff=slips_allowed(key))
    return {match[0]: match[1]} if match else {}


def completions(start: str, snapshot: Snapshot) -> list[Card]:
    return [
        card
        for key in _starting_with(fold(start), snapshot.name_keys)
        for card in snapshot.namesakes(key)
    ]


def _starting_with(key: str, keys: list[str]) -> list[str]:
    at = bisect_left(keys, key)
    return [
        each for each in keys[at : at + 2 * _CANDIDATES] if each.startswith(key) and len(key) >= 3
    ]


def _scores_of_all(snapshot: Snapshot, key: str) -> dict[str, float]:
    return _scores(key, snapshot.name_keys)


def _scores(key: str, keys: list[str]) -> dict[str, float]:
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import extract

    # Players shorten names from the end: "Emrakul", "Jace, the Mind".
    scores = dict.fromkeys(_starting_with(key, keys), float(_SHORTENED_SCORE))
    for match, score, _ in extract(
        key, keys, scorer=ratio, limit=_CANDIDATES, score_cutoff=_LEAST_SCORE
    ):
        scores[match] = max(scores.get(match, 0), score + _SLIP_BONUS * is_slip(key, match))
    return scores


def suggest(
    name: str,
    snapshot: Snapshot,
    defined: Mapping[str, Card] | None = None,
) -> list[Card]:
    """The cards whose names are spelled most like this one, the closest first."""
    key = fold(name)[:_LONGEST_SEARCH]
    defined = defined or {}
    scores = snapshot.recall(_scores_of_all, key) | _scores(key, sorted(defined))
    ranked = sorted(
        (
            (score, card)
            for match, score in scores.items()
            for card in ([defined[match]] if match in defined else snapshot.namesakes(match))
        ),
        key=lambda scored: (-scored[0], scored[1].name),
    )
    close = (card for score, card in ranked if score >= ranked[0][0] - _WIDEST_GAP)
    return list({card.name: card for card in close}.values())[:_SUGGESTIONS]
