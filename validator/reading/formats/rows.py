"""Rows of cells from CSV, TSV or xlsx, each with the line on which it starts."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from validator import limits
from validator.errors import DecklistError, LimitError
from validator.watch import before_slow_work

HEADER_SEARCH_ROWS = 20

_DELIMITERS = ",;\t|"
_HEADER_SAMPLE = 16_000
_LONGEST_CAUSE = 200
_EXCEL_ESCAPE = re.compile("_x000[dD]_")


class Row(NamedTuple):
    """`formulas` are the cells that show a formula, since the workbook stores no value for it."""

    line: int
    cells: list[str]
    formulas: tuple[int, ...] = ()


class Tab(NamedTuple):
    title: str
    is_hidden: bool
    rows: list[Row]


def csv_rows(text: str, delimiter: str, is_whole: bool = True) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    has_ended = False

    def lines() -> Iterator[str]:
        nonlocal has_ended
        yield from io.StringIO(text.replace("\r\r\n", "\n"), newline=None)
        has_ended = True

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            # Only an open quote makes the reader ask for a line past the last before it yields.
            if has_ended and is_whole:
                raise csv.Error("a quote opens there and is never closed")
            if not has_ended:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise DecklistError(f"The table is broken at line {line}: {error}.") from None


def find_delimiter(text: str, is_header: Callable[[list[str]], bool]) -> str | None:
    """The delimiter under which one of the first rows is a header, if there is one."""
    head = text[:_HEADER_SAMPLE]
    for delimiter in _DELIMITERS:
        if delimiter in head:
            first_rows = islice(csv_rows(head, delimiter, is_whole=False), HEADER_SEARCH_ROWS)
            if any(len(row.cells) > 1 and is_header(row.cells) for row in first_rows):
                return delimiter
    return None


def open_archive(data: bytes, limit: limits.Limit) -> zipfile.ZipFile:
    """The size that an archive declares can be trusted: zipfile never unpacks more than that."""
    before_slow_work()
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise DecklistError(f"The zip archive or workbook is damaged: {error}.") from None
    limit.enforce(sum(member.file_size for member in archive.infolist()))
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "xl/workbook.xml" in archive.namelist()


@lru_cache(maxsize=1)  # One workbook may be read as a sheet, then as a deck in every format.
def workbook_tabs(data: bytes) -> list[Tab]:
    """Each tab that holds anything."""
    if not is_workbook(open_archive(data, limits.WORKBOOK_BYTES)):
        raise DecklistError("The file is a zip archive or a document, not an xlsx workbook.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tabs = _load_tabs(data, with_values=False)
            if any(row.formulas for tab in tabs for row in tab.rows):
                tabs = list(map(_with_values, tabs, _load_tabs(data, with_values=True)))
    except LimitError:
        raise
    except Exception as error:  # openpyxl raises whatever its XML and zip layers do.
        raise DecklistError(f"The workbook is damaged: {str(error)[:_LONGEST_CAUSE]}.") from None
    return [tab for tab in tabs if tab.rows]


def _load_tabs(data: bytes, with_values: bool) -> list[Tab]:
    """openpyxl gives formulas or values, never both. With values, `formulas` are those stored."""
    from openpyxl import load_workbook

    tabs, cells_read = [], 0.0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=with_values).worksheets:
        sheet.reset_dimensions()  # Some writers declare a wrong size, and rows would be lost.
        tabs.append(tab := Tab(sheet.title, sheet.sheet_state != "visible", []))
        for line, cells in enumerate(sheet.iter_rows(), 1):
            cells_read += len(cells) or 0.1
            limits.WORKBOOK_CELLS.enforce(cells_read)
            formulas = tuple(
                at
                for at, cell in enumerate(cells)
                # A formula whose value is empty text keeps only the type of that value.
                if ((cell.value is not None or cell.data_type == "str") and with_values)
                or cell.data_type == "f"
            )
            texts = [_cell_text(cell.value) for cell in cells]
            if formulas or any(texts):
                tab.rows.append(Row(line, texts, formulas))
    return tabs


def _with_values(written: Tab, computed: Tab) -> Tab:
    by_line = {row.line: row for row in computed.rows}
    merged = []
    for row in written.rows:
        values = by_line.get(row.line, Row(row.line, []))
        lacking = tuple(sorted(set(row.formulas).difference(values.formulas)))
        cells = list(row.cells)
        for at in set(row.formulas).difference(lacking):
            cells[at] = values.cells[at]
        if any(cells):
            merged.append(Row(row.line, cells, lacking))
    return written._replace(rows=merged)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    value = getattr(value, "text", value)  # An array formula is an object.
    return "" if value is None else _EXCEL_ESCAPE.sub("", str(value))
