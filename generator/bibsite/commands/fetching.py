"""What `add` and `sync` share: from a download to a file that is known to be readable."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bibsite import build, readers, saving
from bibsite.config import Config
from bibsite.harvest import lookup, stable
from bibsite.harvest.client import Client, Failure
from bibsite.harvest.paging import Download, check_size
from bibsite.harvest.stable.base import Listing, without_emails
from bibsite.identifiers import Identifier
from bibsite.model import Library, Record
from bibsite.problems import Place, Problem, Refusal, Severity
from bibsite.readers import encodings, segments
from bibsite.readers.base import Segment
from bibsite.readers.dispatch.tagged import DIALECTS
from bibsite.text.fold import digest, slugify

_EXTENSIONS = {
    "bibtex": "bib",
    "cff": "cff",
    "json": "json",
    "marc-binary": "mrc",
    "table": "csv",
    **{workbook: workbook for workbook in segments.WORKBOOKS},
    "xml": "xml",
}


class Fetched(NamedTuple):
    file: str  # relative to the records folder
    data: bytes
    records: list[Record]
    remarks: tuple[str, ...] = ()  # for the owner to know


class NoRecords(Failure):
    pass


class ReaderFault(Failure):
    """The answer may be sound, but bibsite failed on it."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.trace = problem.trace


def failed(severity: Severity, place: Place | None, outcome: str, failure: Failure) -> Problem:
    trace = failure.trace if isinstance(failure, ReaderFault) else ""
    return Problem(severity, "fetch", place, f"{outcome}: {failure}", trace=trace)


def prepare(stem: str, download: Download, config: Config) -> Fetched:
    """The file to save. An answer that is empty, cut off or not records raises `Failure`."""
    check_size(len(download.data))
    parts = segments.split(stem, download.data) or []
    syntaxes = {segment.syntax for segment in parts}
    if "markdown" in syntaxes:
        raise Failure("the answer is Markdown, which would count as your own word; copy it in by hand")
    syntax = syntaxes.pop() if len(syntaxes) == 1 else ""
    raw, errors = _read(f"{stem}.{_EXTENSIONS.get(syntax, 'txt')}", download.data)
    if errors and not (download.counted and raw.records):
        raise _unreadable(errors[0], has_records=bool(raw.records))
    if not raw.records:
        raise NoRecords("; ".join(("the answer holds no records", *download.remarks)))

    published = {name.lower() for name in config.reading.publish_fields}
    private = _private(raw.records) - published
    listing = stable.listing(_stretches(parts, raw.records), private, DIALECTS, config.reading.publish_tags)
    fetched = _tidied(stem, listing, raw) if listing else raw
    left = _private(fetched.records) - published
    is_text = syntax not in segments.WORKBOOKS
    if fetched is raw and is_text and without_emails(text := encodings.decode(raw.data)) != text:
        left.add("e-mail addresses")
    if left:
        remark = f"{fetched.file} holds private fields that could not be taken out: {', '.join(sorted(left))}"
        return fetched._replace(remarks=(*fetched.remarks, remark))
    return fetched


def _unreadable(error: Problem, *, has_records: bool) -> Failure:
    if error.trace:
        return ReaderFault(error)
    if error.kind == "unrecognised" and not has_records:
        return Failure("the answer is in no format that bibsite knows")
    return Failure(f"the answer is cut off or damaged at line {_line(error)} ({error.message})")


def _tidied(stem: str, listing: Listing, raw: Fetched) -> Fetched:
    """The listing without its unreadable entries, or `raw` if that would cost a record."""
    tidied, errors = _read(f"{stem}.{listing.extension}", listing.encode())
    remarks = tuple(f"a record is left out: {error.message}" for error in errors)
    if errors:
        tidied, errors = _read(tidied.file, listing.without({_line(error) for error in errors}).encode())
    is_whole = not errors and sorted(map(_gist, tidied.records)) == sorted(map(_gist, raw.records))
    return tidied._replace(remarks=remarks) if is_whole else raw


def one_work(wanted: Identifier, folder: str, client: Client, config: Config) -> Fetched:
    """When no way works, the first one's failure says most."""
    failures = []
    for way in lookup.ways(wanted, client):
        try:
            return prepare(stem_of(wanted, folder), way(), config)
        except Failure as failure:
            failures.append(failure)
            if wanted.scheme == "doi" and failure.status not in (0, 406):
                break
    raise failures[0]


def stem_of(wanted: Identifier, folder: str) -> str:
    name = slugify(wanted.value.partition("://")[2] or wanted.key)
    return f"{folder}/{name}-{digest(wanted.key)}"


def library(config: Config, *, cache: bool = True) -> Library:
    """What the records folder holds now. Its problems are for `build` to report."""
    folder = config.path(config.records)
    if folder.is_file():
        raise Refusal(f"{folder}: error: fetched records need a folder; move this file into one and set `records`")
    if not folder.exists():
        return Library(files=0, records=())
    try:
        return build.read(config, build.Options(cache=cache), lambda problem: None)
    except Refusal:  # no record yet, but there may be profiles
        return readers.read(folder, config.reading, lambda problem: None)


def save(changes: Mapping[str, bytes | None], config: Config) -> None:
    """Write or remove files of the records folder. Removing comes last, so a failure loses no record."""
    folder = config.path(config.records)
    for name, data in changes.items():
        if data is not None:
            path = folder / name
            if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
                path.unlink()  # no build would read what it leads to
            saving.save(path, data)
    saving.patiently(partial((folder / name).unlink, missing_ok=True) for name in changes if changes[name] is None)


def _stretches(parts: Sequence[Segment], records: Sequence[Record]) -> list[stable.Stretch]:
    """The pieces into which a long text was cut are joined again, so that it is sorted as a whole."""
    lines = sorted(record.place.line for record in records)
    stretches = []
    for syntax, alike in groupby(parts, key=lambda segment: segment.syntax):
        for pieces in [list(alike)] if syntax in ("bibtex", "tagged") else ([segment] for segment in alike):
            text, first = "".join(piece.text for piece in pieces), pieces[0].line
            own = lines[bisect_left(lines, first) : bisect_right(lines, first + text.rstrip().count("\n"))]
            stretches.append(stable.Stretch(syntax, text, [line - first for line in own]))
    return stretches


def _read(file: str, data: bytes) -> tuple[Fetched, list[Problem]]:
    items = readers.read_bytes(file, data)
    errors = [item for item in items if isinstance(item, Problem) and item.severity == "error"]
    return Fetched(file, data, [item for item in items if isinstance(item, Record)]), errors


def _line(problem: Problem) -> int:
    return problem.place.line if problem.place else 1


def _private(records: Iterable[Record]) -> set[str]:
    return {name for record in records for name, _ in record.private}


def _gist(record: Record) -> tuple[str, int, int, list[Identifier]]:
    return record.title.plain, record.year or 0, len(record.authors), sorted(record.identifiers)
