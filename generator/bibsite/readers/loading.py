"""One file to its segments, or to the reason why it is not read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bibsite import limits, problems
from bibsite.model import Record
from bibsite.problems import Place, Problem, Report
from bibsite.readers import dispatch, encodings, files, formats, segments
from bibsite.readers.base import Segment, Unrecognised
from bibsite.readers.encodings import Detect
from bibsite.readers.segments.cutting import REMAINS
from bibsite.scanners import delimited

# Research data lies beside records, and searching all of it would take most of a minute.
_LARGE_BYTES, _OPENING_BYTES = 16 * 2**20, 2 * 2**20
_ADVICE = "export the records again, for example as BibTeX or RIS"
_NO_TITLES = (
    "this table has no title column with a column of authors, years or DOIs beside it;"
    " head them Title, Authors, Year and DOI"
)


def of_file(folder: Path, name: str, encoding: str, detect: Detect, report: Report) -> list[Segment]:
    path = folder / name
    # A name that is not valid Unicode could be neither printed nor shown.
    place = Place(name.encode(errors="replace").decode())
    try:
        size = path.stat().st_size
        if size > limits.FILE_BYTES:
            report(problems.error("too-large", place, "this file is over the limit of 256 MB; split it"))
            return []
        with path.open("rb") as stream:
            if size > _LARGE_BYTES and not _opens_records(place.file, stream.read(_OPENING_BYTES), encoding, detect):
                message = "this file is over 16 MB, and its first 2 MB hold no record; if it has any, split it"
                report(_unrecognised(place, message))
                return []
            stream.seek(0)
            data = stream.read()
    except OSError as fault:
        report(problems.error("unreadable", place, f"this file cannot be opened: {fault.strerror}"))
        return []
    return of_bytes(place.file, data, encoding, detect, report)


def of_bytes(name: str, data: bytes, encoding: str, detect: Detect, report: Report) -> list[Segment]:
    parts = segments.split(name, data, encoding, detect)
    if parts is None:
        unknown = f"this is in no format that bibsite knows; {_ADVICE}"
        report(_unrecognised(Place(name), _NO_TITLES if _is_table(name, data) else unknown))
        return []
    if files.is_readme(name):  # which quotes how to cite, unless its front matter makes it the owner's record
        parts = [part for part in parts if part.syntax == "markdown"]
    for doubt in islice(_doubts(parts), 1):
        report(doubt)
    return parts


def unrecognised(segment: Segment) -> Problem:
    """For a segment that no format of its syntax knows."""
    if segment.syntax in ("table", "xlsx"):
        return _unrecognised(segment.place(), _NO_TITLES)
    known = ", ".join(formats.labels(segment.syntax))
    return _unrecognised(segment.place(), f"this is in no format that bibsite knows (it is not {known}); {_ADVICE}")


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
    if opening.startswith(segments.ZIP):  # which lists its content at its end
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
