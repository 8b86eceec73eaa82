"""Finds a registration sheet's columns, whose headers are often a form's questions."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from validator.cards.names import fold
from validator.errors import InputError
from validator.event.registration import Columns
from validator.reading.headers import LONGEST_QUESTION, names_a_sideboard
from validator.wording import join, nearest, quoted

_HEADERS_SHOWN = 20
_NOT_A_PERSON = re.compile(r"deck|commander|card|event|store|tournament|team|file|partner|format")
_COMMANDER = re.compile(r"commander|partner|background|oathbreaker|signaturespell")
_FORMAT = re.compile(r"format(?!ion|ted)")
# "Do you agree to the Commander rules?" asks for no card, and "Favorite format" for no event.
_ASKS_OTHERWISE = re.compile(
    r"^(?:is|are|do|does|have|did|can|will)(?:you|the|this)|agree|confirm|rules|bracket|experience"
    r"|colou?r|level|prox|favou?rite|prefer|export|file"
)
_FIRST_NAME = re.compile(r"(?:first|given)name|vorname|prenom|^nombre$")
_LAST_NAME = re.compile(r"(?:last|family|sur|nach)name|apellido")
# From the surest sign of the player's column to the weakest.
_PLAYER = [
    re.compile(r"^(?:player|playername|fullname|name|yourname|participant)$"),
    re.compile(r"(?:full|your|player|players)name|^name"),
    _FIRST_NAME,
    re.compile(r"player|name"),
    re.compile(r"email"),
    re.compile(r"^id$"),
]


class Roles(NamedTuple):
    """Each role's places among the cells. The first of `decklists` is the expected one."""

    decklists: list[int]
    player: list[int]
    email: list[int]
    commanders: list[int]
    format: list[int]
    sections: dict[str, list[int]]


def find_roles(
    headers: Sequence[str], lists: Sequence[int], empty: Collection[int], given: Columns
) -> Roles:
    """`lists` are the columns that hold lists, the likeliest first. `empty` ones have no role."""
    keys = {
        at: fold(header[:LONGEST_QUESTION]) for at, header in enumerate(headers) if at not in empty
    }

    def matching(pattern: re.Pattern[str], *taken: int) -> list[int]:
        return [at for at, key in keys.items() if pattern.search(key) and at not in taken]

    def chosen(header: str | None, found: list[int]) -> list[int]:
        return found if not header else [] if header == "none" else [named(headers, header)]

    sideboards = chosen(given.sideboard, [at for at, key in keys.items() if names_a_sideboard(key)])
    found = [at for at in lists if at not in sideboards] or list(lists)
    decklists = [named(headers, given.decklist)] if given.decklist else found
    taken = [*decklists, *sideboards, *matching(_ASKS_OTHERWISE)]
    not_people = [*taken, *matching(_NOT_A_PERSON), *matching(_LAST_NAME)]
    player = next(filter(None, (matching(pattern, *not_people) for pattern in _PLAYER)), [])[:1]
    formats = chosen(given.format, matching(_FORMAT, *taken)[:1])
    return Roles(
        decklists,
        chosen(given.player, player + matching(_LAST_NAME)[:1]),
        matching(re.compile("email"))[:1],
        chosen(given.commander, matching(_COMMANDER, *taken, *formats)),
        formats,
        {
            "Companion": matching(re.compile("(?<!doctors)companion"), *taken)[:1],
            "Sideboard": [at for at in sideboards if at not in decklists],
        },
    )


def named(headers: Sequence[str], wanted: str) -> int:
    keys = [fold(header) for header in headers]
    if fold(wanted) not in keys:
        raise InputError(
            f"The sheet has no column {quoted(wanted)}. "
            f"It has {join(map(quoted, headers), most=_HEADERS_SHOWN)}.",
            suggestions=nearest(wanted, headers),
        )
    return keys.index(fold(wanted))
