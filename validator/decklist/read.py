"""Tells what kind of file a decklist is from its content, and reads it."""

import re
from collections.abc import Mapping
from typing import Any

from validator import limits
from validator.decklist.decode import decode, encodable, parse_json
from validator.decklist.lexicon import Lexicon
from validator.decklist.model import Decklist
from validator.decklist.text import read_text
from validator.errors import EmptyDecklistError, InputError

Source = str | bytes | Mapping[str, Any]

_MARKUP = re.compile(r'\s*(?:(?P<xml><[?!a-zA-Z])|(?P<json>\{\s*(?:["\'}]|\w+\s*:|$)|\[\s*\{))')
_TABLE_HINT = re.compile(r"(?:name|cards?)\W{0,3}[,;\t|]|[,;\t|]\W{0,3}(?:name|card)")


def read_decklist(source: Source, lexicon: Lexicon) -> Decklist:
    decklist = _read(source, lexicon)
    if not (decklist.entries or decklist.unread):
        raise EmptyDecklistError("The decklist is empty: it holds no card lines.")
    return decklist


# The readers of other kinds than text are imported on use, to keep `check` quick to start.
def _read(source: Source, lexicon: Lexicon) -> Decklist:
    if isinstance(source, str):
        limits.DECK_BYTES.enforce(len(source))
        return _read_characters(encodable(source).lstrip("\ufeff"), lexicon)
    if isinstance(source, bytes):
        limits.DECK_BYTES.enforce(len(source))
        if source.startswith(b"PK\x03\x04"):
            from validator.decklist.table import read_workbook

            return read_workbook(source, lexicon)
        return _read_characters(decode(source), lexicon)
    if isinstance(source, Mapping):
        from validator.decklist.json_decks import read_mapping

        return read_mapping(source, lexicon)
    raise InputError("A decklist must be text, a file's bytes, or a map of zones to entries.")


def _read_characters(text: str, lexicon: Lexicon) -> Decklist:
    markup = _MARKUP.match(text)
    if markup and markup["xml"]:
        from validator.decklist.xml_decks import read_xml

        return read_xml(text, lexicon)
    if markup:
        from validator.decklist.json_decks import read_json

        return read_json(parse_json(text), lexicon)
    head = text[:1_000].lower()
    if ("name" in head or "card" in head) and _TABLE_HINT.search(head):
        from validator.decklist import rows, table

        if delimiter := rows.find_delimiter(text, table.is_header):
            return table.read_csv(text, delimiter, lexicon)
    return read_text(text, lexicon)
