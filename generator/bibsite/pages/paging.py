"""Long lists, cut into pages in such a way that a new item changes few of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import TypeVar
from zlib import crc32

from bibsite import addresses
from bibsite.pages.base import Row

Item = TypeVar("Item")

_RECENT_YEARS, _DECADES = 10, 8


class Heading(Row, frozen=True):
    """What a run of items has in common: a kind of publication, a period or a letter, or a kind and a period."""

    kind: str = ""
    label: str = ""


class Pager(Row, frozen=True):
    """Where a page stands in its list."""

    first: str  # the address of page 1
    number: int = 1
    count: int = 1
    jumps: tuple[tuple[Heading, int], ...] = ()  # the page on which each main heading first appears

    def address(self, number: int) -> str:
        return addresses.numbered(self.first, number) if number > 1 else self.first

    @property
    def nearby(self) -> list[int]:
        """The pages that this one links to."""
        return sorted({1, *range(max(1, self.number - 2), min(self.count, self.number + 2) + 1), self.count})


def pages(
    first: str, sections: Mapping[Heading, Sequence[Item]], size: int, key: Callable[[Item], str]
) -> Iterator[tuple[Pager, list[tuple[Heading, tuple[Item, ...]]]]]:
    """Each page's pager and sections. An empty list has one page."""
    items = [item for section in sections.values() for item in section]
    headings: list[Heading] = []
    for heading, section in sections.items():
        headings += [heading] * len(section)
    cuts = _cuts(items, size, key, accumulate(map(len, sections.values())))
    spans = [list(_spans(headings, start, end)) for start, end in pairwise(cuts)]
    jumps: dict[Heading, int] = {}
    for number, page in enumerate(spans, 1):
        for heading, _, _ in page:
            jumps.setdefault(Heading(heading.kind) if heading.kind else heading, number)
    offered = _thinned(jumps)
    for number, page in enumerate(spans, 1):
        pager = Pager(first, number, len(spans), offered)
        yield pager, [(heading, tuple(items[start:end])) for heading, start, end in page]


def runs(items: Sequence[Item], size: int, key: Callable[[Item], str]) -> list[tuple[Item, ...]]:
    """The items in runs of at most `size`, few of which change when an item is added."""
    return [tuple(items[start:end]) for start, end in pairwise(_cuts(items, size, key))]


def _thinned(jumps: dict[Heading, int]) -> tuple[tuple[Heading, int], ...]:
    """Of many years, the latest and then the earliest of each of some decades."""
    years = [heading for heading in jumps if heading.label.isdigit()]
    decades = {heading.label[:-1]: heading for heading in years[_RECENT_YEARS:]}
    kept = {*years[:_RECENT_YEARS], *list(decades.values())[:_DECADES]}
    dropped = set(years) - kept if len(years) > _RECENT_YEARS + _DECADES else ()
    return tuple(jump for jump in jumps.items() if jump[0] not in dropped)


def _spans(headings: list[Heading], start: int, end: int) -> Iterator[tuple[Heading, int, int]]:
    for heading, run in groupby(headings[start:end]):
        length = len(list(run))
        yield heading, start, start + length
        start += length


def _cuts(items: Sequence[Item], size: int, key: Callable[[Item], str], headed: Iterable[int] = ()) -> list[int]:
    """Where the pages begin and end. A cut after every `size` items would move on every later page when one is added.

    So a stretch that is too long is cut where neither part is under half a page: before a heading if there is one, and
    otherwise before the item with the least checksum. After an addition, those are nearly always the same items.
    """
    if len(items) <= size:
        return [0, len(items)]
    ranks = [crc32(key(item).encode()) for item in items] + [0]
    for position in headed:
        ranks[position] -= 2**32
    cuts, ends = [0], [len(items)]
    while ends:
        if ends[-1] - cuts[-1] <= size:
            cuts.append(ends.pop())
        else:
            first, last = cuts[-1] + size // 2, ends[-1] - size // 2
            ends.append(ranks.index(min(ranks[first : last + 1]), first))
    return cuts
