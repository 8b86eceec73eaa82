"""Reads the XML decks of Magic Online, Cockatrice, OCTGN and LackeyCCG."""

from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from validator import limits
from validator.deck.zones import IGNORED, SIDEBOARD
from validator.errors import DecklistError
from validator.reading.draft import Draft
from validator.reading.headers import EXTRAS
from validator.reading.lexicon import Lexicon

_DIALECT_BY_SECTION = {"zone": "cockatrice", "section": "octgn", "superzone": "lackey"}
_COUNT_ATTRIBUTES = ("quantity", "qty", "count", "amount", "copies", "number")
_MOST_ELEMENTS = 10 * limits.LINES.most


def read_xml(text: str, lexicon: Lexicon) -> Draft:
    parser = create_parser()
    handler = _DeckHandler(lexicon, parser, text[: text.index("<")].count("\n"))
    parser.setContentHandler(handler)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except SAXParseException as error:
        raise DecklistError(
            f"The XML is broken at line {error.getLineNumber()}: {error.getMessage()}."
        ) from None
    except DefusedXmlException:
        raise DecklistError(
            f"The XML declares or loads an entity at line {parser.getLineNumber()}. "
            "No deck needs one, so the file is refused."
        ) from None
    return handler.draft


class _DeckHandler(ContentHandler):
    def __init__(self, lexicon: Lexicon, locator: Locator, lines_skipped: int) -> None:
        super().__init__()
        self.draft = Draft("mtgo-dek", ordered=False)
        self._lexicon = lexicon
        self._position = locator
        self._lines_skipped = lines_skipped
        self._zone = lexicon.layout.default_zone
        self._section = ""
        self._open: list[str] = []
        self._elements = 0
        self._card: dict[str, str] = {}
        self._card_line = 0
        self._card_text: list[str] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag = name.lower().rpartition(":")[2]
        if not self._open and tag not in ("deck", "cockatrice_deck"):
            raise DecklistError(f"The file is XML or HTML, but <{name[:40]}> is not a deck.")
        self._open.append(tag)
        self._elements += 1
        limits.NESTING.enforce(len(self._open))
        if self._elements > _MOST_ELEMENTS:
            raise limits.LINES.error()
        attributes = {key.lower(): value for key, value in attrs.items()}
        if tag in _DIALECT_BY_SECTION:
            self.draft.dialect = _DIALECT_BY_SECTION[tag]
            self._section = attributes.get("name", "")
            zone = self._lexicon.zone_for(self._section) or self._lexicon.layout.default_zone
            self._zone = IGNORED if zone == EXTRAS else zone
        elif len(self._open) == 2 and (zone := self._lexicon.zone_for(tag) or ""):
            self._zone = IGNORED if zone == EXTRAS else zone
        elif tag in ("card", "cards"):
            self._card, self._card_text = attributes, []
            self._card_line = (self._position.getLineNumber() or 0) + self._lines_skipped

    def characters(self, content: str) -> None:
        if self._open[-1:] == ["card"] or self._open[-2:] == ["card", "name"]:
            self._card_text.append(content)

    def endElement(self, name: str) -> None:
        tag = self._open.pop()
        if tag == "card" or (tag == "cards" and self._card):
            self._add_card(self._card)
            self._card = {}
        elif len(self._open) == 1:
            self._zone = self._lexicon.layout.default_zone

    def _add_card(self, card: dict[str, str]) -> None:
        name = (card.get("name") or "".join(self._card_text)).strip()
        count = next((card[key] for key in _COUNT_ATTRIBUTES if key in card), "1")
        in_sideboard = card.get("sideboard", "").strip().lower() in ("true", "1", "yes")
        zone = SIDEBOARD if in_sideboard else self._zone
        entry = self.draft.add(count, name, zone, self._card_line)
        entry.set_code, entry.number = card.get("setshortname", ""), card.get("collectornumber", "")
        entry.labels = (self._section,)
        if card.get("catid", "").isdecimal():
            entry.ids = {"mtgo_id": int(card["catid"][:18])}
