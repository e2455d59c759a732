"""The filters that templates use to write values as HTML, in the site's language."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from html import escape
from types import SimpleNamespace

from markupsafe import Markup

from bibsite import addresses, languages, ownfields
from bibsite.cite import styles
from bibsite.config.site import is_link
from bibsite.dates import Date
from bibsite.model import Link, Profile, Prose, Work
from bibsite.names import Name
from bibsite.pages import Frame
from bibsite.pages.authors import Coauthor
from bibsite.pages.entries import Byline
from bibsite.pages.members import Member
from bibsite.pages.paging import Heading
from bibsite.render import locales
from bibsite.render.themes import Theme
from bibsite.render.words import counted, figure, fill
from bibsite.text import Text, write

GAP = '<span class="gap">…</span> '  # stands for the names that a list leaves out
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()\s]+)\)")
_ABSOLUTE = re.compile(r"/|[a-zA-Z]+:")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u202a-\u202e\u2066-\u2069\ufb1d-\ufdcf\ufdf0-\ufefc]")
_BIDI_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LATIN = re.compile("[a-zA-Z]")
_HOST = re.compile(r"[a-zA-Z]+:/*(?:[^/@]*@)?(?:www\.)?([^/?#]*)")


def sign(mark: str) -> str:
    return "✉\ufe0e" if mark == "corresponding" else mark


def host(url: str) -> str:
    match = _HOST.match(url)
    return match[1] if match else url


class Filters:
    """Each public method is a filter of that name."""

    def __init__(self, frame: Frame, theme: Theme, words: SimpleNamespace) -> None:
        self._words = words
        self._catalogue = theme.words
        self._right_to_left = languages.is_right_to_left(frame.language)
        self._settings = frame.settings
        self._style = theme.style
        self._members = frozenset(frame.members)
        self._is_left_to_right = not languages.is_right_to_left(frame.language)
        self._all_have_pages = frame.settings.author_pages == "all"
        self.person_link = lru_cache(2**15)(self._person_link)  # plain `str`, for joining

    def html(self, text: Text) -> Markup:
        return Markup(write.html(text))

    def paragraphs(self, text: Text) -> Markup:
        return Markup(write.paragraphs(text))

    def prose(self, prose: Prose, root: str) -> Markup:
        return Markup(prose.at(root))

    def href(self, target: Link | str, root: str) -> str:
        """Where a link, an address in the site or a web address leads from this page."""
        if isinstance(target, Link):
            return target.href(root)
        return target if _ABSOLUTE.match(target) else root + target

    def linked(self, text: str, root: str) -> Markup:
        """Plain text with links as in Markdown."""

        def link(match: re.Match[str]) -> str:
            return f'<a href="{self.href(match[2], root)}">{match[1]}</a>' if is_link(match[2]) else match[0]

        return Markup(_MARKDOWN_LINK.sub(link, escape(text.strip())).replace("\n", "<br>"))

    def lang(self, language: str, text: Text | str = "") -> Markup:
        """The attributes for an element that holds a work's own words."""
        written = str(text)
        is_like_site = self._is_left_to_right and not languages.has_right_to_left(written)
        return _lang(language, "" if is_like_site else languages.direction(written, language))

    def direction(self, text: Text | str) -> str:
        """The `dir` for a text whose language is not known."""
        return languages.direction(str(text))

    def language(self, language: str) -> str:
        return str(
            self._words.languages.get(language.partition("-")[0]) or locales.name(language, self._words.language)
        )

    def person(self, name: Name, slug: str, root: str) -> Markup:
        return Markup(self.person_link(name, slug, root))

    def names(self, bylines: Iterable[Byline], root: str) -> Markup:
        names, comma = [], ""
        for byline in bylines:
            comma = comma or self.comma(byline.name)
            name = self.person_link(byline.name, byline.person, root)
            if byline.after_gap:
                name = GAP + name
            if byline.marks:
                name += _marks(byline.marks)
            names.append(name)
        return Markup(comma.join(names))

    def comma(self, first: Name) -> str:
        """What parts the names of a list. The language's own sign does not suit names in Latin letters."""
        return ", " if self._words.comma == ", " or _LATIN.search(str(first)) else escape(self._words.comma)

    def reference(self, work: Work) -> Markup:
        """In the site's style, with members in bold."""
        return Markup(styles.html(work, self._style, self._members))

    def number(self, number: int) -> str:
        return figure(number, self._catalogue)

    def counted(self, number: int, noun: str) -> str:
        return counted(number, noun, self._catalogue)

    def kind(self, kind: str, genre: str = "") -> str:
        """What one work is: its genre, or else its type."""
        return str(self._words.genres.get(genre, genre) if genre else self._words.kind.get(kind, kind))

    def kinds(self, kind: str) -> str:
        return str(self._words.kinds.get(kind, kind))

    def year(self, year: int, circa: bool = False) -> str:
        written = str(year) if year > 0 else fill(self._words.dates["bce"], year=-year)
        return fill(self._words.dates["circa"], date=written) if circa else written

    def period(self, period: str) -> str:
        """A year, "400-bce", "forthcoming" or "undated"; anything else is left as it is."""
        if period.endswith("-bce"):
            return self.year(-int(period.removesuffix("-bce")))
        return str(self._words.dates[period]) if period in ("forthcoming", "undated") else period

    def heading(self, heading: Heading) -> str:
        return self.period(heading.label) if heading.label else self.kinds(heading.kind)

    def anchor(self, heading: Heading) -> str:
        return heading.kind or ("other" if heading.label == "#" else heading.label)

    def label(self, link: Link) -> str:
        """The link's own label, or else its kind, or else its host."""
        if link.url.startswith("mailto:"):
            return link.label or str(self._words.links["email"])
        return link.label or (link.kind == "other" and not link.file and host(link.url)) or self._words.links[link.kind]

    def field(self, name: str) -> str:
        """The label of one of the owner's own fields."""
        return ownfields.label(name, self._settings)

    def tenure(self, member: Member | Profile) -> str:
        since, until = member.since and member.since.year, member.until and member.until.year
        if since and until:
            return f"{since}–{until}" if since != until else str(since)
        return fill(self._words.dates["since" if since else "until"], date=since or until) if since or until else ""

    def coauthors(self, coauthors: Iterable[Coauthor], root: str) -> Markup:
        link = self.person_link
        return Markup("".join([f"<li>{link(c.name, c.person, root)} <span>{c.count}</span></li>" for c in coauthors]))

    def date(self, date: Date) -> str:
        parts, until = date.parts, date.until
        if not until:
            written = self._day(parts)
        elif len(parts) == len(until) == 3 and parts[:2] == until[:2]:
            written = self._day(parts, fill(self._words.dates["days"], first=self._ordinal(parts[2]), last=until[2]))
        else:
            written = f"{self._day(parts)} – {self._day(until)}"
        return fill(self._words.dates["circa"], date=written) if date.circa else written

    def _day(self, parts: Sequence[int], days: str = "") -> str:
        year = fill(self._words.dates["year"], year=parts[0]) if parts[0] > 0 else self.year(parts[0])
        if len(parts) == 1:
            return year
        pattern = self._words.dates["day" if len(parts) == 3 else "month"]
        month = self._words.months[str(parts[1])]
        return fill(pattern, year=year, month=month, day=days or self._ordinal(parts[-1]))

    def _ordinal(self, day: int) -> str:
        return str(self._words.dates["first_day"] if day == 1 else day)

    def _person_link(self, name: Name | str, slug: str, root: str) -> str:
        written = escape(str(name))
        # On a right-to-left site a list of names runs the way of its first letter, which <bdi> would hide.
        if not written.isascii() and (_BIDI_CONTROL if self._right_to_left else _RIGHT_TO_LEFT).search(written):
            written = f"<bdi>{written}</bdi>"
        if slug in self._members:
            return f'<a class="member" href="{root}{addresses.person(slug)}">{written}</a>'
        if slug and self._all_have_pages:
            return f'<a href="{root}{addresses.person(slug)}">{written}</a>'
        return written


def by_name(filters: Filters) -> dict[str, Callable[..., object]]:
    methods = {name: getattr(filters, name) for name in vars(Filters) if not name.startswith("_")}
    return methods | {"fill": fill, "host": host, "sign": sign}


@cache
def _lang(language: str, direction: str) -> Markup:
    attributes = {"lang": language if languages.is_tag(language) else "", "dir": direction}
    return Markup("".join(f' {name}="{value}"' for name, value in attributes.items() if value))


def _marks(marks: tuple[str, ...]) -> str:
    """Who takes the letters matters on the work's own page only."""
    signs = "".join([mark for mark in marks if mark != "corresponding"])
    return f"<sup>{signs}</sup>" if signs else ""
