"""The fields that `site.fields` shows as marks on authors, and those that it could show as buttons."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bibsite import names, ownfields
from bibsite.config.site import Site
from bibsite.likeness import compatible
from bibsite.model import Work
from bibsite.names.name import Mark
from bibsite.problems import Problem, Report, doubt

# Programs write these for themselves.
NOT_FOR_VISITORS = frozenset(("biburl", "bibsource", "adsurl", "ee", "eprint", "copyright", "rights", "source"))


def marked(works: tuple[Work, ...], settings: Site, report: Report) -> tuple[Work, ...]:
    for field, mark in ownfields.marks(settings):
        works = tuple(_marked(work, field.name, mark, report) for work in works)
    return works


def _marked(work: Work, field: str, mark: Mark, report: Report) -> Work:
    written = ownfields.value(work, field)
    if not written:
        return work
    authors = list(work.authors)
    for named in names.parse_list(written):
        exact = [n for n, credit in enumerate(authors) if named.name in (credit.name, *credit.spellings)]
        fitting = exact or [n for n, credit in enumerate(authors) if compatible(credit.name, named.name)]
        if len(fitting) != 1:
            fits = "several of the work's authors" if fitting else "none of the work's authors"
            message = f"`{field}` names {str(named.name)[:80]!r}, which fits {fits}; write the name as the work does"
            report(doubt("unclear-mark", work.sources[0].place, message))
        elif mark not in (credit := authors[fitting[0]]).marks:
            authors[fitting[0]] = replace(credit, marks=(*credit.marks, mark))
    return replace(work, authors=tuple(authors))


def suggestions(works: Sequence[Work], settings: Site) -> Iterator[Problem]:
    """One doubt for each field that is not shown, and mostly holds links."""
    passed_over = NOT_FOR_VISITORS | {ownfields.spelt(field.name) for field in settings.fields}
    holders = defaultdict(list)
    for work in works:
        published = dict(work.annotations)
        for name, value in work.custom:
            if name not in published:
                holders[ownfields.spelt(name)].append((work, value))
    for name, held in holders.items():
        linking = [work for work, value in held if ownfields.addresses_in(value)]
        if name not in passed_over and name.isidentifier() and 2 * len(linking) > len(held):
            where = "one work" if len(linking) == 1 else f"{len(linking):,} works"
            message = f"`{name}` holds a link in {where}, which the site does not show; to show it, add to the settings"
            fix = f'[[site.fields]]\nname = "{name}"\nshow = "button"'
            yield doubt("field-with-links", min(work.sources[0].place for work in linking), message, fix)
