"""Files to records, in three steps: split each file into segments, parse each segment, then find attachments."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import structs

from bibsite import answers, findings
from bibsite.answers import Answer
from bibsite.config.reading import Reading
from bibsite.model import Essay, Finding, Library, NewsItem, Profile, Record
from bibsite.problems import Place, Problem, Report
from bibsite.readers import attachments, dispatch, encodings, files, formats, loading, tidy, usernames
from bibsite.readers.base import Item, Segment, Unrecognised, unreadable
from bibsite.readers.formats.bibtex import borrowing
from bibsite.readers.values import letters
from bibsite.text import latex, markup

ParseAll = Callable[[list[Segment]], Iterable[list[Item]]]


def parse(segment: Segment) -> list[Item]:
    items = list(tidy.tidy_all(_untidied(segment)))
    if segment.syntax == "markdown":
        from bibsite.readers import unknown

        return [*items, *unknown.typed_pages(items)]
    return items


def _untidied(segment: Segment) -> Iterator[Item]:
    try:
        segment = structs.replace(segment, text=letters.repaired_lines(segment.text))
        for item in dispatch.read(segment):
            yield formats.with_standing(item) if isinstance(item, Record) else item
    except Unrecognised:
        from bibsite.readers import unknown

        yield unknown.of_segment(segment)
    except ImportError:
        raise
    except Exception as fault:
        yield unreadable(segment.place(), fault)


def parse_each(found: Sequence[Segment]) -> Iterator[list[Item]]:
    return map(parse, found)


def read(
    records: Path,
    settings: Reading,
    report: Report,
    parse_all: ParseAll = parse_each,
    detect: encodings.Detect = encodings.detect,
) -> Library:
    """Read a folder or one file. `parse_all` and `detect` may use a cache or other processes."""
    folder = files.folder_of(records)
    documents = attachments.published(folder, settings)
    names = sorted(set(files.discover(records, report)).difference(documents))
    items: list[Item] = []
    parts: list[Segment] = []
    packed: set[str] = set()  # the files that are archives
    looked_up: list[Finding] = []
    for name in names:
        if name.rpartition("/")[2] == findings.NAME:
            looked_up += findings.read(folder, name, items.append)
        elif name != answers.FILE:
            loaded = loading.of_file(folder, name, settings, detect, items.append)
            parts += loaded.segments
            if loaded.is_archive:
                packed.add(files.printable(name))
    for parsed in parse_all(_with_loans(parts, packed)):
        items += parsed
    if packed:
        from bibsite.readers import archives

        items = archives.summed_up(items, packed)
    given: list[Answer] = []
    if answers.FILE in names:
        from bibsite.readers import answered

        given = answered.read(folder, items.append)
    kept, attached = _attach(items, folder, settings, packed)
    for item in kept:
        if isinstance(item, Problem) and not _is_about_a_notice(item):
            report(item)
    profiles = tuple(item for item in kept if isinstance(item, Profile))
    credited = usernames.resolved([item for item in kept if isinstance(item, Record)], profiles, report)
    return Library(
        files=len(set(names) - attached),
        records=tuple(_published(record, settings) for record in credited),
        profiles=profiles,
        essays=tuple(item for item in kept if isinstance(item, Essay)),
        news=tuple(item for item in kept if isinstance(item, NewsItem)),
        answers=tuple(given),
        findings=tuple(looked_up),
        documents=documents,
    )


def read_bytes(name: str, data: bytes) -> list[Item]:
    """What one file says by itself, without looking for its attachments."""
    items: list[Item] = []
    parts = loading.of_bytes(name, data, "", encodings.detect, items.append)
    return items + [item for segment in borrowing.lend(parts) for item in parse(segment)]


def _attach(items: list[Item], folder: Path, settings: Reading, packed: set[str]) -> tuple[list[Item], set[str]]:
    """The items with their attachments, in the order of files and lines, and the files that are attached."""

    def file_of(item: Item) -> str:
        return files.on_disk(_place(item).file, packed)

    found: list[Item] = []
    shelf = attachments.Shelf(folder, settings, found.append, {})
    for item in items:
        found.append(_with_attachments(item, shelf))
    # A file that a record attaches is not read as records, unless it is the one that does the attaching.
    attached = shelf.attached.keys() - {file_of(item) for item in found if _attaches_itself(item, packed)}
    for file in sorted(attached and attached & {file_of(item) for item in found if isinstance(item, Record)}):
        found += attachments.unread(file, shelf)
    kept = (item for item in found if item.place and not (attached and file_of(item) in attached))
    return sorted(kept, key=_place), attached


def _with_loans(parts: list[Segment], packed: set[str]) -> list[Segment]:
    """An archive may be somebody's code, so its BibTeX lends nothing to the files outside archives."""
    if not packed:
        return borrowing.lend(parts)
    loose = [part for part in parts if files.on_disk(part.file, packed) not in packed]
    inside = [part for part in borrowing.lend(parts) if files.on_disk(part.file, packed) in packed]
    return [*borrowing.lend(loose), *inside]


def _is_about_a_notice(problem: Problem) -> bool:
    unknown = problem.kind == "unrecognised" and problem.severity == "warning"
    return unknown and files.may_be_notice(_place(problem).file)


def _with_attachments(item: Item, shelf: attachments.Shelf) -> Item:
    match item:
        case Record():
            return attachments.of_record(item, shelf)
        case Profile():
            return attachments.of_profile(item, shelf)
        case Essay():
            return attachments.of_essay(item, shelf)
        case NewsItem():
            return attachments.of_news(item, shelf)
    return item


def _attaches_itself(item: Item, packed: set[str]) -> bool:
    links = item.links if isinstance(item, Record) else ()
    return bool(links) and any(link.file == files.on_disk(_place(item).file, packed) for link in links)


def _place(item: Item) -> Place:
    return item.place or Place("")


def _published(record: Record, settings: Reading) -> Record:
    """Move the fields that the settings publish to where pages show them."""
    if not settings.publish_fields:
        return record
    wanted = {name.lower() for name in settings.publish_fields}
    as_text = latex.parse if record.format == "bibtex" else markup.parse
    shown = [(name, as_text(value)) for name, value in record.private if name in wanted]
    shown += [(name, markup.parse(value)) for name, value in record.custom if name in wanted]
    private = tuple(field for field in record.private if field[0] not in wanted)
    return structs.replace(record, annotations=(*record.annotations, *shown), private=private)
