"""Spreadsheets: each visible sheet is a table, and a record's line is its row."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from io import BytesIO
from typing import Any

from msgspec import structs

from bibsite import limits, problems
from bibsite.dates import DAY_ZERO
from bibsite.problems import Place, Problem, Unreadable
from bibsite.readers.base import Item, Segment, Unrecognised
from bibsite.readers.formats import tables
from bibsite.readers.formats.tables import repeats
from bibsite.scanners.delimited import Row

# A workbook is a zip archive, so a small file can unpack to a huge one. Real sheets shrink by a factor of 5 to 20.
_ALWAYS_UNPACKED = 16 * 2**20
_MOST_SHRINKAGE = 50
_MOST_ROWS = 2**20  # as in Excel
_MOST_CELLS = 20_000_000  # counting the empty ones to the left of a filled one
_TOO_LARGE = "this workbook unpacks to more than bibsite's limit; save the list of publications alone, as CSV"

# Each row's sheet and number, and its cells' values with the formats of those that are dates.
_Rows = Iterator[tuple[str, int, list[tuple[Any, str]]]]


def read(segment: Segment) -> Iterator[Item]:
    sheets = _sheets(segment.data, segment.syntax)
    passed_over = []
    for name, rows in sheets.items():
        try:
            for item in tables.read_rows(rows, segment.place(), segment.syntax):
                if isinstance(item, Problem) and len(sheets) > 1:
                    item = structs.replace(item, message=f"in the sheet {name!r}, {item.message}")
                yield item
        except Unrecognised:
            passed_over.append(name)
    if sheets and len(passed_over) == len(sheets):
        raise Unrecognised
    for name in passed_over:
        message = f"the sheet {name!r} is not read; head its columns Title, Authors and so on, or hide it"
        yield problems.warning("unrecognised", Place(segment.file), message)


def as_text(segment: Segment) -> str:
    """A line for each row, with tabs between its filled cells."""
    rows = (row for rows in _sheets(segment.data, segment.syntax).values() for row in rows)
    return "\n".join("\t".join(filter(None, row.cells)) for row in rows)


def _sheets(data: bytes, syntax: str) -> dict[str, list[Row]]:
    """The filled rows of each visible sheet that has any."""
    if syntax != "xls":
        _check_size(data)
    if syntax == "ods":
        _check_repeats(data)
    sheets: dict[str, list[Row]] = {}
    cells = length = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and other features that openpyxl leaves out
        for title, number, row in _xlsx_rows(data) if syntax == "xlsx" else _other_rows(data):
            texts = [_text(*cell) for cell in row]
            # One long string can be shared by any number of cells.
            cells, length = cells + len(texts) + 1, length + sum(map(len, texts))
            if number > _MOST_ROWS or cells > _MOST_CELLS or length > limits.FILE_BYTES:
                raise Unreadable(_TOO_LARGE)
            if any(texts):
                sheets.setdefault(title, []).append(Row(number, texts))
    return sheets


def _xlsx_rows(data: bytes) -> _Rows:
    """calamine reads these too, but does not say whether a cell shows a date's day."""
    import openpyxl

    with _damage_reported():
        workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state them wrongly
            for number, row in enumerate(sheet.iter_rows(), 1):
                if row or number > _MOST_ROWS:
                    yield sheet.title, number, list(map(_content, row))


def _content(cell: Any) -> tuple[Any, str]:
    return None if cell.data_type == "e" else cell.value, cell.number_format if isinstance(cell.value, date) else ""


def _other_rows(data: bytes) -> _Rows:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _damage_reported():
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            for number, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                yield about.name, number, [(value, "ymd") for value in row]


@contextmanager
def _damage_reported() -> Iterator[None]:
    """For calls into the libraries alone, which meet damage with exceptions of every class, Rust's panics included."""
    try:
        yield
    except (ImportError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as fault:
        raise Unreadable("this workbook is cut off or damaged; save it again, or save it as CSV") from fault


def _check_size(data: bytes) -> None:
    """zipfile never unpacks more than a member's stated size, so that can be trusted."""
    with _damage_reported(), zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    # Sheets and their strings are streamed. The other parts are held whole, as trees.
    held = (
        part.file_size
        for part in parts
        if part.filename.endswith(("styles.xml", "workbook.xml", "Types].xml", ".rels"))
    )
    if (
        unpacked > min(limits.FILE_BYTES, max(_ALWAYS_UNPACKED, _MOST_SHRINKAGE * len(data)))
        or sum(held) > _ALWAYS_UNPACKED
    ):
        raise Unreadable(_TOO_LARGE)


def _check_repeats(data: bytes) -> None:
    """calamine writes a whole sheet out before it gives a row, and ends the process when memory runs out."""
    with _damage_reported(), zipfile.ZipFile(BytesIO(data)) as archive, archive.open("content.xml") as content:
        extent = repeats.extent(content)
    if extent.cells > _MOST_CELLS or extent.letters > limits.FILE_BYTES:
        raise Unreadable(_TOO_LARGE)


def _text(value: Any, date_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        if value.year == 1905:  # a year, typed into a cell that is formatted for dates
            return str(value.toordinal() - DAY_ZERO.toordinal())
        shown = date_format.lower()
        return value.isoformat()[: 10 if "d" in shown else 7 if "m" in shown else 4]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", "").strip()
