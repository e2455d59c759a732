"""The figures behind the overview's charts."""

from collections import Counter
from collections.abc import Sequence

from bibsite import addresses
from bibsite.model import Work
from bibsite.pages import arrangement
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.entries import kind
from bibsite.pages.lists import Values

_MOST_KINDS = 6  # as many colours as can be told apart
_MOST_YEARS = 50
_MOST_VENUES = 10


class Year(Row, frozen=True):
    year: int
    counts: tuple[int, ...]  # parallel to the overview's kinds
    open_access: int
    and_earlier: bool = False


class Overview(Page, frozen=True):
    works: int
    authors: int
    venue_count: int
    open_access: int
    kinds: tuple[str, ...]  # the commonest first; "document" stands for all the rest
    years: tuple[Year, ...]  # the earliest first, without gaps
    venues: tuple[Pointer, ...]


def plan(works: Sequence[Work], venues: Values, venues_have_lists: bool) -> Overview:
    dated = [(work.issued.year, kind(work), bool(work.open_access)) for work in works if work.issued]
    frequent = Counter(name for _, name, _ in dated)
    kinds = sorted(frequent, key=lambda name: (name == "document", -frequent[name], arrangement.kind_order(name)))
    if len(kinds) > _MOST_KINDS:
        kinds[_MOST_KINDS - 1 :] = ["document"]
    main = sorted(venues.items(), key=lambda item: (-len(item[1][1]), item[1][0]))[:_MOST_VENUES]
    return Overview(
        addresses.directory("overview"),
        len(works),
        len({credit.person for work in works for credit in work.authors}),
        len(venues),
        sum(bool(work.open_access) for work in works),
        tuple(kinds),
        _years(dated, kinds),
        tuple(Pointer(name, _target(address, held, venues_have_lists), len(held)) for address, (name, held) in main),
    )


def _target(address: str, works: Sequence[Work], venues_have_lists: bool) -> str:
    """Where a venue's name leads: to its only work, or to its list."""
    if len(works) == 1:
        return works[0].address
    return address if venues_have_lists else ""


def _years(dated: list[tuple[int, str, bool]], kinds: list[str]) -> tuple[Year, ...]:
    if not dated:
        return ()
    earliest, last = min(dated)[0], max(dated)[0]
    first = max(earliest, last - _MOST_YEARS + 1)
    counts = Counter((max(year, first), name if name in kinds else "document") for year, name, _ in dated)
    free = Counter(max(year, first) for year, _, is_open in dated if is_open)
    return tuple(
        Year(year, tuple(counts[year, name] for name in kinds), free[year], year == first > earliest)
        for year in range(first, last + 1)
    )
