"""Lists of works, and the directories that lead to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from bibsite import addresses
from bibsite.config.site import Browse, Site
from bibsite.model import NO_PROSE, Description, Prose, Work
from bibsite.pages import arrangement, paging
from bibsite.pages.arrangement import Arrangement
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.entries import Packed, kind
from bibsite.pages.paging import Heading, Pager

_DIRECTORY_PAGE = 5  # a directory's page holds this many times a list's items
_SHORT_DIRECTORY = 24


class Section(Row, frozen=True):
    heading: Heading
    entries: tuple[Packed, ...]
    start: int = 0  # in a list that counts down, the number of its first entry


def counting_down(sections: Iterable[Section], start: int) -> tuple[Section, ...]:
    """The oldest work is number 1, so that a new one changes no other's number."""
    numbered = []
    for section in sections:
        numbered.append(replace(section, start=start))
        start -= len(section.entries)
    return tuple(numbered)


def entries_of(sections: Iterable[Section]) -> list[Packed]:
    return [entry for section in sections for entry in section.entries]


class Listing(Page, frozen=True):
    """One page of a list of works. What leads the list is on its first page alone."""

    topic: str  # "index", "groups", or the directory that leads here
    name: str = ""  # a group, venue or keyword; or the key of a period or kind
    pager: Pager = Pager("")
    sections: tuple[Section, ...] = ()
    total: int = 0
    introduction: Prose = NO_PROSE
    selected: tuple[Packed, ...] = ()
    parents: tuple[Pointer, ...] = ()  # the enclosing groups, the outermost first
    children: tuple[Pointer, ...] = ()
    feed: str = ""
    bibtex: str = ""
    elsewhere: str = ""  # always empty; owners' copies of the templates of 0.1.0 ask for it

    @property
    def entries(self) -> list[Packed]:
        """This page's works without their headings, for owners' templates."""
        return entries_of(self.sections)


class Directory(Page, frozen=True):
    """One page of the years, types, venues, keywords or authors."""

    topic: str
    pager: Pager
    sections: tuple[tuple[Heading, tuple[Pointer, ...]], ...]


class Embed(Page, frozen=True):
    """One page of a list, as a script that other websites load."""

    sections: tuple[Section, ...]
    next: str = ""

    @property
    def entries(self) -> list[Packed]:
        return entries_of(self.sections)


Values = dict[str, tuple[str, list[Work]]]  # by address: the name to show, and the works

_VALUES: dict[Browse, Callable[[Description], Iterable[str]]] = {
    "years": lambda work: (arrangement.period(work),),
    "types": lambda work: (kind(work),),
    "venues": lambda work: (work.venue,) if work.venue else (),
    "keywords": attrgetter("keywords"),
}


def browsable(works: Sequence[Work], settings: Site) -> tuple[Browse, ...]:
    """The directories that would not be empty."""
    return tuple(topic for topic in dict.fromkeys(settings.browse) if any(map(_VALUES[topic], works)))


def values_of(topic: Browse, work: Description) -> Iterable[str]:
    return _VALUES[topic](work)


def value_address(topic: str, value: str) -> str:
    return addresses.listing(topic, arrangement.value_slug(value.replace("_", "-") if topic == "types" else value))


def values(topic: Browse, works: Sequence[Work]) -> Values:
    """Spellings that share an address share a list, under the commonest of them."""
    spelt = defaultdict(list)
    for position, work in enumerate(works):
        for value in _VALUES[topic](work):
            spelt[value].append(position)
    spellings = defaultdict(list)
    for value in spelt:
        spellings[value_address(topic, value)].append(value)
    return {
        address: (
            min(names, key=lambda name: (-len(spelt[name]), name)),
            [works[n] for n in sorted({position for name in names for position in spelt[name]})],
        )
        for address, names in spellings.items()
    }


def listing(first: Listing, works: Arrangement, entries: Mapping[str, Packed], settings: Site) -> Iterator[Listing]:
    """The pages of the list that `first` describes."""
    later = Listing(
        first.address,
        first.topic,
        first.name,
        parents=first.parents,
        feed=first.feed,
        bibtex=first.bibtex,
    )
    first = replace(first, total=sum(map(len, works.values())))
    for pager, shown in _paged(first.address, works, entries, settings):
        page = first if pager.number == 1 else later
        yield replace(page, address=pager.address(pager.number), pager=pager, sections=shown)


def embeds(page: str, works: Arrangement, entries: Mapping[str, Packed], settings: Site) -> Iterator[Embed]:
    """The list of the page at this address, for other websites."""
    if settings.embed:
        for pager, shown in _paged(addresses.embed(page), works, entries, settings):
            following = pager.address(pager.number + 1) if pager.number < pager.count else ""
            yield Embed(pager.address(pager.number), shown, following)


def _sections(works: Mapping[Heading, Sequence[Work]], entries: Mapping[str, Packed]) -> tuple[Section, ...]:
    return tuple([Section(heading, tuple([entries[w.slug] for w in run])) for heading, run in works.items()])


def browse(
    topic: Browse, values: Values, entries: Mapping[str, Packed], settings: Site
) -> Iterator[Listing | Directory]:
    """A directory and its lists. A value with a single work leads straight to that work."""
    arrange: arrangement.Arrange = arrangement.by_year
    if topic == "years":
        arrange = partial(arrangement.by_kind, first=settings.first_kinds)
    if settings.group_by == "author" or (settings.group_by == "type" and topic in ("venues", "keywords")):
        arrange = arrangement.chosen(settings)
    pointers = []
    for address, (name, works) in values.items():
        pointers.append(Pointer(name, address if len(works) > 1 else works[0].address, len(works)))
        if len(works) > 1:
            yield from listing(Listing(address, topic, name), arrange(works), entries, settings)
    if topic == "years":
        pointers.sort(key=lambda pointer: (pointer.label != "forthcoming", pointer.label == "undated"))
    elif topic == "types":
        pointers.sort(key=lambda pointer: arrangement.kind_order(pointer.label, settings.first_kinds))
    else:
        yield from alphabetical(topic, [(arrangement.filing(p.label), p) for p in pointers], settings)
        return
    yield from _directory(topic, {Heading(): pointers}, settings)


def alphabetical(topic: str, filed: list[tuple[str, Pointer]], settings: Site) -> Iterator[Directory]:
    """A directory from A to Z, of pointers beside the words that they are filed under. A short one has no headings."""
    filed.sort(key=lambda pair: (pair[0], pair[1].label, pair[1].address))
    lettered: dict[Heading, list[Pointer]] = {}
    for letter, run in groupby(filed, lambda pair: pair[0][:1]):
        heading = arrangement.initial(letter) if len(filed) > _SHORT_DIRECTORY else Heading()
        lettered.setdefault(heading, []).extend(pointer for _, pointer in run)
    return _directory(topic, lettered, settings)


def _directory(topic: str, pointers: Mapping[Heading, Sequence[Pointer]], settings: Site) -> Iterator[Directory]:
    size = settings.page_size * _DIRECTORY_PAGE
    for pager, runs in paging.pages(addresses.directory(topic), pointers, size, attrgetter("label")):
        yield Directory(pager.address(pager.number), topic, pager, tuple(runs))


def _paged(
    first: str, works: Arrangement, entries: Mapping[str, Packed], settings: Site
) -> Iterator[tuple[Pager, tuple[Section, ...]]]:
    remaining = sum(map(len, works.values()))
    for pager, runs in paging.pages(first, works, settings.page_size, attrgetter("slug")):
        sections = _sections(dict(runs), entries)
        yield pager, counting_down(sections, remaining) if settings.numbered else sections
        remaining -= sum(len(run) for _, run in runs)
