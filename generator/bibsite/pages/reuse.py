"""The files that programs read: feeds, BibTeX files and sitemaps."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from bibsite import addresses
from bibsite.config import Config
from bibsite.dates import Date
from bibsite.model import NO_PROSE, Work
from bibsite.names import Name
from bibsite.pages.base import Page, Row
from bibsite.text import NO_TEXT, Text

_FEED_LENGTH = 30
_MOST_FEED_AUTHORS = 20
SITEMAP_LIMIT = 50_000  # addresses; the protocol's other limit, 50 MB, allows each of them 1,000 bytes


class FeedItem(Row, frozen=True):
    address: str
    title: Text
    date: Date
    names: tuple[Name, ...]
    venue: str
    abstract: Text
    retracted: bool = False


class Feed(Page, frozen=True):
    page: str  # the address of the list that it follows
    name: str  # empty for the whole site
    items: tuple[FeedItem, ...]


class BibFile(Page, frozen=True):
    works: tuple[Work, ...]


class Sitemap(Page, frozen=True):
    addresses: tuple[str, ...]
    is_index: bool = False


def feed_address(page: str, config: Config) -> str:
    """A feed's ids are absolute, so a site without a base URL has none."""
    return addresses.feed(page) if config.base_url else ""


def bibtex(page: str, works: Sequence[Work]) -> BibFile:
    return BibFile(addresses.bibtex(page), tuple([replace(work, abstract=NO_TEXT, body=NO_PROSE) for work in works]))


def feed(page: str, name: str, works: Sequence[Work], config: Config) -> Iterator[Feed]:
    """Atom needs a date for each entry, so a work joins the feed when it gets one."""
    if address := feed_address(page, config):
        items = (
            FeedItem(
                work.address,
                work.title,
                work.issued,
                tuple(credit.name for credit in (work.authors or work.editors)[:_MOST_FEED_AUTHORS]),
                work.venue,
                work.abstract,
                bool(work.retracted),
            )
            for work in works
            if work.issued and work.issued.year > 0
        )
        yield Feed(address, page, name, tuple(islice(items, _FEED_LENGTH)))


def sitemaps(pages: Sequence[str], limit: int = SITEMAP_LIMIT) -> Iterator[Sitemap]:
    if len(pages) <= limit:
        yield Sitemap(addresses.SITEMAP, tuple(pages))
        return
    parts = [
        Sitemap(addresses.numbered(addresses.SITEMAP, number), tuple(pages[start : start + limit]))
        for number, start in enumerate(range(0, len(pages), limit), 1)
    ]
    yield from parts
    yield Sitemap(addresses.SITEMAP, tuple(part.address for part in parts), is_index=True)
