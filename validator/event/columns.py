"""Finds a registration sheet's columns, whose headers are often a form's questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from validator.cards.names import fold
from validator.errors import InputError
from validator.event.registration import Columns
from validator.wording import join, nearest, quoted

_DECKLIST = re.compile(r"deck|list|main|cards|^text$")
_NOT_THE_LIST = re.compile(r"name$|title|archetype|link$|url$|color|colour|^sideboard")
_NOT_A_PERSON = re.compile(r"deck|commander|card|event|store|tournament|team|file|partner|format")
_COMMANDER = re.compile(r"commander|partner|background|oathbreaker|signaturespell")
_FORMAT = re.compile(r"(?<!in)format(?!ion|ted)")
# From the surest sign of the player's column to the weakest.
_PLAYER = [
    re.compile(pattern)
    for pattern in (
        r"^(player|playername|fullname|name|yourname|participant)$",
        r"(full|your|player|players)name|^name",
        r"(first|given)name",
        r"player|name",
        r"email",
        r"^id$",
    )
]


class Roles(NamedTuple):
    """Each role's place among the cells."""

    decklist: int
    player: list[int]
    email: list[int]
    commanders: list[int]
    format: list[int]
    sections: dict[str, int]


def may_hold_lists(headers: Sequence[str]) -> list[int]:
    keys = [fold(header[:300]) for header in headers]
    return [
        at for at, key in enumerate(keys) if _DECKLIST.search(key) and not _NOT_THE_LIST.search(key)
    ]


def find_roles(headers: Sequence[str], decklist: int, given: Columns) -> Roles:
    keys = {at: fold(header[:300]) for at, header in enumerate(headers) if at != decklist}

    def matching(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, key in keys.items() if pattern.search(key)]

    people = [at for at, key in keys.items() if not _NOT_A_PERSON.search(key)]
    candidates = ([at for at in matching(pattern) if at in people] for pattern in _PLAYER)
    player = next(filter(None, candidates), [])[:1]
    if player and re.search("(first|given)name", keys[player[0]]):
        player += matching(re.compile("(last|family|sur)name"))[:1]
    formats = matching(_FORMAT)[:1]
    # "Do you agree to the Commander rules?" asks for no card.
    asks_otherwise = matching(
        re.compile("agree|confirm|rules|bracket|experience|haveyou|color|colour|level")
    )
    commanders = [at for at in matching(_COMMANDER) if at not in formats + asks_otherwise]
    return Roles(
        decklist,
        [named(headers, given.player)] if given.player else player,
        matching(re.compile("email"))[:1],
        [named(headers, given.commander)] if given.commander else commanders,
        [named(headers, given.format)] if given.format else formats,
        {
            header: at
            for header in ("Companion", "Sideboard")
            for at in matching(re.compile(f"^(?:your|pasteyour)?{header.lower()}"))[:1]
        },
    )


def named(headers: Sequence[str], wanted: str) -> int:
    keys = [fold(header) for header in headers]
    if fold(wanted) not in keys:
        raise InputError(
            f"The sheet has no column {quoted(wanted)}. It has {join(map(quoted, headers), most=20)}.",
            suggestions=nearest(wanted, headers),
        )
    return keys.index(fold(wanted))
