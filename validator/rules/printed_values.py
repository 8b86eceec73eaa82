"""The sets or rarities of a list's lines, where a line that names no printing may be any."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from validator.deck.model import Entry, cited_printings
from validator.rules.matching import match
from validator.selectors.values import Value

# The values of which each entry has one.
Choices = Mapping[Entry, frozenset[str]]


class Fewest(NamedTuple):
    """`holders` is a way to get by with few values. No way has fewer than `bound`."""

    holders: dict[str, list[Entry]]
    bound: int


def choices_of(entry: Entry, value: Value) -> frozenset[str]:
    cited = cited_printings(entry)
    if entry.set_code and not cited and entry.card.derived is not None:
        raise entry.card.unplaced_error()
    if cited and value.of_printing:
        return frozenset(filter(None, map(value.of_printing, cited)))
    return frozenset(value.read(entry.card))


def fewest(choices: Choices, enough: int) -> Fewest:
    """Greedy, as the best way is NP-hard to find. It stops choosing past `enough` values."""
    holders: dict[str, list[Entry]] = {}
    for entry, values in choices.items():
        if len(values) == 1:
            holders.setdefault(min(values), []).append(entry)
    settled, waiting = len(holders), []
    for entry, values in choices.items():
        if len(values) > 1 and (held := values & holders.keys()):
            holders[max(sorted(held), key=lambda value: len(holders[value]))].append(entry)
        elif len(values) > 1:
            waiting.append(entry)
    apart = _pairwise_apart([choices[entry] for entry in waiting])
    tally = Counter(value for entry in waiting for value in sorted(choices[entry]))
    while waiting:
        if len(holders) > enough:
            for entry in waiting:
                commonest = max(sorted(choices[entry]), key=tally.__getitem__)
                holders.setdefault(commonest, []).append(entry)
            break
        best = max(tally, key=tally.__getitem__)
        holders[best] = [entry for entry in waiting if best in choices[entry]]
        waiting = [entry for entry in waiting if best not in choices[entry]]
        tally.subtract(value for entry in holders[best] for value in choices[entry])
    # If one further value would do, it is the commonest, and so it was the first choice.
    return Fewest(holders, settled + max(apart, min(2, len(holders) - settled)))


def most(choices: Choices) -> list[str]:
    """As many different values as the copies can have at once."""
    supply: Counter[frozenset[str]] = Counter()
    for entry, values in choices.items():
        supply[values] += entry.count
    kinds: dict[str, list[int]] = {}
    for kind, values in enumerate(supply):
        for value in values:
            kinds.setdefault(value, []).append(kind)
    names = sorted(kinds)
    taken = match(list(supply.values()), [1] * len(names), [kinds[name] for name in names])
    return [name for name, filled in zip(names, taken, strict=True) if filled]


def _pairwise_apart(groups: list[frozenset[str]]) -> int:
    """How many groups it finds that share no value, and so each need one of their own."""
    seen: set[str] = set()
    count = 0
    for group in sorted(groups, key=len):
        if seen.isdisjoint(group):
            seen |= group
            count += 1
    return count
