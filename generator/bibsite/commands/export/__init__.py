"""The merged works as data, as a formatted list or as a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from bibsite import filing, languages, plugins, text
from bibsite.cite import bibtex, csl, ris, styles
from bibsite.commands.export import filters, latex, lists, marks, table
from bibsite.commands.export.filters import Filters, Test, Unknown
from bibsite.config import FILE, Config
from bibsite.model import Bibliography, Group, Work
from bibsite.pages import arrangement
from bibsite.problems import Refusal
from bibsite.render import themes
from bibsite.render.words import Catalogue, counted, fill, site_title, table_word


class Request(Struct, frozen=True, kw_only=True):
    format: str
    filters: Filters = Filters()
    style: styles.Style = styles.Style("apa")
    title: str = ""
    all_versions: bool = False
    fragment: bool = False
    every_key: bool = False
    separator: str = ","
    sort: Literal["date", "author", "title"] = "date"
    number: Literal["", "up", "down"] = ""  # empty leaves it to the style
    marks: bool = False


class File(NamedTuple):
    name: str
    works: Sequence[Work]
    content: bytes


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
    words: Catalogue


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
    return [*files, _file(export, "ungrouped", str(export.words["ungrouped"]), ungrouped)]


def _prepare(bibliography: Bibliography, config: Config, request: Request) -> _Export:
    wanted = request.filters
    try:
        selected = filters.select(bibliography, wanted)
    except Unknown as fault:
        raise Refusal(f"bibsite: error: {fault}") from fault
    persons = [filters.person(bibliography, written) for written in wanted.people]
    members = [person for person in bibliography.persons if person.profile and person.profile.member]
    words = themes.words_of(config)
    scope = [
        *(str(person.name) for person in persons),
        *(filters.group(bibliography, written).name for written in wanted.groups),
        *map(str, wanted.years),
        *map(str, wanted.months),
        *(fill(str(words["reporting_years"]), years=years) for years in wanted.reporting_years),
        *([str(words["selected"])] if wanted.selected else ()),
    ]
    return _Export(
        request=request,
        config=config,
        selected=_sorted(selected, request.sort),
        by_slug={work.slug: work for work in bibliography.works},
        groups={group.slug: group for group in bibliography.groups},
        members=frozenset(person.slug for person in (*members, *persons)),
        sections=list(_sections(bibliography, config)) if request.format in REPORTS else [],
        scope=scope,
        words=words,
    )


def _sorted(works: list[Work], order: str) -> list[Work]:
    if order == "author":
        return sorted(works, key=arrangement.alphabetical)
    return sorted(works, key=filing.by_title) if order == "title" else works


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
    form = FORMATS.get(export.request.format) or _plugged(export.request.format)
    written = form.write(export, subject, works)
    content = written.encode(errors="replace") if isinstance(written, str) else written
    return File(f"{stem}.{form.extension}", works, content)


def _as_csl(export: _Export, subject: str, works: list[Work]) -> str:
    return "".join(csl.array(csl.item(work, abstract=True, custom=True) for work in works))


def _as_bibtex(export: _Export, subject: str, works: list[Work]) -> str:
    if export.request.every_key:
        return "\n".join(bibtex.under_every_key(works))
    return "\n".join(bibtex.entry(work, abstract=True, custom=True) for work in works)


def _as_ris(export: _Export, subject: str, works: list[Work]) -> str:
    return "\n".join(ris.entry(work, abstract=True, custom=True) for work in works)


def _as_csv(export: _Export, subject: str, works: list[Work]) -> str:
    style, parts = export.request.style, _divided(export, works).items()
    rows = (table.Row(title, work, styles.reference(work, style)) for title, part in parts for work in part)
    return table.as_csv(rows, export.members, export.groups, export.request.separator)


def _as_list(export: _Export, subject: str, works: list[Work]) -> str:
    return "".join(LISTS[export.request.format](_listing(export, subject, works)))


def _as_docx(export: _Export, subject: str, works: list[Work]) -> bytes:
    from bibsite.commands.export import word

    return word.as_docx(_listing(export, subject, works))


class Format(NamedTuple):
    extension: str
    write: Callable[[_Export, str, list[Work]], str | bytes]  # given the name of the file's group, if it has one
    is_report: bool = False  # it has sections and a style, and folds versions


FORMATS = {
    "csl-json": Format("json", _as_csl),
    "bibtex": Format("bib", _as_bibtex),
    "ris": Format("ris", _as_ris),
    "text": Format("txt", _as_list, is_report=True),
    "markdown": Format("md", _as_list, is_report=True),
    "html": Format("html", _as_list, is_report=True),
    "latex": Format("tex", _as_list, is_report=True),
    "docx": Format("docx", _as_docx, is_report=True),
    "csv": Format("csv", _as_csv, is_report=True),
}
LISTS = {"text": lists.as_text, "markdown": lists.as_markdown, "html": lists.as_html, "latex": latex.as_latex}
LIST_FORMATS = (*LISTS, "docx")
REPORTS = tuple(name for name, form in FORMATS.items() if form.is_report)


def format_names() -> list[str]:
    return list(dict.fromkeys([*FORMATS, *plugins.names("exports")]))


def _plugged(name: str) -> Format:
    plugin = plugins.of_kind("exports")[name]
    function = plugin.load()

    def write(export: _Export, subject: str, works: list[Work]) -> str:
        try:
            content = function(tuple(works))
            if not isinstance(content, str):
                raise TypeError(f"it gave a {type(content).__name__}, not a str")
        except Exception as fault:
            raise Refusal(f"bibsite: error: {plugin.failure('failed', fault)}") from fault
        return content

    return Format(getattr(function, "extension", name), write)


def _divided(export: _Export, works: list[Work]) -> dict[str, list[Work]]:
    """Each work once: in the first of the owner's sections that takes it or, when there are none, under its year.

    Years would break up a list from A to Z, so that is one part with no title.
    """
    parts: dict[str, list[Work]] = {title: [] for title, _ in export.sections}
    for work in works:
        if export.sections:
            title = next((title for title, takes in export.sections if takes(work)), str(export.words["other_works"]))
        else:
            title = _period(work, export.words) if export.request.sort == "date" else ""
        parts.setdefault(title, []).append(work)
    return {title: part for title, part in parts.items() if part}


def _period(work: Work, words: Catalogue) -> str:
    if work.year:
        return str(work.year)
    if work.status:
        return (table_word(words, "statuses", work.status) or work.status).capitalize()
    return table_word(words, "dates", "undated")


def _entry(export: _Export, work: Work) -> lists.Entry:
    entry = lists.entry(work, styles.reference(work, export.request.style, export.members))
    return entry._replace(before=f"[{export.words['retracted']}] {entry.before}") if work.retracted else entry


def _listing(export: _Export, subject: str, works: list[Work]) -> lists.Listing:
    request = export.request
    start, step = (len(works), -1) if request.number == "down" else (1, 1)
    parts = []
    for title, part in _divided(export, works).items():
        shown = map(marks.in_names, part) if request.marks else part
        entries = tuple(_entry(export, work) for work in shown)
        parts.append(lists.Part(title, entries, start, step))
        start += step * len(entries)
    name = request.title or site_title(export.config.title, export.words)
    scope = ", ".join(filter(None, (subject, *(() if request.title else export.scope))))
    return lists.Listing(
        title=text.squeeze(": ".join(filter(None, (name, scope)))),
        parts=tuple(parts),
        numbered=bool(request.number) or request.style.numbered,
        language=languages.for_browsers(export.config.language),
        fragment=request.fragment,
        total=counted(len(works), "works", export.words),
        marked=request.marks,
        legend=marks.legend(works, export.config.site, export.words) if request.marks else "",
    )
