"""The points, other than the title, on which two records can agree or disagree."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product

from bibsite import identifiers, likeness
from bibsite.merge import titles, venues
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import PUBLISHED_FORMS, Traits, only_announces
from bibsite.names import Name
from bibsite.patterns import lazy
from bibsite.text.fold import words

Verdict = bool | None  # they agree, they disagree, or they do not say

_DIGITS = lazy(r"\d+")
_NUMBERED = lazy(r"(?i)\b(?:patent|report|rfc)\b\D{0,12}(\d[\d,./-]*)")
_VOLUME_SPAN = lazy(r"\d{1,2} ?[-–]+ ?\d{1,2}")
_VOLUME_COUNT = lazy(r"(?i)\b\d{1,2} (?:vols|volumes|bde|bände|tomes|tomos)\b")
_ROMAN_PAGE = lazy(r"(?i)[ivxlc]+\b")
_PAGES_OF_AN_ISSUE = 100
_COMMON_VOLUMES = 5  # up to this number, unrelated venues often have the same volume in one year


def authors(one: Traits, other: Traits) -> Verdict:
    if not (one.people and other.people):
        return None
    short, long = sorted((one, other), key=lambda traits: (len(traits.people), traits.surnames))
    if len(long.people) == 1 and short.surnames == long.surnames:
        initials = [{word[0] for word in words(traits.people[0].given)} for traits in (short, long)]
        return not all(initials) or bool(initials[0] & initials[1])
    listed = set(long.surnames)
    found = [
        surname in listed or any(_same_surname(name, candidate) for candidate in long.people)
        for name, surname in zip(short.people, short.surnames, strict=True)
    ]
    share = sum(found) / len(found)
    if share >= 0.75:
        # A list may be cut short, but then it starts alike. ORCID may name only its owner, whatever their place.
        owner_only = short.record.skips_authors and short.record.more_authors
        cut = len(short.people) * 2 <= len(long.people) and not owner_only
        return True if not cut or _same_surname(short.people[0], long.people[0]) else None
    # One record may name a collaboration where the other names its members, or write the names in another script.
    first, second = ((name.organisation, titles.script(name.family)) for name in (short.people[0], long.people[0]))
    return None if share >= 0.5 or first != second else False


@lru_cache(maxsize=2**14)
def _same_surname(one: Name, other: Name) -> bool:
    """Allows for double surnames, given and family names that changed places, and a letter lost at the end."""
    short, long = sorted((likeness.surname_key(one), likeness.surname_key(other)), key=len)
    if short == long or (len(short) >= 4 and len(long) - len(short) == 1 and long.startswith(short)):
        return True
    if one.organisation or other.organisation:
        return False
    return any(
        any(len(word) > 2 and word in words(f"{b.family} {b.given}") for word in words(a.family)[-1:])
        for a, b in ((one, other), (other, one))
    )


def _identifiers(one: Traits, other: Traits) -> Verdict:
    """A registry gives one work one identifier. Two repositories may each give it their own."""
    if not one.names.isdisjoint(other.names):
        return True
    ones, others = ({_registry(name): name.lower() for name in traits.names} for traits in (one, other))
    return False if any(registry and others.get(registry, name) != name for registry, name in ones.items()) else None


def _registry(name: str) -> str:
    scheme, _, value = name.partition(":")
    if scheme == "handle":
        return value.partition("/")[0]
    if scheme == "oai":
        return value.rpartition(":")[0]
    return scheme if scheme in ("doi", "arxiv", "pmid", "pmcid", "dblp") else ""


def _links(one: Traits, other: Traits) -> Verdict:
    """A site that lists them under two numbers takes them for two works."""
    first, second = one.record.url, other.record.url
    if not first or _DIGITS.sub("0", first) != _DIGITS.sub("0", second) or "?" in first:
        return None
    if identifiers.from_url(first):  # a resolver serves many sites
        return None
    return first == second or (None if same_range(one, other) else False)


def forms(one: Traits, other: Traits) -> Verdict:
    if not (one.form and other.form):
        return None
    if one.form == other.form:
        return True
    # Google Scholar calls many a conference paper an article, and publishers call it a chapter.
    if not {one.form, other.form} <= PUBLISHED_FORMS:
        return False
    first, second = sorted((one, other), key=lambda traits: traits.form != "article")
    namesakes = first.form == "article" and all(
        venues.is_namesake(*two) for two in product(first.venues, second.venues)
    )
    return (
        None if same_range(one, other) or (venue(one, other) and (not namesakes or same_place(one, other))) else False
    )


def _genres(one: Traits, other: Traits) -> Verdict:
    """A poster is not the talk, a master's thesis not the doctoral one, and an erratum not the paper."""
    genres = [traits.record.genre.casefold() for traits in (one, other)]
    if genres[0] == genres[1]:
        return True if genres[0] else None
    if "erratum" in genres or "retraction" in genres:
        return None if same_place(one, other) or all(t.title and t.title.notice for t in (one, other)) else False
    if all(genres) and any(("poster" in genre) != ("poster" in genres[0]) for genre in genres):
        return False
    degrees = {degree for genre in genres for degree in ("phd", "master", "bachelor") if degree in genre}
    return False if len(degrees) > 1 else None


def years(one: Traits, other: Traits) -> Verdict:
    if not (one.record.issued and other.record.issued):
        return None
    early, late = sorted((one, other), key=lambda traits: traits.record.year or 0)
    gap = years_apart(one, other)
    if not gap:
        return True
    # Online in December, in print in January.
    in_print = gap == 1 and volumes(one, other) and pages(one, other)
    return bool((in_print or (gap <= 2 and _ahead_of_print(early, late))) and venue(one, other))


def years_apart(one: Traits, other: Traits) -> int:
    first, second = one.record.issued, other.record.issued
    return abs(first.year - second.year) if first and second else 0


def _ahead_of_print(early: Traits, late: Traits) -> bool:
    """The early one is in no volume yet, and is "in press" or counts the late one's pages from 1."""
    counted = early.pages and late.pages and late.pages[1] and pages(early, late) is None
    return bool(
        late.volume and not early.volume and (early.record.status or only_announces(early.record.note) or counted)
    )


def _days(one: Traits, other: Traits) -> Verdict:
    """The same talk or column may come twice in a year. An article that has a place in a journal has many dates."""
    unplaced = all(t.form in ("", "article") and not (t.volume or t.pages or t.names) for t in (one, other))
    if not (unplaced or any(t.form in ("talk", "post") or t.record.type == "article-newspaper" for t in (one, other))):
        return None
    first, second = (traits.record.event_date or traits.record.issued for traits in (one, other))
    if not (first and second and first.month and second.month):
        return None
    return first.month == second.month and (first.day == second.day or not (first.day and second.day))


def venue(one: Traits, other: Traits) -> Verdict:
    if one.venues and other.venues:
        return any(venues.alike(*pair) for pair in product(one.venues, other.venues))
    if {one.form, other.form} & {"book", "thesis", "report"} and one.record.publisher and other.record.publisher:
        # Catalogues name the imprint, the house or the sponsor of one book.
        return _isbns(one, other) or venues.same_publisher(one.record.publisher, other.record.publisher)
    return None


def _outlets(one: Traits, other: Traits) -> Verdict:
    """What has no type or venue may say in words where it appeared: "Talk at Marsh University"."""
    if any(t.form or t.venues for t in (one, other)) or (one.record.url and one.record.url == other.record.url):
        return None
    first, second = (t.record.publisher or t.record.note.plain[:200] for t in (one, other))
    return False if first and second and not venues.same_publisher(first, second) else None


def _venues_or_place(one: Traits, other: Traits) -> Verdict:
    """A journal has names that no rule can match, but the same place in the same volume is no accident."""
    named = venue(one, other)
    if named is not False:
        return named or _outlets(one, other)
    if volumes(one, other):
        akin = any(venues.akin(*pair) for pair in product(one.venues, other.venues))
        return bool(pages(one, other) or issues(one, other) or (akin and min(one.volume) > _COMMON_VOLUMES))
    return bool(same_range(one, other) and one.title and other.title and one.title.forms & other.title.forms)


def volumes(one: Traits, other: Traits) -> Verdict:
    if one.volume or other.volume:
        return not one.volume.isdisjoint(other.volume) if one.volume and other.volume else None
    return _labels(one.record.volume, other.record.volume)


def issues(one: Traits, other: Traits) -> Verdict:
    if one.issue or other.issue:
        return not one.issue.isdisjoint(other.issue) if one.issue and other.issue else None
    return _labels(one.record.issue, other.record.issue)


def _labels(one: str, other: str) -> Verdict:
    """Volume A is not volume B, nor the spring issue the autumn one."""
    if not (one.isalpha() and other.isalpha()):
        return None
    return None if one[:3].lower() == other[:3].lower() else False


def _volumes_and_issues(one: Traits, other: Traits) -> Verdict:
    """Exports mix up volume, issue, supplement and article number, which a long title can make up for."""
    if _is_set_of(one, other) or _is_set_of(other, one):
        return False
    in_volume, in_issue = volumes(one, other), issues(one, other)
    if False not in (in_volume, in_issue):
        return in_volume and in_issue
    if "book" in (one.form, other.form) or not all(t.title and t.title.telling for t in (one, other)):
        return False
    misplaced = any(
        (not a.issue and a.volume & b.issue)
        if in_volume is False
        else (b.pages and not a.pages and b.pages[0] in a.issue)
        for a, b in ((one, other), (other, one))
    )
    # Where each issue counts its pages anew, a column has the same page in all of them.
    column = in_volume and one.record.pages[:1].isdigit() and one.pages and one.pages[0] < _PAGES_OF_AN_ISSUE
    return None if misplaced or (same_place(one, other) and not column) else False


def _is_set_of(whole: Traits, part: Traits) -> bool:
    """A book in several volumes shows it by a span of years, by "1-3" or by "3 vols."."""
    if "book" not in (whole.form, part.form) or len(part.volume) != 1:
        return False
    record = whole.record
    if whole.volume and not _VOLUME_COUNT.search(record.volume):
        return bool(_VOLUME_SPAN.fullmatch(record.volume))
    spans = [bool(t.record.issued and t.record.issued.until) for t in (whole, part)]
    counted = [bool(_VOLUME_COUNT.search(f"{t.record.volume}; {t.record.note.plain[:200]}")) for t in (whole, part)]
    return [True, False] in (spans, counted)


def _authors_or_place(one: Traits, other: Traits) -> Verdict:
    """Databases garble names, but one long title on the same pages is one work."""
    people = authors(one, other)
    titled = one.title and other.title and one.title.telling and one.title.forms & other.title.forms
    return None if people is False and titled and same_range(one, other) else people


def pages(one: Traits, other: Traits) -> Verdict:
    if not (one.pages and other.pages):
        first, second = (_ROMAN_PAGE.match(traits.record.pages) for traits in (one, other))
        return False if first and second and first[0].lower() != second[0].lower() else None
    if one.pages[0] == other.pages[0]:
        return not (_is_abstract_beside(one, other) or _is_abstract_beside(other, one))
    # An article with a number has its own pages from 1, as does one that is online before its issue.
    for own, rest in ((one.pages, other.pages), (other.pages, one.pages)):
        if own[0] == 1 and own[1] > 2 and (not rest[1] or abs(rest[1] - rest[0] + 1 - own[1]) <= 1):
            return None
    # Web of Science gives the number of pages where others give the article's number.
    low, high = sorted((one.pages, other.pages))
    return None if low[0] < 100 and high[0] >= 10_000 and not (low[1] or high[1]) else False


def _is_abstract_beside(abstract: Traits, paper: Traits) -> bool:
    """Page S12 is in a supplement, and not the start of 12-30. A letter may be lost, but then the length agrees."""
    lettered = abstract.record.pages[0] in "SsAaPp" and paper.record.pages[0].isdigit()
    lengths = [traits.pages[1] - traits.pages[0] for traits in (abstract, paper) if traits.pages]
    return lettered and lengths[0] < 2 <= lengths[1]


def same_place(one: Traits, other: Traits) -> bool:
    """They start on the same page, and not on one that every paper may have."""
    if not (one.pages and pages(one, other)):
        return False
    return one.pages[0] > 1 or one.record.pages[0].isalpha() or bool(volumes(one, other) and issues(one, other))


def same_range(one: Traits, other: Traits) -> bool:
    """They fill the same pages, too many for two abstracts to share."""
    return bool(one.pages and one.pages == other.pages and one.pages[1] - one.pages[0] >= 2 and same_place(one, other))


def _editions(one: Traits, other: Traits) -> Verdict:
    if not (one.edition or other.edition):
        return None
    return (one.edition or "1") == (other.edition or "1") or bool(_isbns(one, other))


def _book_titles(one: Traits, other: Traits) -> Verdict:
    """Two volumes of proceedings may differ only in BibTeX's `booktitle`. Other formats put a book's series there."""
    if not (one.form == other.form == "book" and (one.record.container_title or other.record.container_title)):
        return None
    first, second = (traits.record.container_title or traits.record.title.plain for traits in (one, other))
    alike = titles.compare(titles.parse(first), titles.parse(second))
    if alike in (Likeness.UNRELATED, Likeness.TRANSLATED):
        named = (f"{traits.record.title.plain} {traits.record.container_title}" for traits in (one, other))
        return None if len(set(map(venues.is_side_event, named))) == 1 else False
    return alike == Likeness.SAME


def _isbns(one: Traits, other: Traits) -> Verdict:
    if not (one.form == other.form == "book" and one.record.isbns and other.record.isbns):
        return None
    # The nine digits that the 10-digit and 13-digit forms share.
    ones, others = ({isbn.replace("-", "").replace(" ", "")[-10:-1] for isbn in t.record.isbns} for t in (one, other))
    return not ones.isdisjoint(others)


def _translators(one: Traits, other: Traits) -> Verdict:
    ones, others = ({likeness.surname_key(credit.name) for credit in t.record.translators} for t in (one, other))
    return not ones.isdisjoint(others) if ones and others else None


def _languages(one: Traits, other: Traits) -> Verdict:
    """A translated book may keep its title. For articles, databases disagree."""
    first, second = (traits.record.language.partition("-")[0] for traits in (one, other))
    return first == second if first and second and "book" in (one.form, other.form) else None


def _numbers(one: Traits, other: Traits) -> Verdict:
    """Google Scholar gives a patent's number in a note."""
    ones, others = ([re.sub(r"\D", "", n) for n in _NUMBERED.findall(t.record.note.plain)] for t in (one, other))
    return False if ones and others and ones != others else _same(one.record.number, other.record.number)


def _same(one: str, other: str, separator: str = "") -> Verdict:
    if not (one and other):
        return None
    return separator.join(words(one)) == separator.join(words(other))


# Each can keep two records apart, and is named as `bibsite check` names it. The quick ones come first.
ALL: dict[str, Callable[[Traits, Traits], Verdict]] = {
    "identifiers": _identifiers,
    "years": years,
    "pages": pages,
    "volumes or issues": _volumes_and_issues,
    "types": forms,
    "authors": _authors_or_place,
    "venues": _venues_or_place,
    "links": _links,
    "genres": _genres,
    "dates": _days,
    "editions": _editions,
    "book titles": _book_titles,
    "ISBNs": _isbns,
    "translators": _translators,
    "languages": _languages,
    "version numbers": lambda one, other: _same(
        one.record.version.lstrip("vV. "), other.record.version.lstrip("vV. "), "."
    ),
    "numbers": _numbers,
    "chapters": lambda one, other: _same(one.record.chapter, other.record.chapter),
}
