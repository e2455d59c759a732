"""CSV and TSV: what databases export, and lists that people type."""

from collections.abc import Iterable, Iterator

from bibsite import problems
from bibsite.problems import Place
from bibsite.readers.base import Item, Segment, Unrecognised, attempt
from bibsite.readers.tables import cells, columns, delimited
from bibsite.readers.tables.delimited import Row
from bibsite.readers.tagged import fields, wos

_LONGEST_HEADER = 100_000


def separator_of(line: str) -> str:
    """What parts the headings, when this line is the header of a table of publications. Else empty."""
    known = {mark: len(columns.meanings(_headings(line, mark))) for mark in delimited.SEPARATORS if mark in line}
    return max(known, key=known.__getitem__) if any(known.values()) else ""


def read(segment: Segment) -> Iterator[Item]:
    """The segment starts with its header."""
    header = segment.text[:_LONGEST_HEADER].partition("\n")[0]
    separator = separator_of(header)
    if not separator:
        raise Unrecognised
    unquoted = separator == "\t" and columns.is_from_wos(_headings(header, separator))
    yield from read_rows(delimited.rows(segment.text, separator, one_line_each=unquoted), segment.place(), "csv")


def read_rows(rows: Iterable[Row], start: Place, format: str) -> Iterator[Item]:
    """The records under each header among these rows. Raises `Unrecognised` when there is no header."""
    header: list[str] = []
    meanings: columns.Meanings = {}
    for row in rows:
        place = Place(start.file, start.line + row.line - 1)
        if not any(cell.strip("-:=") for cell in row.cells):  # empty, or a rule
            continue
        # A text has been cut at each header. A sheet has not.
        if (not header or format != "csv") and (found := columns.meanings(row.cells)):
            header, meanings = row.cells, found
        elif header:
            items = attempt(place, _items, row, header, meanings, place, format)
            yield from items if isinstance(items, list) else [items]
    if not header:
        raise Unrecognised


def _headings(line: str, separator: str) -> list[str]:
    return next(delimited.rows(line[:_LONGEST_HEADER], separator)).cells


def _items(row: Row, header: list[str], meanings: columns.Meanings, place: Place, format: str) -> list[Item]:
    if row.damaged:
        return [problems.error("unreadable", place, "this row is cut off, or a quote in it is never closed; close it")]
    if format == "csv" and any(row.cells[len(header) :]):
        message = "this row has more cells than the header; put quotes around any value that holds the separator"
        return [problems.error("unreadable", place, message)]
    pairs = [(name or "unnamed column", cell) for name, cell in zip(header, row.cells, strict=False) if cell]
    meant = {meanings[name][0] for name, _ in pairs if name in meanings}
    # Rows of headings, totals and page text stand among the records.
    stub = format == "csv" and len(row.cells) <= 2 and len(row.cells) + 1 < len(header)
    if not meant & {"title", "doi", "pmid", "arxiv"} and len(pairs) > 2:
        return [problems.error("unreadable", place, "this row has no title or identifier; add one or remove the row")]
    if not meant & {"title", "doi", "pmid", "arxiv"} or (stub and not meant & {"year", "date", "doi"}):
        shown = next(filter(None, row.cells))[:40]
        message = f"the row {shown!r} describes no publication, so it is passed over; complete it or remove it"
        return [problems.warning("stray-row", place, message)]

    if columns.is_from_wos([name.upper() for name in header]):
        found = wos.interpret([(name.upper(), cell) for name, cell in pairs])
    else:
        found = cells.interpret(pairs, meanings | {"unnamed column": ("private", 0)})
    if row.unfinished and len(row.cells) < len(header):
        found.doubts.append("the file ends inside this row, so it may be cut off; check it and save the file again")
    elif len(pairs) == 1 and "title" in meant:
        found.doubts.append("this row has only a title; add its authors and year, or remove it if it is a heading")
    return fields.convert(found, place, format)
