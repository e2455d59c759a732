"""CSV and TSV: what databases export, and lists that people type."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Remarks, Segment, Unrecognised, gather
from bibsite.readers.formats.tables import cells, columns
from bibsite.readers.schemas import fields, wos
from bibsite.scanners import delimited
from bibsite.scanners.delimited import Row

LONGEST_HEADER = 20_000
_UNNAMED = "unnamed column"
_IDENTIFYING = frozenset(("title", "original_title", "doi", "pmid", "arxiv"))
_TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt")
# A spreadsheet stores "Apr 2020" as the first of April, and in these we cannot see whether the cell shows a day.
_FORMATS_UNSEEN = ("xls", "ods")
_FIRST_OF_A_MONTH = re.compile(r"(?<=^\d{4}-\d\d)-01$")
# Embase can also write each record as a table of its own, with a row for each field.
_SIDEWAYS = '"TITLE","'


class Header(NamedTuple):
    names: list[str]
    meanings: columns.Meanings
    plain: frozenset[str]
    from_wos: bool


def separator_of(line: str) -> str:
    """What parts the headings, when this line starts a table of publications. Else empty."""
    known = {mark: len(columns.meanings(_headings(line, mark))) for mark in delimited.SEPARATORS if mark in line}
    if any(known.values()):
        return max(known, key=known.__getitem__)
    return "," if line.startswith(_SIDEWAYS) else ""


def read(segment: Segment) -> Iterator[Item]:
    """The segment starts with its header."""
    line = segment.text[:LONGEST_HEADER].partition("\n")[0]
    separator = separator_of(line)
    if not separator:
        raise Unrecognised
    header = _header(_headings(line, separator))
    unquoted = separator == "\t" and bool(header and header.from_wos)
    rows = delimited.rows(segment.text, separator, one_line_each=unquoted)
    yield from read_rows(rows if header else _upright(rows), segment.place(), "csv")


def read_rows(rows: Iterable[Row], start: Place, format: str) -> Iterator[Item]:
    """The records under each header among these rows. Raises `Unrecognised` when there is no header."""
    header = None
    for row in rows:
        place = Place(start.file, start.line + row.line - 1)
        if not any(cell.strip("-:=") for cell in row.cells):  # empty, or a rule
            continue
        # A text has been cut at each header. A sheet has not.
        if (not header or format != "csv") and (found := _header(row.cells)):
            header = found
        elif header:
            yield from gather(place, _record, row, header, format)
    if not header:
        raise Unrecognised


def _headings(line: str, separator: str) -> list[str]:
    return next(delimited.rows(line[:LONGEST_HEADER], separator)).cells


def _header(names: list[str]) -> Header | None:
    if not (meanings := columns.meanings(names)):
        return None
    # What stands under no heading is likely to be somebody's remarks.
    meanings[_UNNAMED] = ("private", 0)
    plain = frozenset(map(columns.plain, names))
    return Header([name or _UNNAMED for name in names], meanings, plain, columns.is_from_wos(names))


def _upright(rows: Iterable[Row]) -> list[Row]:
    filled = [row for row in rows if len(row.cells) > 1]
    values = ["; ".join(filter(None, row.cells[1:])) for row in filled]
    return [Row(1, [row.cells[0] for row in filled]), Row(1, values, any(row.damaged for row in filled))]


def _record(row: Row, remarks: Remarks, header: Header, format: str) -> Iterator[Record]:
    pairs = [(name, cell) for name, cell in zip(header.names, row.cells, strict=False) if cell]
    if header.names[0] == _UNNAMED and row.cells[0].isdecimal():  # R and pandas number their rows
        del pairs[0]
    meant = {header.meanings[name][0] for name, _ in pairs if name in header.meanings}
    if fault := _fault(row, header, meant, remarks.place, is_text=format == "csv"):
        remarks.problems.append(fault)
        return
    if header.from_wos:
        found = wos.interpret([(name.upper(), cell) for name, cell in pairs])
    else:
        found = cells.interpret(pairs, header.meanings, header.plain)
    if format in _FORMATS_UNSEEN:
        for meaning in ("year", "date"):
            found.put(meaning, *(_FIRST_OF_A_MONTH.sub("", written) for written in found.all(meaning)))
    if row.unfinished and len(row.cells) < len(header.names):
        found.doubts.append("the file ends inside this row, so it may be cut off; check it and save the file again")
    elif len(pairs) == 1 and "title" in meant:
        found.doubts.append("this row has only a title; add its authors and year, or remove it if it is a heading")
    yield fields.convert(found, remarks, format)


def _fault(row: Row, header: Header, meant: set[str], place: Place, is_text: bool) -> Problem | None:
    """Why the row is not read. Rows of headings, totals and page text stand among the records, and lose nothing."""
    filled = list(filter(None, row.cells))
    if row.damaged:
        return problems.error("unreadable", place, "this row is cut off, or a quote in it is never closed; close it")
    if is_text and any(row.cells[len(header.names) :]):
        message = "this row has more cells than the header; put quotes around any value that holds the separator"
        return problems.error("unreadable", place, message)
    total = filled[0].lower().rstrip(":") in _TOTALS and not any(cell[0].isalpha() for cell in filled[1:])
    if not (total or meant & _IDENTIFYING) and len(filled) > 2:
        return problems.error("unreadable", place, "this row has no title or identifier; add one or remove the row")
    short = is_text and len(row.cells) <= 2 and len(row.cells) + 1 < len(header.names)
    if total or not meant & _IDENTIFYING or (short and not meant & {"year", "date", "doi"}):
        message = f"the row {filled[0][:40]!r} describes no publication, so it is passed over; complete it or remove it"
        return problems.warning("stray-row", place, message)
    return None
