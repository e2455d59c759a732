"""Zotero's notes and linked addresses, which stay private unless the settings name one of their tags."""

from collections.abc import Sequence

from msgspec.structs import replace

from bibsite import identifiers, limits, text
from bibsite.links.targets import Targets
from bibsite.model import Child, Link, Record, Work
from bibsite.problems import Place, Report, Unreadable, warning
from bibsite.text import Text, markup


def published(
    works: tuple[Work, ...], records: Sequence[Record], targets: Targets, tags: Sequence[str], report: Report
) -> tuple[Work, ...]:
    wanted = set(tags)
    children: dict[int, dict[Child, Place]] = {}
    for record in records:
        chosen = {child: record.place for child in record.children if not wanted.isdisjoint(child.tags)}
        if chosen and (at := targets.of_record(record)) is not None:
            children.setdefault(at, {}).update(chosen)
    return tuple(_with(work, children[at], report) if at in children else work for at, work in enumerate(works))


def _with(work: Work, children: dict[Child, Place], report: Report) -> Work:
    """Sorted, so that the order of files does not show."""
    ordered = sorted(children, key=lambda child: (child.note, child.title, child.url))
    notes = [("notes", note) for child in ordered if (note := _note(child, children[child], report))]
    known = {link.url for link in work.links}
    labels = {identifiers.web_address(child.url): text.squeeze(child.title) for child in ordered}
    links = [Link("other", url, label) for url, label in labels.items() if url and url not in known]
    return replace(work, annotations=tuple(dict.fromkeys((*work.annotations, *notes))), links=(*work.links, *links))


def _note(child: Child, place: Place, report: Report) -> Text:
    try:
        limits.check_length(len(child.note))
        return markup.parse(child.note)
    except Unreadable as fault:
        report(warning("bad-value", place, f"a note is not published: {fault}"))
        return text.NO_TEXT
