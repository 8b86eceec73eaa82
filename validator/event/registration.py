"""One entry of a batch, and where it came from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from validator.errors import ValidatorError
from validator.reading.formats.kinds import Source

LONGEST_ID = 200


class FilePlace(NamedTuple):
    """The list's first `line_count` lines stand in `file` from `line` on."""

    file: str | None = None
    line: int | None = None
    line_count: int = 0


class Registration(NamedTuple):
    """`player_keys` tell that two entries are one player's. `commander_cells` are as typed."""

    id: str
    decklist: Source = ""
    origin: FilePlace = FilePlace()
    format: str | None = None
    commanders: Sequence[str] = ()
    commander_cells: Sequence[str] = ()
    parameters: Mapping[str, Any] = {}
    player_keys: Sequence[str] = ()
    error: ValidatorError | None = None


class Columns(NamedTuple):
    """Headers that the organizer named, in place of those found by their wording."""

    player: str | None = None
    decklist: str | None = None
    commander: str | None = None
    sideboard: str | None = None
    format: str | None = None
