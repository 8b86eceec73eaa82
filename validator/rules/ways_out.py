"""What else would do, given a maximum matching: other slots to fill, and other cards to cut.

`taken[slot]` holds the copies of each kind of card in the slot, and `fits[kind]` the slots that
the kind may move to.
"""

from collections.abc import Iterable, Mapping, Sequence

Taken = Sequence[Mapping[int, int]]
Fits = Sequence[Sequence[int]]


def feeders(short: Iterable[int], taken: Taken, fits: Fits) -> list[int]:
    """The short slots, and those whose card could move towards one if another took its place."""
    onward = [{slot for kind in held for slot in fits[kind]} for held in taken]
    reached = list(short)
    for target in reached:
        reached += [at for at, slots in enumerate(onward) if target in slots and at not in reached]
    return reached


def rivals(left_over: Iterable[int], taken: Taken, fits: Fits) -> dict[tuple[int, ...], list[int]]:
    """Groups of kinds of which any could be cut, each with the left-over kinds that would gain."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for kind in left_over:
        group, waiting = {kind}, [kind]
        while waiting:
            holders = {holder for slot in fits[waiting.pop()] for holder in taken[slot]} - group
            group |= holders
            waiting += holders
        groups.setdefault(tuple(sorted(group)), []).append(kind)
    return groups
