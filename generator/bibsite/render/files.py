"""The files of each kind of page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from bibsite import addresses
from bibsite.cite import bibtex
from bibsite.pages import kinds
from bibsite.pages.attachments import Attachment, Picture
from bibsite.pages.authors import Author
from bibsite.pages.base import Page
from bibsite.pages.catalogue import Block, Contents, Volume
from bibsite.pages.front import FrontPage
from bibsite.pages.groups import Groups
from bibsite.pages.lists import Directory, Embed, Listing
from bibsite.pages.members import People
from bibsite.pages.overview import Overview
from bibsite.pages.publications import Publication
from bibsite.pages.redirects import Choice, Redirect
from bibsite.pages.reuse import BibFile, Feed, Sitemap
from bibsite.pages.texts import NewsArchive, NewsPage, OwnPage
from bibsite.render import catalogue, citations, downloads, feeds, publication, views
from bibsite.render.templates import Templates
from bibsite.render.views import View

File = tuple[str, bytes | Path]  # its address, and its content or the file to copy
Writer = Callable[[Any, Templates], Iterable[File]]  # takes the pages of one kind


def files(pages: Sequence[Page], templates: Templates) -> list[list[File]]:
    """Each page's files. All take a step before any takes the next, which keeps its code in the processor's caches."""
    settings = templates.frame.settings
    with_pages = [page.work for page in pages if type(page) is Publication]
    in_blocks = [work for page in pages if type(page) is Block for work in page.works]
    templates.formats = downloads.formats(with_pages + in_blocks, settings)
    templates.references = citations.references(
        with_pages, settings.cite, templates.theme.style, templates.words.reference
    )
    return [given for _, run in groupby(pages, type) for given in _of_one_kind(list(run), templates)]


def _of_one_kind(pages: list[Page], templates: Templates) -> list[list[File]]:
    kind = type(pages[0])
    if kind not in KINDS:
        raise TypeError(f"{pages[0].address} is a {kind.__name__}, and {__name__}.KINDS has no row for that")
    writer = KINDS[kind]
    if isinstance(writer, View):
        return [[(page.address, html)] for page, html in zip(pages, writer.html(pages, templates), strict=True)]
    return [list(writer(page, templates)) for page in pages]


def _assets(page: kinds.Assets, templates: Templates) -> Iterable[File]:
    return templates.theme.assets.items()


def _attachment(page: Attachment, templates: Templates) -> Iterator[File]:
    yield page.address, Path(page.path)


def _picture(page: Picture, templates: Templates) -> Iterator[File]:
    for address, content in ((page.address, page.large), (addresses.thumbnail(page.address), page.small)):
        if page.gives(address):
            yield address, content


def _bib_file(page: BibFile, templates: Templates) -> Iterator[File]:
    yield page.address, "\n".join(map(bibtex.entry, page.works)).encode()


def _feed(page: Feed, templates: Templates) -> Iterator[File]:
    words = templates.words
    yield page.address, feeds.atom(page, templates.frame, untitled=words.untitled, retracted=words.retracted).encode()


def _sitemap(page: Sitemap, templates: Templates) -> Iterator[File]:
    yield page.address, feeds.sitemap(page, templates.frame.base_url).encode()


def _block(block: Block, templates: Templates) -> Iterator[File]:
    written = [templates.formats[work.slug] for work in block.works]
    yield from catalogue.results(block, written, templates)
    yield from downloads.files(block, written)


KINDS: dict[type[Page], View | Writer] = {
    Publication: View("publication.html", *publication.VARIABLES, open_graph_type="article"),
    Author: View("author.html", views.author),
    FrontPage: View("index.html", views.listing),
    Listing: View("list.html", views.listing),
    Directory: View("directory.html", views.directory),
    People: View("people.html", views.people),
    Groups: View("groups.html", views.groups),
    Overview: View("overview.html", views.overview),
    OwnPage: View("page.html", views.own_page),
    NewsPage: View("story.html", views.story, open_graph_type="article"),
    NewsArchive: View("news.html", views.news),
    Redirect: View("redirect.html", views.redirect, is_canonical=False),
    Choice: View("choice.html", views.choice, is_canonical=False),
    kinds.NotFound: View("404.html", views.not_found, is_canonical=False),
    Embed: views.embed,
    Feed: _feed,
    Sitemap: _sitemap,
    BibFile: _bib_file,
    Block: _block,
    Volume: catalogue.index,
    Contents: catalogue.contents,
    Attachment: _attachment,
    Picture: _picture,
    kinds.Assets: _assets,
}
