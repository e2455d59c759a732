"""Which pages the site has, and what each shows. This runs on every build, so it picks and never formats."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain

from bibsite import addresses, languages
from bibsite.config import Config
from bibsite.model import Bibliography, Essay, NewsItem
from bibsite.pages import authors, deadends, entries, former_lists, lists, redirects, reuse, texts
from bibsite.pages.base import Frame, MenuItem
from bibsite.pages.kinds import AnyPage, Assets, NotFound, Readable
from bibsite.pages.parts import PARTS, Common, Part
from bibsite.pages.texts import OwnPage
from bibsite.problems import Report

__all__ = ["AnyPage", "Assets", "Frame", "NotFound", "OwnPage", "finder", "frame", "plan"]


def frame(bibliography: Bibliography, config: Config) -> Frame:
    members = tuple(entries.member_names(bibliography))
    works = entries.listed(bibliography.works)
    present = {
        "news": bibliography.news,
        "people": members,
        "groups": bibliography.groups,
        "authors": bibliography.persons and config.site.author_pages == "all",
        "overview": works,
    }
    menu = (
        MenuItem(addresses.FRONT, word="publications"),
        *(MenuItem(addresses.directory(word), word=word) for word, shown in present.items() if shown),
        *(MenuItem(essay.address, essay.title) for essay in texts.own_pages(bibliography) if essay.in_menu),
        *(MenuItem(link.url, link.title) for link in config.site.menu),
    )
    return Frame(
        title=config.title,
        description=config.description,
        base_url=config.base_url,
        language=languages.for_browsers(config.language),
        settings=config.site,
        menu=menu,
        browse=lists.browsable(works, config.site),
        members=members,
    )


def plan(bibliography: Bibliography, config: Config, report: Report) -> Iterator[AnyPage]:
    """Every page of the site, each planned as it is taken."""
    common = Common(bibliography, config)
    pages = chain.from_iterable(part.plan(common) for part in PARTS)
    return _with_signposts(pages, bibliography, common, report)


def finder(bibliography: Bibliography, config: Config) -> Callable[[str], list[AnyPage]]:
    """A function from a file's address to the pages of `plan` that give that file, or to none.

    One page gives most files; a download is its pages' pieces, end to end in this order. A page may give other files
    too, and `Assets` answers for its whole folder, since only the theme knows what is in it.

    Only the part of the site that holds the address is planned, and only once. A redirect, a sitemap or a missing
    file takes the whole plan. Its problems are not reported here.
    """
    common = Common(bibliography, config)

    @cache
    def pages_of(part: Part) -> list[AnyPage]:
        return list(part.plan(common))

    @cache
    def all_pages() -> list[AnyPage]:
        pages = chain.from_iterable(map(pages_of, PARTS))
        return list(_with_signposts(pages, bibliography, common, lambda problem: None))

    def find(address: str) -> list[AnyPage]:
        for part in PARTS:
            likely = pages_of(part) if address.startswith(part.starts) else ()
            if givers := [page for page in likely if page.gives(address)]:
                return givers
        return [page for page in all_pages() if page.gives(address)]

    return find


def _with_signposts(
    pages: Iterable[AnyPage], bibliography: Bibliography, common: Common, report: Report
) -> Iterator[AnyPage]:
    """The pages, and then the sitemaps and redirects, which depend on all of them."""
    config = common.config
    readable = [work.address for work in bibliography.works]
    taken = []
    for page in pages:
        taken.append(page.address)
        if isinstance(page, Readable):
            readable.append(addresses.public(page.address))
        yield page
    if config.base_url:
        for sitemap in reuse.sitemaps(readable):
            taken.append(sitemap.address)
            yield sitemap
    persons = authors.with_pages(bibliography, config)
    gone = chain.from_iterable(
        former_lists.plan(topic, bibliography.works, common.values(topic)) for topic in config.site.browse
    )
    written: tuple[Essay | NewsItem, ...] = (*bibliography.essays, *bibliography.news)
    signposts = list(
        redirects.plan(bibliography.works, persons, bibliography.groups, gone, taken, config, report, written)
    )
    yield from signposts
    for problem in deadends.doubts(bibliography, chain(taken, (page.address for page in signposts)), config):
        report(problem)
