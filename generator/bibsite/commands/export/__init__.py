"""The merged works as data, as a formatted list or as a table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from bibsite import text
from bibsite.cite import bibtex, csl, ris, styles
from bibsite.commands.export import filters, latex, lists, table
from bibsite.commands.export.filters import Filters, Test, Unknown
from bibsite.config import FILE, Config
from bibsite.model import Bibliography, Group, Work
from bibsite.problems import Refusal

EXTENSIONS = {
    "csl-json": "json", "bibtex": "bib", "ris": "ris",
    "text": "txt", "markdown": "md", "html": "html", "latex": "tex", "csv": "csv",
}  # fmt: skip
LISTS = {"text": lists.as_text, "markdown": lists.as_markdown, "html": lists.as_html, "latex": latex.as_latex}
REPORTS = (*LISTS, "csv")  # these have sections and a style, and fold versions


class Request(Struct, frozen=True, kw_only=True):
    format: str
    filters: Filters = Filters()
    style: styles.Style = styles.Style("apa")
    title: str = ""
    all_versions: bool = False
    fragment: bool = False
    every_key: bool = False
    separator: str = ","


class File(NamedTuple):
    name: str
    works: Sequence[Work]
    text: str


class _Export(Struct, frozen=True, kw_only=True):
    """A request with its names looked up."""

    request: Request
    config: Config
    selected: list[Work]
    by_slug: dict[str, Work]
    groups: dict[str, Group]
    members: frozenset[str]
    sections: list[tuple[str, Test]]
    scope: list[str]  # what the filters chose, for the title


def whole(bibliography: Bibliography, config: Config, request: Request) -> File:
    export = _prepare(bibliography, config, request)
    return _file(export, "works", "", _folded(export, export.selected))


def per_group(bibliography: Bibliography, config: Config, request: Request, grouping: str = "") -> list[File]:
    """A file for each group, of one grouping if it is named, and last a file of the works that are in none of them."""
    export = _prepare(bibliography, config, request)
    try:
        groups = filters.grouping(bibliography, grouping) if grouping else bibliography.groups
    except Unknown as fault:
        raise Refusal(f"bibsite: error: {fault}") from fault
    if not groups:
        raise Refusal(f"bibsite: error: there are no groups; declare some as [[groups]] in {FILE}")
    works: dict[str, list[Work]] = {group.slug: [] for group in groups}
    for work in export.selected:
        for slug in work.groups:
            if slug in works:
                works[slug].append(work)
    files = [_file(export, group.slug, group.name, _folded(export, works[group.slug])) for group in groups]
    ungrouped = [work for work in _folded(export, export.selected) if works.keys().isdisjoint(work.groups)]
    return [*files, _file(export, "ungrouped", "In no group", ungrouped)]


def _prepare(bibliography: Bibliography, config: Config, request: Request) -> _Export:
    wanted = request.filters
    try:
        selected = filters.select(bibliography, wanted)
    except Unknown as fault:
        raise Refusal(f"bibsite: error: {fault}") from fault
    persons = [filters.person(bibliography, written) for written in wanted.people]
    members = [person for person in bibliography.persons if person.profile and person.profile.member]
    scope = [
        *(str(person.name) for person in persons),
        *(filters.group(bibliography, written).name for written in wanted.groups),
        *map(str, wanted.years),
        *(f"reporting year {years}" for years in wanted.reporting_years),
    ]
    return _Export(
        request=request,
        config=config,
        selected=selected,
        by_slug={work.slug: work for work in bibliography.works},
        groups={group.slug: group for group in bibliography.groups},
        members=frozenset(person.slug for person in (*members, *persons)),
        sections=list(_sections(bibliography, config)) if request.format in REPORTS else [],
        scope=scope,
    )


def _sections(bibliography: Bibliography, config: Config) -> Iterator[tuple[str, Test]]:
    for section in config.sections:
        try:
            yield text.squeeze(section.title), filters.of_section(bibliography, section)
        except Unknown as fault:
            place = config.place_of("sections")
            raise Refusal(f"{place}: error: in the section {section.title!r}, {fault}") from fault


def _folded(export: _Export, works: list[Work]) -> list[Work]:
    if export.request.format in REPORTS and not export.request.all_versions:
        return filters.fold(works, export.by_slug)
    return works


def _file(export: _Export, stem: str, subject: str, works: list[Work]) -> File:
    request = export.request
    if request.format == "csl-json":
        content = "".join(csl.array(csl.item(work, abstract=True, custom=True) for work in works))
    elif request.format == "bibtex" and request.every_key:
        content = "\n".join(bibtex.under_every_key(works))
    elif request.format in ("bibtex", "ris"):
        entry = bibtex.entry if request.format == "bibtex" else ris.entry
        content = "\n".join(entry(work, abstract=True, custom=True) for work in works)
    elif request.format == "csv":
        parts = _divided(export, works).items()
        rows = (table.Row(title, work, styles.reference(work, request.style)) for title, part in parts for work in part)
        content = table.as_csv(rows, export.members, export.groups, request.separator)
    else:
        content = "".join(LISTS[request.format](_listing(export, subject, works)))
    return File(f"{stem}.{EXTENSIONS[request.format]}", works, content)


def _divided(export: _Export, works: list[Work]) -> dict[str, list[Work]]:
    """Each work once: in the first of the owner's sections that takes it or, when there are none, under its year."""
    parts: dict[str, list[Work]] = {title: [] for title, _ in export.sections}
    for work in works:
        if export.sections:
            title = next((title for title, takes in export.sections if takes(work)), "Other works")
        else:
            title = str(work.year or work.status.capitalize() or "Undated")
        parts.setdefault(title, []).append(work)
    return {title: part for title, part in parts.items() if part}


def _listing(export: _Export, subject: str, works: list[Work]) -> lists.Listing:
    request = export.request
    parts, start = [], 1
    for title, part in _divided(export, works).items():
        entries = tuple(lists.entry(work, styles.reference(work, request.style, export.members)) for work in part)
        parts.append(lists.Part(title, entries, start))
        start += len(entries)
    scope = ", ".join(filter(None, (subject, *(() if request.title else export.scope))))
    return lists.Listing(
        title=text.squeeze(": ".join(filter(None, (request.title or export.config.title, scope)))),
        parts=tuple(parts),
        numbered=request.style.numbered,
        language=export.config.language,
        fragment=request.fragment,
    )
