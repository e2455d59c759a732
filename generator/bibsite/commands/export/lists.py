"""A formatted list as text, Markdown, HTML or LaTeX."""

import re
from collections.abc import Iterator
from html import escape
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from bibsite import identifiers, languages, text
from bibsite.cite import facts
from bibsite.model import Work
from bibsite.text import BOLD, CODE, ITALIC, MATH, MATH_SPAN, STYLE_MARK, SUBSCRIPT, SUPERSCRIPT, Text, write


class Entry(NamedTuple):
    """A reference, cut where it shows the work's DOI or address. Both sides carry `Text`'s style marks."""

    before: str
    label: str = ""
    url: str = ""
    after: str = ""


class Part(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    start: int  # the number of its first entry
    step: int = 1  # -1 when the list counts down

    @property
    def heading(self) -> str:
        """Empty for a list that is not divided."""
        return f"{self.title} ({len(self.entries)})" if self.title else ""

    def numbered(self) -> Iterator[tuple[int, Entry]]:
        return zip(count(self.start, self.step), self.entries)


class Listing(Struct, frozen=True, kw_only=True):
    title: str
    parts: tuple[Part, ...]
    numbered: bool
    language: str
    fragment: bool  # without the title and what makes a whole document
    total: str  # "12 works"
    marked: bool = False  # names carry their marks
    legend: str = ""  # what those mean

    @property
    def right_to_left(self) -> bool:
        return languages.is_right_to_left(self.language)


def entry(work: Work, reference: Text) -> Entry:
    link = facts.link(work)
    for label, url in ((link, link), (facts.doi(work), link), (work.url, work.url)):
        if identifiers.web_address(url) and label:
            before, found, after = reference.source.rpartition(label)
            if found and MATH.close not in after:
                return Entry(before, label, url, after)
    return Entry(reference.source)


def marked(source: str) -> Text:
    """Part of a reference, for `write`, which looks no further than the marked form."""
    return Text(source, source)


def as_text(listing: Listing) -> Iterator[str]:
    """Members stand between asterisks, or between underscores when an asterisk may be a mark."""
    signs = str.maketrans(dict.fromkeys(BOLD, "_" if listing.marked else "*"))
    if not listing.fragment:
        yield f"{listing.title}\n{'=' * len(listing.title)}\n\n{listing.total}\n\n"
    for index, part in enumerate(listing.parts):
        if part.heading:
            yield ("\n" if index else "") + f"{part.heading}\n{'-' * len(part.heading)}\n"
        for number, found in part.numbered():
            line = STYLE_MARK.sub("", write.plain(marked((found.before + found.label + found.after).translate(signs))))
            yield f"\n{number}. {line}\n" if listing.numbered else f"\n{line}\n"
    if listing.legend:
        yield f"\n{listing.legend}\n"


_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]$~|{}<>]|&(?=#?\w+;)|#$|(?<![\w.])@")
_MARKDOWN_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "~": "&#126;", "|": "&#124;", "@": "&#64;"}
_STARTS_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[#+-])")
_NOT_IN_LINK = re.compile(r"[\s<>()\\\"`]")
# Asterisks work only around a span that stands apart from letters and from other spans.
_ASTERISKS = [
    (re.compile(rf"(?<![\w*\ufdd0-\ufddf]){style.open}([^\ufdd0-\ufdd3]+){style.close}(?![\w*\ufdd0-\ufddf])"), signs)
    for style, signs in ((BOLD, "**"), (ITALIC, "*"))
]
_MARKDOWN_TAGS = {
    mark: tag
    for style, name in {ITALIC: "i", BOLD: "b", SUBSCRIPT: "sub", SUPERSCRIPT: "sup", CODE: "code"}.items()
    for mark, tag in zip(style, (f"<{name}>", f"</{name}>"), strict=True)
} | dict.fromkeys(MATH, "$")
_LINK = "\ue001"  # stands in for the link while spaces and spans are settled


def as_markdown(listing: Listing) -> Iterator[str]:
    if not listing.fragment:
        yield f"# {_escape_markdown(listing.title)}\n\n{_escape_markdown(listing.total)}\n\n"
    for index, part in enumerate(listing.parts):
        if part.heading:
            yield ("\n" if index else "") + f"## {_escape_markdown(part.heading)}\n\n"
        for number, found in part.numbered():
            if part.step < 0:  # Markdown's own lists only count up
                yield ("" if number == part.start else "\n") + f"{number}\\. {_markdown(found)}\n"
            else:
                yield f"{f'{number}.' if listing.numbered else '-'} {_markdown(found)}\n"
    if listing.legend:
        yield f"\n{_markdown(Entry(listing.legend))}\n"


def _markdown(found: Entry) -> str:
    source = text.from_marked(found.before + (_LINK if found.url else "") + found.after).source
    pieces = MATH_SPAN.split(source)
    line = "".join(_markdown_math(piece) if n % 2 else _escape_markdown(piece) for n, piece in enumerate(pieces))
    for span, signs in _ASTERISKS:
        line = span.sub(rf"{signs}\1{signs}", line)
    line = _STARTS_BLOCK.sub(r"\1\\\2", STYLE_MARK.sub(lambda mark: _MARKDOWN_TAGS.get(mark[0], ""), line))
    if not found.url:
        return line
    url = _NOT_IN_LINK.sub(lambda sign: "".join(f"%{byte:02X}" for byte in sign[0].encode()), found.url)
    link = f"<{url}>" if url == found.label else f"[{_escape_markdown(found.label)}]({url})"
    before, _, after = line.rpartition(_LINK)
    return before + link + after


def _escape_markdown(prose: str) -> str:
    return _MARKDOWN_SIGN.sub(lambda sign: _MARKDOWN_ENTITIES.get(sign[0]) or "\\" + sign[0], prose)


def _markdown_math(source: str) -> str:
    """A reader that knows no mathematics must find no tag or link in it."""
    return MATH.around(source.replace("<", r"\lt ").replace(">", r"\gt ").replace("](", "] (").strip())


_HTML_HEAD = """<!DOCTYPE html>
<html lang="{language}"{direction}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font-family: Georgia, serif; line-height: 1.45; }}
li {{ margin-bottom: 0.6em; overflow-wrap: anywhere; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p>{total}</p>
"""


def as_html(listing: Listing) -> Iterator[str]:
    if not listing.fragment:
        yield _HTML_HEAD.format(
            language=escape(listing.language),
            direction=' dir="rtl"' if listing.right_to_left else "",
            title=escape(listing.title),
            total=escape(listing.total),
        )
    for part in listing.parts:
        if part.heading:
            yield f"<h2>{escape(part.heading)}</h2>\n"
        order = " reversed" if part.step < 0 else ""
        yield f'<ol{order} start="{part.start}">\n' if listing.numbered else "<ul>\n"
        for found in part.entries:
            link = f'<a href="{escape(found.url)}">{escape(found.label)}</a>' if found.url else ""
            reference = f"{write.html(marked(found.before))}{link}{write.html(marked(found.after))}"
            yield f"<li><bdi>{reference}</bdi></li>\n" if listing.right_to_left else f"<li>{reference}</li>\n"
        yield "</ol>\n" if listing.numbered else "</ul>\n"
    if listing.legend:
        yield f"<p>{escape(listing.legend)}</p>\n"
    if not listing.fragment:
        yield "</body>\n</html>\n"
