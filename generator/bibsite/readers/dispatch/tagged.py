"""Tagged text: a field on each line. The formats share `lines` and `fields`, and differ by a `Dialect`."""

from collections.abc import Iterator

from bibsite import limits, problems
from bibsite.problems import Place, Unreadable
from bibsite.readers import formats
from bibsite.readers.base import Item, Segment, Unrecognised, attempt
from bibsite.readers.formats import wos
from bibsite.readers.schemas import fields
from bibsite.scanners import lines
from bibsite.scanners.lines import Entry

DIALECTS = [format.DIALECT for format in formats.modules("tagged")]


def read(segment: Segment) -> Iterator[Item]:
    entry, any_closed = None, False
    for entry in lines.entries(segment.text, DIALECTS):
        place = segment.place(entry.line)
        any_closed |= entry.closed
        converted = attempt(place, _items, entry, place, any_closed)
        yield from converted if isinstance(converted, list) else [converted]
    if not entry and not wos.NO_RECORDS.match(segment.text):
        raise Unrecognised


def _items(entry: Entry, place: Place, any_closed: bool) -> list[Item]:
    if len(entry.pairs) >= lines.MOST_FIELDS:
        limit = f"{lines.MOST_FIELDS:,} fields and {limits.AUTHORS:,} authors"
        raise Unreadable(f"this record is over the limit of {limit}; shorten it")
    dialect = entry.dialect
    found = dialect.interpret(entry.pairs)
    if any(len({value for tag, value in entry.pairs if tag == once}) > 1 for once in dialect.once):
        found.doubts.append("this record has two titles, and only the first is read; if it is two records, part them")
    items = fields.convert(found, place, dialect.format)
    if entry.closed or not dialect.needs_end(entry.pairs):
        return items
    # Hand-made files often lack the last line. One that had it so far and stops in mid-line is a broken download.
    if not found.first("title") or (entry.mid_line and any_closed):
        return [
            problems.error("cut-off", place, f"this record is cut off before its {dialect.end} line; export it again")
        ]
    message = f"this record has no {dialect.end} line, so it may be cut off; check it and export it again"
    return [problems.warning("cut-off", place, message), *items]
