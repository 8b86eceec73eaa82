"""Rows of cells from CSV, TSV or xlsx, each with the line on which it starts."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from validator import limits
from validator.errors import DecklistError, LimitError

HEADER_SEARCH_ROWS = 20

_DELIMITERS = ",;\t|"
_END = "\ufffe"
MOST_COLUMNS = 200
_EXCEL_ESCAPE = re.compile("_x000[dD]_")


class Row(NamedTuple):
    line: int
    cells: list[str]


def csv_rows(text: str, delimiter: str, is_whole: bool = True) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + len(_END)))
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None)
    # A quote that is never closed swallows every later row, and with them this last one.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END] and is_whole:
                    raise csv.Error("a quote opens there and is never closed")
                return
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise DecklistError(f"The table is broken at line {line}: {error}.") from None


def find_delimiter(text: str, is_header: Callable[[list[str]], bool]) -> str | None:
    """The delimiter under which one of the first rows is a header, if there is one."""
    head = text[:16_000]
    for delimiter in _DELIMITERS:
        if delimiter in head:
            first_rows = islice(csv_rows(head, delimiter, is_whole=False), HEADER_SEARCH_ROWS)
            if any(len(row.cells) > 1 and is_header(row.cells) for row in first_rows):
                return delimiter
    return None


def open_archive(data: bytes, limit: limits.Limit) -> zipfile.ZipFile:
    """The size that an archive declares can be trusted: zipfile never unpacks more than that."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise DecklistError(f"The zip archive or workbook is damaged: {error}.") from None
    limit.enforce(sum(member.file_size for member in archive.infolist()))
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


@lru_cache(maxsize=1)  # One workbook may be read as a sheet, then as a deck in every format.
def workbook_rows(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any, by the sheet's title."""
    from openpyxl import load_workbook

    if not is_workbook(open_archive(data, limits.WORKBOOK_BYTES)):
        raise DecklistError("The file is a zip archive or a document, not an xlsx workbook.")
    sheets: dict[str, list[Row]] = {}
    cells_read = 0.0
    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (each for each in workbook.worksheets if each.sheet_state == "visible"):
                # Some writers declare a wrong size, and rows beyond it would be lost.
                sheet.reset_dimensions()
                for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    cells_read += len(values) or 0.1
                    limits.WORKBOOK_CELLS.enforce(cells_read)
                    cells = [_cell_text(value) for value in values[:MOST_COLUMNS]]
                    if any(cells):
                        sheets.setdefault(sheet.title, []).append(Row(line, cells))
    except LimitError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML and zip layers do.
        raise DecklistError(f"The workbook is damaged: {str(error)[:200]}") from None
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _EXCEL_ESCAPE.sub("", str(value))
