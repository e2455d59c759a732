"""The owner's pages and news: a page for each, and the news archive with its feed."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from textwrap import shorten

from bibsite import addresses
from bibsite.config import Config
from bibsite.dates import Date
from bibsite.model import NO_PROSE, Bibliography, Essay, Link, NewsItem, Prose
from bibsite.pages import entries, reuse
from bibsite.pages.base import Page, Row
from bibsite.pages.entries import Packed
from bibsite.pages.paging import Pager
from bibsite.pages.reuse import Feed, FeedItem
from bibsite.text import Text

ARCHIVE = addresses.directory("news")

_LONGEST_NOTICE = 500  # characters that a list shows whole
_SUMMARY_LENGTH = 180
_TITLE_LENGTH = 70
_TAG = re.compile("<[^>]*>")
_PARAGRAPH = re.compile("<p>(.*?)</p>", re.S)
_BULKY = re.compile("<(?:img|table|pre|h[1-6]|div)")


class OwnPage(Page, frozen=True):
    """One of the owner's, from `pages/`."""

    title: str
    body: Prose
    references: tuple[Packed, ...] = ()


class Teaser(Row, frozen=True):
    """A news item as the lists show it."""

    address: str
    date: Date
    headline: str
    summary: str
    notice: Prose  # the whole text, in place of a summary, if it is short and has no headline
    image: Link | None  # its thumbnail

    @property
    def title(self) -> str:
        return self.headline or _shortened(self.summary, _TITLE_LENGTH) or str(self.date)


class NewsPage(Page, frozen=True):
    teaser: Teaser
    body: Prose
    image: Link | None = None
    references: tuple[Packed, ...] = ()


class NewsArchive(Page, frozen=True):
    pager: Pager
    teasers: tuple[Teaser, ...]
    feed: str = ""


def own_pages(bibliography: Bibliography) -> list[Essay]:
    """In the menu's order."""
    essays = (essay for essay in bibliography.essays if essay.slug != "index")
    return sorted(essays, key=lambda essay: (essay.order, essay.slug))


def own_page(essay: Essay, listed: Mapping[str, Packed]) -> OwnPage:
    return OwnPage(essay.address, essay.title, essay.body, references(essay, listed))


def references(text: Essay | NewsItem, listed: Mapping[str, Packed]) -> tuple[Packed, ...]:
    return tuple(listed[slug] for slug in text.body.cited) if text.references else ()


def news(
    items: tuple[NewsItem, ...], listed: Mapping[str, Packed], config: Config
) -> Iterator[NewsPage | NewsArchive | Feed]:
    teasers = [teaser(item, config) for item in items]
    for item, shown in zip(items, teasers, strict=True):
        is_in_text = item.image and any(file.file == item.image.file for file in item.body.files)
        image = item.image if shown.image and not is_in_text else None
        yield NewsPage(item.address, shown, item.body, image, references(item, listed))
    feed, size = reuse.feed_address(ARCHIVE, config), config.site.page_size
    starts = range(0, len(teasers), size)
    for number, start in enumerate(starts, 1):
        pager = Pager(ARCHIVE, number, len(starts))
        yield NewsArchive(pager.address(number), pager, tuple(teasers[start : start + size]), feed)
    if feed and teasers:
        latest = (FeedItem(t.address, Text(t.title), t.date, (), "", Text(t.summary)) for t in teasers[:30])
        yield Feed(feed, ARCHIVE, "", tuple(latest))


def teaser(item: NewsItem, config: Config) -> Teaser:
    html = item.body.html
    text = _plain(html)
    is_notice = not (item.headline or item.summary) and len(text) <= _LONGEST_NOTICE and not _BULKY.search(html)
    opening = next(filter(None, map(_plain, _PARAGRAPH.findall(html))), text)
    return Teaser(
        address=item.address,
        date=item.date,
        headline=item.headline,
        summary=text if is_notice else item.summary or _shortened(opening, _SUMMARY_LENGTH),
        notice=item.body if is_notice else NO_PROSE,
        image=entries.thumbnail(item.image, config),
    )


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", html)).split())


def _shortened(text: str, length: int) -> str:
    """Cut between words, unless the script has few spaces."""
    short = shorten(text[: 2 * length], length, placeholder="…")
    return short if len(text) <= length or len(short) > length // 2 else text[: length // 2] + "…"
