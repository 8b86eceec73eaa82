"""A short cut for the commonest list of all, which leaves the reader nothing to decide.

It has Arena's headers, and every other line is one of `plain_lines.py`.
"""

from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from validator import limits
from validator.deck.model import Entry
from validator.deck.zones import COMMANDER, MAIN, SIDEBOARD
from validator.reading.formats.dialects import HEADER_CLUES, dialect_of
from validator.reading.formats.kinds import STARTS_AS_A_LIST
from validator.reading.lexicon import Lexicon
from validator.reading.plain_lines import learn, recall

_ZONES = {"Commander": COMMANDER, "Deck": MAIN, "Sideboard": SIDEBOARD}
_HEADERS = {zone: header for header, zone in _ZONES.items()}
_CLUE = itemgetter(-1)


class PlainList(NamedTuple):
    entries: tuple[Entry, ...]
    dialect: str


def read_plain_list(text: str, lexicon: Lexicon) -> PlainList | None:
    """What the whole reader would give, or None if the list needs that reader."""
    if not text.startswith(("Deck", "Commander")) or len(text) > limits.DECK_BYTES.most:
        return None
    lines = text.split("\r\n" if "\r" in text else "\n", limits.LINES.most)
    if len(lines) > limits.LINES.most or not STARTS_AS_A_LIST.match(text):
        return None
    meanings = [*recall(lines, lexicon), None]
    by_zone: dict[str, list[Entry]] = {}
    at = 0
    while at < len(lines):
        if not lines[at]:
            at += 1
            continue
        zone = _ZONES.get(lines[at])
        if zone is None or zone in by_zone:
            return None
        end = meanings.index(None, at + 1)
        if end < len(lines) and lines[end] and lines[end] not in _ZONES:
            learn(lines[end:], lexicon)
            meanings[end:-1] = recall(lines[end:], lexicon)
            end = meanings.index(None, end)
        by_zone[zone] = [
            Entry(count, name, zone, card, line, (), None, set_code, printing)
            for line, (count, name, card, set_code, _, printing, _) in enumerate(
                filter(None, meanings[at + 1 : end]), at + 2
            )
        ]
        at = end
    if not (all(by_zone.values()) and _zones_stand(by_zone, lexicon)):
        return None
    clues = {HEADER_CLUES["Deck"]}
    if "*" in text:  # Only the mark of a finish tells more than that header does.
        clues.update(map(_CLUE, filter(None, meanings)))
    return PlainList(tuple(chain(*by_zone.values())), dialect_of(clues, False))


def _zones_stand(by_zone: dict[str, list[Entry]], lexicon: Lexicon) -> bool:
    """Whether the format would move no card, and look for no commander."""
    layout = lexicon.layout
    if MAIN not in by_zone or (layout.leadership and COMMANDER not in by_zone):
        return False
    for zone in by_zone:
        if zone in layout.ignored_zones or lexicon.zone_for(_HEADERS[zone]) != zone:
            return False
    sideboard = by_zone.get(SIDEBOARD)
    takers = layout.takes_from_sideboard.values()
    return not sideboard or not (
        layout.most_sideboard == 0 or any(takes(e.card) for takes in takers for e in sideboard)
    )
