"""One file to its segments, or to the reason why it is not read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bibsite import limits, problems
from bibsite.config.reading import Reading
from bibsite.model import Record
from bibsite.problems import Place, Problem, Report, Unreadable
from bibsite.readers import archives, containers, dispatch, encodings, files, formats, refused, segments
from bibsite.readers.base import Item, Segment, Unrecognised, unreadable
from bibsite.readers.encodings import Detect
from bibsite.readers.refused import UNKNOWN
from bibsite.readers.segments.cutting import REMAINS
from bibsite.scanners import delimited

# Research data lies beside records, and searching all of it would take most of a minute.
_LARGE_BYTES, _OPENING_BYTES = 16 * 2**20, 2 * 2**20
_ADVICE = "export the records again, for example as BibTeX or RIS"
_NO_TITLES = (
    "this table has no title column with a column of authors, years or DOIs beside it;"
    " head them Title, Authors, Year and DOI"
)
_NO_OPENING = "this file is over 16 MB, and its first 2 MB hold no record; if it has any, split it"
_TO_IMPORT = "move it out of the records folder, and run `bibsite import` on it to turn its references into records"
_LIST_TITLE = re.compile(r"(?:\w+ )?(?:publications|papers|bibliography|references|talks)", re.I)
_TYPED = f"this looks like a typed list of references, which a build does not read; {_TO_IMPORT}"
_ARCHIVES = ("zip", "gzip")
_CONTAINERS = {
    **dict.fromkeys(_ARCHIVES, "this archive is not opened here; unpack it into the records folder"),
    "word": f"this is a word processor's document, which a build does not read; {_TO_IMPORT}",
    "locked": "this document is locked with a password; save it without one",
}


class Loaded(NamedTuple):
    segments: list[Segment]
    is_archive: bool = False  # its segments and problems may then name files inside it


def of_file(folder: Path, name: str, settings: Reading, detect: Detect, report: Report) -> Loaded:
    path = folder / name
    place = Place(files.printable(name))
    encoding = settings.encoding_of(name)
    try:
        size = path.stat().st_size
        if size > limits.FILE_BYTES:
            report(problems.error("too-large", place, "this file is over the limit of 256 MB; split it"))
            return Loaded([])
        with path.open("rb") as stream:
            if size > _LARGE_BYTES and not _opens_records(place.file, stream.read(_OPENING_BYTES), encoding, detect):
                report(_unrecognised(place, _NO_OPENING))
                return Loaded([])
            stream.seek(0)
            data = stream.read()
    except OSError as fault:
        report(problems.error("unreadable", place, f"this file cannot be opened: {fault.strerror}"))
        return Loaded([])
    if containers.kind(name, data) in _ARCHIVES:
        return Loaded(list(_of_archive(place.file, data, settings, detect, report)), is_archive=True)
    return Loaded(of_bytes(place.file, data, encoding, detect, report))


def _of_archive(archive: str, data: bytes, settings: Reading, detect: Detect, report: Report) -> Iterator[Segment]:
    """Markdown is the owner's own word, so none counts that came in an archive."""
    try:
        for name, content in archives.members(archive, data):
            encoding = settings.encoding_of(name) or settings.encoding_of(archive)
            if isinstance(content, Unreadable):
                report(unreadable(Place(name), content))
            elif len(content) > _LARGE_BYTES and not _opens_records(name, content[:_OPENING_BYTES], encoding, detect):
                report(_unrecognised(Place(name), _NO_OPENING))
            else:
                for part in of_bytes(name, content, encoding, detect, report):
                    if part.syntax == "markdown":
                        report(_unrecognised(part.place(), "Markdown is not read inside an archive; unpack it"))
                    else:
                        yield part
    except Unreadable as fault:
        report(unreadable(Place(archive), fault))


def of_bytes(name: str, data: bytes, encoding: str, detect: Detect, report: Report) -> list[Segment]:
    parts = segments.split(name, data, encoding, detect)
    if parts is None:
        report(_unrecognised(Place(name), _why_unknown(name, data, encoding, detect)))
        return []
    if files.is_readme(name):  # which quotes how to cite, unless its front matter makes it the owner's record
        parts = [part for part in parts if part.syntax == "markdown"]
    for doubt in islice(_doubts(parts), 1):
        report(doubt)
    return parts


def unrecognised(segment: Segment) -> Problem:
    """For a segment that no format of its syntax knows."""
    if segment.syntax in ("table", *segments.WORKBOOKS):
        return _unrecognised(segment.place(), _NO_TITLES)
    known = ", ".join(formats.labels(segment.syntax))
    unknown = f"{UNKNOWN} (it is not {known}); {_ADVICE}"
    if segment.file.lower().endswith((".html", ".htm")):  # of which the segment may be only a picture or a script
        unknown = f"this web page holds no records that a build reads; if it lists references, {_TO_IMPORT}"
    return _unrecognised(segment.place(), refused.reason(segment.text) or unknown)


def typed_pages(items: list[Item]) -> Iterator[Problem]:
    """A site's page of publications has a title in its front matter, and so passes for one work."""
    for record in (item for item in items if isinstance(item, Record) and item.body):
        is_signed = record.authors and not _LIST_TITLE.fullmatch(record.title.plain)  # themes name a page's author too
        is_work = is_signed or record.venue or record.identifiers or (record.ruling and record.ruling.key)
        if not is_work and refused.is_typed_list(record.body.html):
            counts = "counts as one work" if record.title else "is not read"
            message = f"this page {counts}, but looks like a typed list of references; {_TO_IMPORT}"
            yield problems.doubt("typed-list", record.place, message)


def _why_unknown(name: str, data: bytes, encoding: str, detect: Detect) -> str:
    if container := containers.kind(name, data):
        return _CONTAINERS.get(container, f"{UNKNOWN}; {_ADVICE}")
    if data.startswith(b"{\\rtf"):
        return _CONTAINERS["word"]
    text = detect(data, encoding).decode(data[:_OPENING_BYTES])
    if reason := refused.reason(text):
        return reason
    if not name.lower().endswith((".csv", ".tsv")) and refused.is_typed_list(text):
        return _TYPED
    return _NO_TITLES if _is_table(name, data) else f"{UNKNOWN}; {_ADVICE}"


def _unrecognised(place: Place, message: str) -> Problem:
    return Problem("error" if files.promises_records(place.file) else "warning", "unrecognised", place, message)


def _doubts(parts: list[Segment]) -> Iterator[Problem]:
    for part in parts:
        if part.guessed_encoding and (doubt := encodings.doubt(part.place(), part.guessed_encoding, part.text)):
            yield doubt


def _is_table(name: str, data: bytes) -> bool:
    """By its name, or by first lines that have the same number of separators."""
    lines = [line for line in data[:5000].splitlines()[:5] if line.strip(b"\0 ")]
    counts = ({line.count(mark) for line in lines} for mark in delimited.SEPARATORS.encode())
    regular = len(lines) > 1 and any(len(count) == 1 and min(count) > 1 for count in counts)
    return regular or name.lower().endswith((".csv", ".tsv"))


def _opens_records(name: str, opening: bytes, encoding: str, detect: Detect) -> bool:
    """Whether a large file is worth reading, by its opening."""
    if containers.is_one(opening):  # which may list its content at its end
        return True
    parts = segments.split(name, opening, encoding, detect) or []
    return any(part.syntax not in ("json", "xml") or _holds_a_record(part) for part in parts)


def _holds_a_record(segment: Segment) -> bool:
    with suppress(Unrecognised):
        for item in dispatch.read(segment):
            if isinstance(item, Record):
                return True
            if isinstance(item, Problem) and item.kind == "unrecognised":
                return False
        # A record with thousands of authors may be longer than the opening.
        return bool(REMAINS.search(segment.text))
    return False
