"""One file to its segments, or to the reason why it is not read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bibsite import limits, problems
from bibsite.config.reading import Reading
from bibsite.model import Record
from bibsite.problems import Place, Problem, Report, Unreadable
from bibsite.readers import containers, dispatch, encodings, files, segments
from bibsite.readers.base import Segment, Unrecognised, unreadable
from bibsite.readers.encodings import Detect
from bibsite.readers.segments.cutting import REMAINS

# Research data lies beside records, and searching all of it would take most of a minute.
_LARGE_BYTES, _OPENING_BYTES = 16 * 2**20, 2 * 2**20
_NO_OPENING = "this file is over 16 MB, and its first 2 MB hold no record; if it has any, split it"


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
                report(files.unrecognised(place, _NO_OPENING))
                return Loaded([])
            stream.seek(0)
            data = stream.read()
    except OSError as fault:
        report(problems.error("unreadable", place, f"this file cannot be opened: {fault.strerror}"))
        return Loaded([])
    if containers.kind(name, data) in containers.ARCHIVES:
        return Loaded(list(_of_archive(place.file, data, settings, detect, report)), is_archive=True)
    return Loaded(of_bytes(place.file, data, encoding, detect, report))


def _of_archive(archive: str, data: bytes, settings: Reading, detect: Detect, report: Report) -> Iterator[Segment]:
    """Markdown is the owner's own word, so none counts that came in an archive."""
    from bibsite.readers import archives

    try:
        for name, content in archives.members(archive, data):
            encoding = settings.encoding_of(name) or settings.encoding_of(archive)
            if isinstance(content, Unreadable):
                report(unreadable(Place(name), content))
            elif len(content) > _LARGE_BYTES and not _opens_records(name, content[:_OPENING_BYTES], encoding, detect):
                report(files.unrecognised(Place(name), _NO_OPENING))
            else:
                for part in of_bytes(name, content, encoding, detect, report):
                    if part.syntax == "markdown":
                        report(files.unrecognised(part.place(), "Markdown is not read inside an archive; unpack it"))
                    else:
                        yield part
    except Unreadable as fault:
        report(unreadable(Place(archive), fault))


def of_bytes(name: str, data: bytes, encoding: str, detect: Detect, report: Report) -> list[Segment]:
    parts = segments.split(name, data, encoding, detect)
    if parts is None:
        from bibsite.readers import unknown

        report(files.unrecognised(Place(name), unknown.reason(name, data, encoding, detect)))
        return []
    if files.is_readme(name):  # which quotes how to cite, unless its front matter makes it the owner's record
        parts = [part for part in parts if part.syntax == "markdown"]
    for doubt in islice(_doubts(parts), 1):
        report(doubt)
    return parts


def _doubts(parts: list[Segment]) -> Iterator[Problem]:
    for part in parts:
        if part.guessed_encoding and (doubt := encodings.doubt(part.place(), part.guessed_encoding, part.text)):
            yield doubt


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
