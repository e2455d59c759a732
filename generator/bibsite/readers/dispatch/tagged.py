"""Tagged text: a field on each line. The formats share `lines` and `fields`, and differ by a `Dialect`."""

from collections.abc import Iterator

from bibsite import limits, problems
from bibsite.model import Record
from bibsite.problems import Unreadable
from bibsite.readers import formats
from bibsite.readers.base import Item, Remarks, Segment, Unrecognised, gather
from bibsite.readers.formats import wos
from bibsite.readers.schemas import fields
from bibsite.scanners import lines
from bibsite.scanners.lines import Entry

DIALECTS = [format.DIALECT for format in formats.modules("tagged")]


def read(segment: Segment) -> Iterator[Item]:
    entry, any_closed = None, False
    for entry in lines.entries(segment.text, DIALECTS):
        any_closed |= entry.closed
        yield from gather(segment.place(entry.line), _record, entry, any_closed)
    if not entry and not wos.NO_RECORDS.match(segment.text):
        raise Unrecognised


def _record(entry: Entry, remarks: Remarks, any_closed: bool) -> Iterator[Record]:
    if len(entry.pairs) >= lines.MOST_FIELDS:
        limit = f"{lines.MOST_FIELDS:,} fields and {limits.AUTHORS:,} authors"
        raise Unreadable(f"this record is over the limit of {limit}; shorten it")
    dialect = entry.dialect
    found = dialect.interpret(entry.pairs)
    if any(len({value for tag, value in entry.pairs if tag == once}) > 1 for once in dialect.once):
        found.doubts.append("this record has two titles, and only the first is read; if it is two records, part them")
    if not entry.closed and dialect.needs_end(entry.pairs):
        # Hand-made files often lack the last line. One that had it so far and stops in mid-line is a broken download.
        if not found.first("title") or (entry.mid_line and any_closed):
            message = f"this record is cut off before its {dialect.end} line; export it again"
            remarks.problems.append(problems.error("cut-off", remarks.place, message))
            return
        remarks.warn(
            "cut-off", f"this record has no {dialect.end} line, so it may be cut off; check it and export it again"
        )
    yield fields.convert(found, remarks, dialect.format)
