"""Why a file or a segment gives no records, and what the owner can do about it."""

import re
from collections.abc import Iterator

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Problem
from bibsite.readers import containers, files, formats, refused, segments
from bibsite.readers.base import Item, Segment
from bibsite.readers.encodings import Detect
from bibsite.readers.refused import UNKNOWN
from bibsite.scanners import delimited

_DECODED_BYTES = 2 * 2**20
_ADVICE = "export the records again, for example as BibTeX or RIS"
_NO_TITLES = (
    "this table has no title column with a column of authors, years or DOIs beside it;"
    " head them Title, Authors, Year and DOI"
)
_TO_IMPORT = "move it out of the records folder, and run `bibsite import` on it to turn its references into records"
_LIST_TITLE = re.compile(r"(?:\w+ )?(?:publications|papers|bibliography|references|talks)", re.I)
_TYPED = f"this looks like a typed list of references, which a build does not read; {_TO_IMPORT}"
_CONTAINERS = {
    **dict.fromkeys(containers.ARCHIVES, "this archive is not opened here; unpack it into the records folder"),
    "word": f"this is a word processor's document, which a build does not read; {_TO_IMPORT}",
    "locked": "this document is locked with a password; save it without one",
}


def of_segment(segment: Segment) -> Problem:
    """For a segment that no format of its syntax knows."""
    if segment.syntax in ("table", *segments.WORKBOOKS):
        return files.unrecognised(segment.place(), _NO_TITLES)
    known = ", ".join(formats.labels(segment.syntax))
    unknown = f"{UNKNOWN} (it is not {known}); {_ADVICE}"
    if segment.file.lower().endswith((".html", ".htm")):  # of which the segment may be only a picture or a script
        unknown = f"this web page holds no records that a build reads; if it lists references, {_TO_IMPORT}"
    return files.unrecognised(segment.place(), refused.reason(segment.text) or unknown)


def reason(name: str, data: bytes, encoding: str, detect: Detect) -> str:
    """For a file in which no syntax was found."""
    if container := containers.kind(name, data):
        return _CONTAINERS.get(container, f"{UNKNOWN}; {_ADVICE}")
    if data.startswith(b"{\\rtf"):
        return _CONTAINERS["word"]
    text = detect(data, encoding).decode(data[:_DECODED_BYTES])
    if known := refused.reason(text):
        return known
    if not name.lower().endswith((".csv", ".tsv")) and refused.is_typed_list(text):
        return _TYPED
    return _NO_TITLES if _is_table(name, data) else f"{UNKNOWN}; {_ADVICE}"


def typed_pages(items: list[Item]) -> Iterator[Problem]:
    """A site's page of publications has a title in its front matter, and so passes for one work."""
    for record in (item for item in items if isinstance(item, Record) and item.body):
        is_signed = record.authors and not _LIST_TITLE.fullmatch(record.title.plain)  # themes name a page's author too
        is_work = is_signed or record.venue or record.identifiers or (record.ruling and record.ruling.key)
        if not is_work and refused.is_typed_list(record.body.html):
            counts = "counts as one work" if record.title else "is not read"
            message = f"this page {counts}, but looks like a typed list of references; {_TO_IMPORT}"
            yield problems.doubt("typed-list", record.place, message)


def _is_table(name: str, data: bytes) -> bool:
    """By its name, or by first lines that have the same number of separators."""
    lines = [line for line in data[:5000].splitlines()[:5] if line.strip(b"\0 ")]
    counts = ({line.count(mark) for line in lines} for mark in delimited.SEPARATORS.encode())
    regular = len(lines) > 1 and any(len(count) == 1 and min(count) > 1 for count in counts)
    return regular or name.lower().endswith((".csv", ".tsv"))
