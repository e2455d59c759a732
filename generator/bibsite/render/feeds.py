"""Atom feeds and sitemaps."""

from html import escape

from bibsite.dates import Date
from bibsite.pages import Frame
from bibsite.pages.reuse import Feed, FeedItem, Sitemap
from bibsite.text import write

_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def atom(feed: Feed, frame: Frame, *, untitled: str, retracted: str) -> str:
    """Its dates are the works' own, since the clock has no say in a build."""
    base = escape(frame.base_url)
    title = f"{feed.name} · {frame.title}" if feed.name else frame.title
    updated = max((item.date for item in feed.items), default=Date(1970))
    return (
        f'{_DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{escape(frame.language)}">\n'
        f"<id>{base}{feed.address}</id>\n<title>{escape(title)}</title>\n<updated>{_timestamp(updated)}</updated>\n"
        f"<author><name>{escape(frame.title)}</name></author>\n"
        f'<link rel="self" type="application/atom+xml" href="{base}{feed.address}"/>\n'
        f'<link rel="alternate" type="text/html" href="{base}{feed.page}"/>\n'
        f"{''.join(_entry(item, base, untitled, retracted) for item in feed.items)}</feed>\n"
    )


def sitemap(page: Sitemap, base_url: str) -> str:
    outer, inner = ("sitemapindex", "sitemap") if page.is_index else ("urlset", "url")
    base = escape(base_url)
    places = "".join([f"<{inner}><loc>{base}{address}</loc></{inner}>\n" for address in page.addresses])
    return f'{_DECLARATION}<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{places}</{outer}>\n'


def _entry(item: FeedItem, base: str, untitled: str, retracted: str) -> str:
    title = write.plain(item.title) or untitled
    if item.retracted:
        title = f"[{retracted}] {title}"
    authors = "".join(f"<author><name>{escape(str(name))}</name></author>" for name in item.names)
    summary = f"<summary>{escape(text)}</summary>\n" if (text := item.abstract.plain or item.venue) else ""
    return (
        f"<entry>\n<id>{base}{item.address}</id>\n<title>{escape(title)}</title>\n"
        f'<link rel="alternate" type="text/html" href="{base}{item.address}"/>\n'
        f"<updated>{_timestamp(item.date)}</updated>\n{authors}\n{summary}</entry>\n"
    )


def _timestamp(date: Date) -> str:
    return f"{date.year:04}-{date.month or 1:02}-{date.day or 1:02}T00:00:00Z"
