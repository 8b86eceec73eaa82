"""Follows which zone a text list is in, as its headers and blank lines go by."""

from validator.decklist.headers import header_key
from validator.decklist.model import COMMANDER, COMPANION, EXTRAS, MAIN, OUTSIDE, Decklist

# These hold a card or two, so anything that looks like a new section ends them.
_SHORT_ZONES = (COMMANDER, COMPANION, OUTSIDE)


class Sections:
    def __init__(self, decklist: Decklist, default_zone: str) -> None:
        self.zone = default_zone
        self.labels: tuple[str, ...] = ()
        self._decklist = decklist
        self._entries = decklist.entries
        self._default = default_zone
        self._start = 0
        self._subdivided = False
        self._main_is_marked = False

    @property
    def is_empty(self) -> bool:
        """Whether no card has come since the last header or blank line."""
        return self._start == len(self._entries)

    def open_zone(self, zone: str) -> None:
        self._close()
        self._main_is_marked |= zone == MAIN
        self.zone, self.labels, self._subdivided = zone, (), False
        self._decklist.has_headers = True

    def open_group(self, name: str, is_comment: bool = False) -> None:
        """A header in the player's own words. It may subdivide a zone, or follow one."""
        follows_header = self.is_empty and self._decklist.breaks[-1:] != [self._start]
        self._close()
        if follows_header and self.zone != self._default:
            self._subdivided = True
        elif self.zone in (*_SHORT_ZONES, EXTRAS) and not (is_comment and self._subdivided):
            self.zone = self._default
        elif not (self._subdivided or self._main_is_marked or is_comment):
            # Where every group has a header, Sideboard is just one group among them.
            self.zone = self._default
        self.labels = (*self.labels[-3:], name) if follows_header else (name,)
        self._decklist.has_headers |= not is_comment

    def blank_line(self) -> None:
        if self.is_empty:
            return
        self._close()
        self.labels = ()
        if self.zone in _SHORT_ZONES:
            self.zone = self._default
        self._decklist.breaks.append(self._start)

    def zone_of_category(self, category: str) -> str:
        """A line that repeats its group's header as its category shows that it is no subgroup."""
        if self.labels and header_key(self.labels[-1]) == header_key(category):
            return self._default
        return self.zone

    def finish(self) -> None:
        self._close()

    def _close(self) -> None:
        breaks = self._decklist.breaks
        if breaks[-1:] == [len(self._entries)]:
            breaks.pop()
        if not self.is_empty and self.zone == self._default and not self.labels:
            self._main_is_marked = True
        self._start = len(self._entries)
