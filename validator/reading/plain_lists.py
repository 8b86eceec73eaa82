"""A short cut for the commonest list of all, which leaves the reader nothing to decide.

It has Arena's headers, and every other line is a count and a name that the text reader has met.
"""

from itertools import chain

from validator import limits
from validator.deck.model import Entry
from validator.deck.zones import COMMANDER, MAIN, SIDEBOARD
from validator.reading.lexicon import Lexicon

_ZONES = {"Commander": COMMANDER, "Deck": MAIN, "Sideboard": SIDEBOARD}
_HEADERS = {zone: header for header, zone in _ZONES.items()}


def read_plain_list(text: str, lexicon: Lexicon) -> tuple[Entry, ...] | None:
    """The entries that the whole reader would give, or None if the list needs that reader."""
    if not text.startswith(("Deck\n", "Commander\n")) or len(text) > limits.DECK_BYTES.most:
        return None
    lines = text.split("\n")
    if len(lines) > limits.LINES.most or lines[1] not in lexicon.plain_lines:
        return None
    met_before = [*map(lexicon.plain_lines.get, lines), None]
    by_zone: dict[str, list[Entry]] = {}
    at = 0
    while at < len(lines):
        if not lines[at]:
            at += 1
            continue
        zone = _ZONES.get(lines[at])
        run = met_before[at + 1 : met_before.index(None, at + 1)]
        if zone is None or zone in by_zone or not run:
            return None
        by_zone[zone] = [
            Entry(count, name, zone, card, number)
            for number, (count, name, card) in enumerate(filter(None, run), at + 2)
        ]
        at += 1 + len(run)
    return tuple(chain(*by_zone.values())) if _zones_stand(by_zone, lexicon) else None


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
