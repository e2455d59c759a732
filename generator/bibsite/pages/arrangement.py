"""The orders in which works are listed, and the values by which they can be browsed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from bibsite.config.site import Site
from bibsite.filing import by_names, by_title, of_title
from bibsite.model import Description, Work
from bibsite.pages.entries import kind
from bibsite.pages.paging import Heading
from bibsite.text.fold import digest, slugify

Arrangement = dict[Heading, list[Work]]
Arrange = Callable[[Iterable[Work]], Arrangement]

# As on a CV. The other kinds follow from A to Z, and "document" comes last.
_KINDS = "book article-journal paper-conference chapter article thesis report dataset software speech poster".split()
_GAP = re.compile(r"[\s-]+")


def period(work: Description) -> str:
    """A year, "400-bce", "forthcoming" or "undated"."""
    if work.issued:
        return str(work.issued.year) if work.issued.year > 0 else f"{-work.issued.year}-bce"
    return "forthcoming" if work.status else "undated"


def kind_order(name: str, first: Sequence[str] = ()) -> tuple[int, str]:
    """`first` holds the kinds that the owner puts ahead of the others."""
    order = [*first, *_KINDS]
    return (order.index(name) if name in order else len(order) + (name == "document")), name


def by_year(works: Iterable[Work]) -> Arrangement:
    """Works come newest first, so their years do too."""
    found = _grouped(works, period)
    order = sorted(found, key=lambda label: (label != "forthcoming", label == "undated"))
    return {Heading("", label): found[label] for label in order}


def by_kind(works: Iterable[Work], first: Sequence[str] = ()) -> Arrangement:
    found = _grouped(works, kind)
    return {Heading(name): found[name] for name in sorted(found, key=partial(kind_order, first=first))}


def by_kind_and_year(works: Iterable[Work], first: Sequence[str] = ()) -> Arrangement:
    return {
        Heading(outer.kind, inner.label): section
        for outer, alike in by_kind(works, first).items()
        for inner, section in by_year(alike).items()
    }


def by_author(works: Iterable[Work]) -> Arrangement:
    """A to Z by author, else editor, else title, and then from the earliest."""
    found: Arrangement = defaultdict(list)
    for work in sorted(works, key=alphabetical):
        found[initial(by_names(work, 1)[0])].append(work)
    return found


def chosen(settings: Site) -> Arrange:
    if settings.group_by == "type":
        return partial(by_kind_and_year, first=settings.first_kinds)
    return by_author if settings.group_by == "author" else by_year


def filing(label: str) -> str:
    """The key of a venue, keyword or group."""
    return of_title(label)


def alphabetical(work: Work) -> tuple[list[str], int, str, str]:
    return by_names(work), work.year or 9999, by_title(work), work.slug


def initial(filed: str) -> Heading:
    return Heading("", filed[0].upper() if filed[:1].isalpha() else "#")


@lru_cache(maxsize=2**16)
def value_slug(value: str) -> str:
    """The same for spellings that differ in case or hyphens alone. A digest keeps "C++" apart from "C#"."""
    key = _GAP.sub("-", value.casefold())
    slug = slugify(value)
    return slug if slug == key else f"{slug or 'x'}--{digest(key)}"


def _grouped(works: Iterable[Work], label: Callable[[Work], str]) -> dict[str, list[Work]]:
    found = defaultdict(list)
    for work in works:
        found[label(work)].append(work)
    return found
