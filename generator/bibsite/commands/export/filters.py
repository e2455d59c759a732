"""Which works an export or one of its sections takes."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from bibsite import groups, people
from bibsite.config.reports import Section
from bibsite.groups import tenure
from bibsite.model import Bibliography, Group, Person, Work
from bibsite.readers.values import kinds
from bibsite.text.fold import words

Test = Callable[[Work], bool]

_COMMON_TYPES = "article, conference paper, chapter, book, thesis, report, preprint, talk, poster, dataset, software"
# Readers take these words for kinds of journal article. Asked for by name, they are that genre and these types alone.
_ALSO_TYPES = {
    "review": ("review", "review-book"),
    "letter": ("personal_communication",),
    "case report": (),
    "data paper": (),
    "software paper": (),
}


class Years(Struct, frozen=True):
    """A range that includes its ends, either of which may be open."""

    first: int | None
    last: int | None

    def __contains__(self, year: int | None) -> bool:
        return year is not None and (self.first or year) <= year <= (self.last or year)

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first or ''}–{self.last or ''}"


class Months(Struct, frozen=True):
    """A range of (year, month) that includes its ends, either of which may be open."""

    first: tuple[int, int] | None
    last: tuple[int, int] | None

    def __contains__(self, month: tuple[int, int]) -> bool:
        return (self.first or month) <= month <= (self.last or month)

    def __str__(self) -> str:
        first, last = (f"{end[0]}-{end[1]:02}" if end else "" for end in (self.first, self.last))
        return first if first == last else f"{first} – {last}".strip()


class Filters(Struct, frozen=True, kw_only=True):
    """A work must meet each filter that is given, by any one of its values."""

    people: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    years: tuple[Years, ...] = ()
    reporting_years: tuple[Years, ...] = ()
    types: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    open_access: bool | None = None
    months: tuple[Months, ...] = ()
    selected: bool = False


class Unknown(Exception):
    """A value names nothing in the bibliography. The message says what to write."""


def select(bibliography: Bibliography, filters: Filters) -> list[Work]:
    """The works that pass. Those from outside every member's time count only on a person's own list."""
    tests = _shared_tests(bibliography, filters)
    if slugs := {person(bibliography, written).slug for written in filters.people}:
        tests.append(lambda work: not slugs.isdisjoint(creators(work)))
    elif not filters.selected:  # as on the site, the owner's word outranks the members' dates
        tests.append(lambda work: not work.outside_tenure)
    if filters.selected:
        tests.append(lambda work: bool(work.selected))
    if filters.months:
        tests.append(lambda work: _within(work, filters.months) == {True})
    if filters.years:
        tests.append(lambda work: any(work.year in years for years in filters.years))
    if filters.reporting_years:
        tests.append(lambda work: any(reporting_year(work) in years for years in filters.reporting_years))
    return [work for work in bibliography.works if all(test(work) for test in tests)]


def undecided(bibliography: Bibliography, filters: Filters) -> list[Work]:
    """The works that `select` leaves out only because their month is not known."""
    if not filters.months:
        return []
    otherwise = select(bibliography, replace(filters, months=()))
    return [work for work in otherwise if _within(work, filters.months) == {True, False}]


def _within(work: Work, ranges: Sequence[Months]) -> set[bool]:
    """For each month in which it may have appeared, whether that is in a range. Its meeting's month will do."""
    if not (issued := work.issued):
        return set()
    held = work.event_date
    month = issued.month or (held.month if held and held.year == issued.year else 0)
    possible = [month] if month else range(1, 13)
    return {any((issued.year, each) in months for months in ranges) for each in possible}


def of_section(bibliography: Bibliography, section: Section) -> Test:
    tests = _shared_tests(bibliography, section)
    if section.venues:
        tests.append(_having("venue", section.venues, bibliography, _venues))
    for name, value in section.fields.items():
        tests.append(_having_field(name, value, bibliography))
    return lambda work: all(test(work) for test in tests)


def fold(works: Sequence[Work], by_slug: dict[str, Work]) -> list[Work]:
    """Of the versions of a work that are among `works`, the published or newest one."""
    present = {work.slug for work in works}

    def is_shown(work: Work) -> bool:
        if not work.superseded:
            return True
        head = by_slug[work.versions[0].slug]
        ranked = (head.slug, *(version.slug for version in head.versions if by_slug[version.slug].superseded))
        return next((slug for slug in ranked if slug in present), work.slug) == work.slug

    return [work for work in works if is_shown(work)]


def creators(work: Work) -> list[str]:
    """The slugs of those whose work it is, as for a group's `members`."""
    return [credit.person for credit in tenure.credits_of(work)]


def reporting_year(work: Work) -> int | None:
    return work.reporting_year or work.year


def person(bibliography: Bibliography, written: str) -> Person:
    found = people.named(bibliography.persons, written)
    if len(found) > 1:
        raise Unknown(f"{written!r} names several people; write one of {', '.join(one.slug for one in found[:10])}")
    if not found:
        raise _unknown("person", written, (str(known.name) for known in bibliography.persons))
    return found[0]


def group(bibliography: Bibliography, written: str) -> Group:
    found = groups.named(bibliography.groups, written)
    if len(found) > 1:
        raise Unknown(f"{written!r} names several groups; write one of {', '.join(one.slug for one in found[:10])}")
    if not found:
        raise _unknown("group", written, (known.name for known in bibliography.groups))
    return found[0]


def grouping(bibliography: Bibliography, written: str) -> list[Group]:
    found = [g for g in bibliography.groups if _key(written) in (_key(g.grouping), _key(g.grouping_name))]
    if not found or not _key(written):
        raise _unknown("grouping", written, (known.grouping_name or known.grouping for known in bibliography.groups))
    return found


def _shared_tests(bibliography: Bibliography, wanted: Filters | Section) -> list[Test]:
    tests: list[Test] = []
    if slugs := {group(bibliography, written).slug for written in wanted.groups}:
        tests.append(lambda work: not slugs.isdisjoint(work.groups))
    if types := [_of_type(written, bibliography) for written in wanted.types]:
        tests.append(lambda work: any(test(work) for test in types))
    if wanted.keywords:
        tests.append(_having("keyword", wanted.keywords, bibliography, lambda work: work.keywords))
    if wanted.open_access is not None:
        tests.append(lambda work: bool(work.open_access) == wanted.open_access)
    return tests


def _of_type(written: str, bibliography: Bibliography) -> Test:
    """A type by any of the names that records use for it, or a genre as the works spell it."""
    kind = kinds.of(written)
    genres = {work.genre for work in bibliography.works if work.genre}
    spelt = {genre for genre in genres if _key(genre) == _key(written)}
    if (key := _key(written)) in _ALSO_TYPES:
        alike = spelt | {genre for genre in genres if kind.genre and kinds.of(genre) == kind}
        return lambda work: work.type in _ALSO_TYPES[key] or work.genre in alike
    if kind.genre == "Talk" and len(words(written)) == 1:
        return lambda work: work.type == "speech" and work.genre != "Poster"
    if spelt and kinds.of(*words(written)[-1:]) == kind and len(words(written)) > 1 and not kind.genre:
        # "Annual report" is narrower than the "report" that `kinds` finds in it.
        return lambda work: work.genre in spelt
    if kind.genre:
        alike = spelt | {genre for genre in genres if kinds.of(genre) == kind}
        return lambda work: work.genre in alike
    if not (kind.type or spelt):
        raise Unknown(f"there is no type {written!r}; the usual ones are {_COMMON_TYPES}")
    return lambda work: work.type == kind.type or work.genre in spelt


def _having(
    noun: str, wanted: Iterable[str], bibliography: Bibliography, values: Callable[[Work], Iterable[str]]
) -> Test:
    known = {value: _key(value) for value in {value for work in bibliography.works for value in values(work) if value}}
    spellings: set[str] = set()
    for written in wanted:
        key = _key(written)
        if not (found := {value for value in known if known[value] == key}):
            raise _unknown(noun, written, known)
        spellings |= found
    return lambda work: not spellings.isdisjoint(values(work))


def _having_field(name: str, value: str, bibliography: Bibliography) -> Test:
    def values(work: Work) -> list[str]:
        return [found for field, found in work.custom if field == name.lower()]

    return _having(f"`{name}` value", (value,), bibliography, values)


def _venues(work: Work) -> tuple[str, ...]:
    return work.container_title, work.container_short, work.event_title, work.series


def _key(written: str) -> str:
    """Without case, accents or separators. The signs that tell "C", "C++" and "C#" apart stay."""
    return " ".join(words(written.replace("+", " plus ").replace("#", " sharp ")))


def _unknown(noun: str, written: str, known: Iterable[str]) -> Unknown:
    by_key = {_key(name): name for name in sorted(known)}
    key = _key(written)
    near = [other for other in by_key if key and f" {key}" in f" {other}"][:3] or get_close_matches(key, by_key)
    if near:
        advice = f"did you mean {' or '.join(repr(by_key[other]) for other in near)}?"
    elif by_key:
        more = ", …" if len(by_key) > 8 else ""
        advice = f"the records have {', '.join(map(repr, list(by_key.values())[:8]))}{more}"
    else:
        advice = "the records have none"
    return Unknown(f"there is no {noun} {written!r}; {advice}")
