"""Tells what kind of file a decklist is from its content, and reads it."""

import re
from collections.abc import Mapping
from typing import Any

from validator import limits
from validator.decoding import ZIP_SIGNATURES, decode, encodable, parse_json, unfenced
from validator.errors import DecklistError, EmptyDecklistError, InputError
from validator.reading.draft import Draft
from validator.reading.formats.text import read_text
from validator.reading.lexicon import Lexicon

Source = str | bytes | Mapping[str, Any]

_MARKUP = re.compile(r'\s*(?:(?P<xml><[?!a-zA-Z])|(?P<json>\{\s*(?:["\'}]|\w+\s*:|$)|\[\s*\{))')
_TABLE_HINT = re.compile(r"(?:name|cards?)\W{0,3}[,;\t|]|[,;\t|]\W{0,3}(?:name|card)")
_LIST_IN_A_CELL = re.compile(r'[,;\t]"(?:[^"\n]*\n){0,3}\d+x? \w[^"\n]*\n\d+x? \w')
_IS_A_SHEET = "This is a sheet of several lists. Give it to `check`, or to /v1/validate/batch."


def read_file(source: Source, lexicon: Lexicon) -> Draft:
    draft = _read(source, lexicon)
    if not (draft.entries or draft.unread):
        said = "".join(f" {each.message}" for each in draft.findings if each.code == "header_read")
        raise EmptyDecklistError(f"The decklist is empty: it holds no card lines.{said}")
    return draft


# The readers of other kinds than text are imported on use, to keep `check` quick to start.
def _read(source: Source, lexicon: Lexicon) -> Draft:
    if isinstance(source, str):
        limits.DECK_BYTES.enforce(len(source))
        return _read_characters(encodable(source).lstrip("\ufeff"), lexicon)
    if isinstance(source, bytes):
        limits.DECK_BYTES.enforce(len(source))
        if source.startswith(ZIP_SIGNATURES):
            from validator.reading.formats.table import read_workbook

            return read_workbook(source, lexicon)
        return _read_characters(decode(source), lexicon)
    if isinstance(source, Mapping):
        from validator.reading.formats.json_decks import read_mapping

        return read_mapping(source, lexicon)
    raise InputError("A decklist must be text, a file's bytes, or a map of zones to entries.")


def _read_characters(text: str, lexicon: Lexicon) -> Draft:
    text = unfenced(text)
    markup = _MARKUP.match(text)
    if markup and markup["xml"]:
        from validator.reading.formats.xml_decks import read_xml

        return read_xml(text, lexicon)
    if markup:
        from validator.reading.formats.json_decks import read_json

        return read_json(parse_json(text), lexicon)
    head = text[:1_000].lower()
    if ("name" in head or "card" in head) and _TABLE_HINT.search(head):
        from validator.reading.formats import rows, table, table_columns

        if delimiter := rows.find_delimiter(text, table_columns.is_header):
            return table.read_csv(text, delimiter, lexicon)
    if '"' in head and _LIST_IN_A_CELL.search(head):
        raise DecklistError(_IS_A_SHEET)
    return read_text(text, lexicon)
