"""The parts of the site, each of which can be planned without the others."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bibsite import addresses
from bibsite.config import Config
from bibsite.config.site import Browse
from bibsite.model import Bibliography, Source, Work
from bibsite.pages import attachments, authors, catalogue, entries, front, groups, lists, overview, publications, texts
from bibsite.pages.kinds import AnyPage, Assets, NotFound
from bibsite.problems import Place


class Common:
    """What several parts need. Each value is worked out when the first of them asks for it."""

    def __init__(self, bibliography: Bibliography, config: Config) -> None:
        self.config = config
        self.bibliography = replace(bibliography, works=tuple(map(_without_line, bibliography.works)))
        self.listed = entries.listed(self.bibliography.works)
        self.topics = lists.browsable(self.listed, config.site)
        self._values: dict[Browse, lists.Values] = {}

    def values(self, topic: Browse) -> lists.Values:
        if topic not in self._values:
            self._values[topic] = lists.values(topic, self.listed)
        return self._values[topic]

    @cached_property
    def entries_by_slug(self) -> dict[str, entries.Packed]:
        return entries.of_works(self.bibliography, self.config)

    @cached_property
    def with_lists(self) -> set[str]:
        """The addresses of the venues and keywords that have a list."""
        linked = [self.values(topic) for topic in self.topics if topic in ("venues", "keywords")]
        return {address for values in linked for address, (_, works) in values.items() if len(works) > 1}


class Part(NamedTuple):
    plan: Callable[[Common], Iterable[AnyPage]]
    # How its files' addresses start. A search for an address plans the parts that fit before it plans the rest.
    starts: tuple[str, ...]


def _theme(common: Common) -> Iterator[AnyPage]:
    yield Assets(addresses.asset(""))
    yield NotFound(addresses.NOT_FOUND)


def _works(common: Common) -> Iterator[AnyPage]:
    """A block follows its works' own pages, so that they mostly share a batch and its citations."""
    bibliography, config = common.bibliography, common.config
    page_of = publications.planner(bibliography, common.with_lists, config)
    blocks = catalogue.blocks(bibliography, common.listed, common.entries_by_slug, config.site)
    for block in blocks:
        yield from map(page_of, block.works)
        yield block
    yield from catalogue.search(bibliography, common.listed, blocks)


def _front(common: Common) -> Iterator[AnyPage]:
    return front.plan(common.bibliography, common.listed, common.entries_by_slug, common.config)


def _directories(common: Common) -> Iterator[AnyPage]:
    for topic in common.topics:
        yield from lists.browse(topic, common.values(topic), common.entries_by_slug, common.config.site)


def _authors(common: Common) -> Iterator[AnyPage]:
    return authors.plan(common.bibliography, common.entries_by_slug, common.with_lists, common.config)


def _groups(common: Common) -> Iterator[AnyPage]:
    return groups.plan(common.bibliography, common.entries_by_slug, common.config)


def _overview(common: Common) -> Iterator[AnyPage]:
    if common.listed:
        yield overview.plan(common.listed, common.values("venues"), "venues" in common.topics)


def _own(common: Common) -> Iterator[AnyPage]:
    for essay in texts.own_pages(common.bibliography):
        yield texts.own_page(essay, common.entries_by_slug if essay.references else {})


def _news(common: Common) -> Iterator[AnyPage]:
    news = common.bibliography.news
    return texts.news(news, common.entries_by_slug if any(item.references for item in news) else {}, common.config)


def _attachments(common: Common) -> Iterator[AnyPage]:
    return attachments.plan(common.bibliography, common.config)


def _with_offers(folder: str) -> tuple[str, ...]:
    return folder, *(f"{offers}/{folder}" for offers in (addresses.FEEDS, addresses.DOWNLOADS, addresses.EMBEDS))


def _starts(*files: str) -> tuple[str, ...]:
    """Without their suffixes, so as to fit later pages and other formats too."""
    return tuple(file.partition(".")[0] + "." for file in files)


def _without_line(work: Work) -> Work:
    """An only record is named by its file alone, or an entry added above it would rewrite its page."""
    if len(work.sources) != 1:
        return work
    (source,) = work.sources
    return replace(work, sources=(Source(Place(source.place.file, 0), source.format, source.key),))


# In the order of the sitemap.
PARTS = (
    Part(_theme, (addresses.ASSETS, addresses.NOT_FOUND)),
    Part(_works, (addresses.WORKS, addresses.SEARCH, *_starts(addresses.download("bibtex")))),
    Part(_front, _starts(addresses.FRONT, addresses.FEED, addresses.embed(addresses.FRONT))),
    Part(_directories, get_args(Browse)),
    Part(_authors, (*_with_offers(addresses.PERSONS), addresses.directory("people"))),
    Part(_groups, _with_offers(addresses.GROUPS)),
    Part(_overview, (addresses.directory("overview"),)),
    Part(_own, (addresses.OWN_PAGES,)),
    Part(_news, _with_offers(addresses.NEWS)),
    Part(_attachments, (addresses.WORKS, addresses.FILES)),
)
