"""Every address of the site, and what each page shows. This runs on every build, so it picks and never formats."""

from collections.abc import Iterator

from msgspec.structs import replace

from bibsite.config import Config
from bibsite.config.site import Browse
from bibsite.model import NO_PROSE, Bibliography, Essay, Prose, Source, Work
from bibsite.pages import (
    arrangement,
    attachments,
    authors,
    catalogue,
    entries,
    former_lists,
    groups,
    lists,
    overview,
    publications,
    redirects,
    reuse,
)
from bibsite.pages.attachments import Attachment
from bibsite.pages.authors import Author, People
from bibsite.pages.base import Frame, MenuItem, Page
from bibsite.pages.catalogue import CataloguePage
from bibsite.pages.groups import Groups
from bibsite.pages.lists import Directory, Embed, Listing
from bibsite.pages.overview import Overview
from bibsite.pages.redirects import Redirect
from bibsite.pages.reuse import BibFile, Feed, Sitemap
from bibsite.problems import Place, Report

__all__ = ["AnyPage", "Frame", "frame", "plan"]


class OwnPage(Page, frozen=True):
    """One of the owner's, from `pages/`."""

    title: str
    body: Prose


class NotFound(Page, frozen=True):
    """What a host shows in place of a missing page."""


class Assets(Page, frozen=True):
    """Stands for all of the theme's stylesheets, scripts and images."""


_Readable = Listing | Directory | Author | People | Groups | Overview | OwnPage
AnyPage = _Readable | Redirect | NotFound | Embed | Feed | BibFile | Sitemap | Attachment | Assets | CataloguePage


def frame(bibliography: Bibliography, config: Config) -> Frame:
    members = tuple(entries.member_names(bibliography))
    works = entries.listed(bibliography.works)
    present = {
        "people": members,
        "groups": bibliography.groups,
        "authors": bibliography.persons and config.site.author_pages == "all",
        "overview": works,
    }
    menu = (
        MenuItem("index.html", word="publications"),
        *(MenuItem(f"{word}.html", word=word) for word, shown in present.items() if shown),
        *(MenuItem(_address(essay), essay.title) for essay in _own_pages(bibliography)),
        *(MenuItem(link.url, link.title) for link in config.site.menu),
    )
    return Frame(
        title=config.title,
        description=config.description,
        base_url=config.base_url,
        language=config.language,
        settings=config.site,
        menu=menu,
        browse=lists.browsable(works, config.site),
        members=members,
    )


def plan(bibliography: Bibliography, config: Config, report: Report) -> Iterator[AnyPage]:
    readable = [work.address for work in bibliography.works]
    taken = readable.copy()
    works = tuple(map(_without_line, bibliography.works))
    listed = entries.listed(works)
    topics: set[Browse] = {*config.site.browse, "venues"}
    values = {topic: lists.values(topic, listed) for topic in topics}
    for page in _pages(replace(bibliography, works=works), values, config):
        taken.append(page.address)
        if isinstance(page, _Readable):
            readable.append("" if page.address == "index.html" else page.address)
        yield page
    if config.base_url:
        for sitemap in reuse.sitemaps(readable):
            taken.append(sitemap.address)
            yield sitemap
    persons = authors.with_pages(bibliography, config)
    gone = (former for topic in config.site.browse for former in former_lists.plan(topic, works, values[topic]))
    yield from redirects.plan(bibliography.works, persons, bibliography.groups, gone, taken, config, report)


def _pages(bibliography: Bibliography, values: dict[Browse, lists.Values], config: Config) -> Iterator[AnyPage]:
    settings = config.site
    shown = entries.of_works(bibliography, config)
    works = entries.listed(bibliography.works)
    topics = lists.browsable(works, settings)
    listed = {address for topic in topics for address, (_, found) in values[topic].items() if len(found) > 1}

    yield Assets("assets/")
    yield NotFound("404.html")
    own_pages = {page.work.slug: page for page in publications.plan(bibliography, listed, config)}
    yield from catalogue.plan(bibliography, works, own_pages, shown)
    yield from _front(bibliography, works, shown, config)
    for topic in topics:
        yield from lists.browse(topic, values[topic], shown, settings)
    yield from authors.plan(bibliography, shown, listed, config)
    yield from groups.plan(bibliography, shown, config)
    if works:
        yield overview.plan(works, values["venues"], "venues" in topics)
    for essay in _own_pages(bibliography):
        yield OwnPage(_address(essay), essay.title, essay.body)
    yield from attachments.plan(bibliography, config)


def _without_line(work: Work) -> Work:
    """An only record is named by its file alone, or an entry added above it would rewrite its page."""
    if len(work.sources) != 1:
        return work
    (source,) = work.sources
    return replace(work, sources=(Source(Place(source.place.file, 0), source.format, source.key),))


def _front(
    bibliography: Bibliography, works: list[Work], shown: dict[str, entries.Packed], config: Config
) -> Iterator[Listing | Embed | Feed]:
    settings = config.site
    strays = _strays(bibliography, config)
    first = Listing(
        "index.html",
        "index",
        introduction=next((essay.body for essay in bibliography.essays if essay.slug == "index"), NO_PROSE),
        selected=tuple(shown[work.slug] for work in _selected(bibliography.works)),
        feed=reuse.feed_address("index.html", config),
        elsewhere="other.html" if strays else "",
    )
    arranged = arrangement.ARRANGEMENTS[settings.group_by](works)
    yield from lists.listing(first, arranged, shown, settings.page_size)
    yield from lists.embeds("all", arranged, shown, settings)
    yield from reuse.feed("index.html", "", works, config)
    if strays:
        yield from lists.listing(Listing("other.html", "other"), arrangement.by_year(strays), shown, settings.page_size)


def _selected(works: tuple[Work, ...]) -> list[Work]:
    """The owner's word holds for the very version that it names, and outranks the members' dates."""
    return entries.one_version_each([work for work in works if work.selected])


def _strays(bibliography: Bibliography, config: Config) -> list[Work]:
    """The works that are kept off the lists, and that no person's page leads to either."""
    outside = [work for work in bibliography.works if work.outside_tenure]
    slugs = {person.slug for person in authors.with_pages(bibliography, config)} if outside else set()
    return [work for work in outside if not any(c.person in slugs for c in work.authors or work.editors)]


def _own_pages(bibliography: Bibliography) -> list[Essay]:
    essays = (essay for essay in bibliography.essays if essay.slug != "index")
    return sorted(essays, key=lambda essay: (essay.order, essay.slug))


def _address(essay: Essay) -> str:
    return f"pages/{essay.slug}.html"
