"""A work as the lists show it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from bibsite import addresses, dates, ownfields
from bibsite.config import Config
from bibsite.model import NO_PROSE, Bibliography, CitationCount, Description, Link, Person, Version, Work
from bibsite.names import Credit, Name
from bibsite.pages.base import Row
from bibsite.text import NO_TEXT, Text

_FOLD_ABOVE = 12  # names
_LEADING = 8  # the names that stay at the head of a folded list
_MOST_MEMBERS = 20
_SUPERSEDED = attrgetter("superseded")
_MOST_IN_REFERENCE = 30  # more than any built-in style prints
_AWAITED = re.compile(
    r"""\W* (accepted | in[ -]press | to\ appear | forthcoming) \b     # "Accepted for publication"
        (?! \ ?: | ,?\ (?:on\ )? (?:\d | \w+\ \d\d?\b)                 # but no repository's "Accepted: 2020-03-04"
          | \ (?:author|manuscript|version) )                         # or "Accepted manuscript"
    """,
    re.X | re.I,
)


class Byline(Row, frozen=True):
    """One name in an entry."""

    name: Name
    person: str
    marks: tuple[str, ...] = ()
    after_gap: bool = False  # names were left out before this one


class Entry(Row, frozen=True):
    """Its list of names is bounded, since it is repeated on the page of each of the work's authors."""

    slug: str
    title: Text
    names: tuple[Byline, ...]
    kind: str
    venue: str
    year: int | None
    url: str = ""  # the DOI's address, or else the best other place to find the work
    url_scheme: str = ""  # the identifier's scheme, or "url"
    links: tuple[Link, ...] = ()
    more_names: bool = False
    edited: bool = False  # the names are editors
    language: str = ""
    genre: str = ""
    status: str = ""
    circa: bool = False
    open_access: bool = False
    award: str = ""
    badge: str = ""  # the venue's abbreviation
    preview: Link | None = None
    versions: tuple[Version, ...] = ()
    annotations: tuple[tuple[str, Text], ...] = ()
    keywords: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()  # slugs
    reference: Work | None = None  # what a full reference needs, when the settings ask for those
    retracted: bool = False
    citations: CitationCount | None = None
    free_copy: str = ""
    buttons: tuple[Link, ...] = ()  # from the owner's own fields

    @property
    def address(self) -> str:
        return addresses.work(self.slug)


class Unfolded(Row, frozen=True):
    """A name that an entry may leave out, to be shown on that person's own page."""

    byline: Byline
    gap: int = 0  # which of the entry's gaps holds it, from 0
    before_gap: bool = False  # names were left out after this one


class Packed(Row, frozen=True):
    """An entry as pages hold it. It recurs in many, so it is stored, sent and looked up without being taken apart.

    Templates read it as they would the `Entry`, which is unpacked only then.
    """

    msgpack: bytes
    unfolded: Unfolded | None = None

    def __getattr__(self, field: str) -> object:
        if field.startswith("_"):  # Python and Jinja ask for their own methods in this way
            raise AttributeError(field)
        return getattr(_remembered(self.msgpack), field)


_encode = msgspec.msgpack.Encoder().encode
unpack = msgspec.msgpack.Decoder(Entry).decode
_remembered = lru_cache(maxsize=1024)(unpack)


def of_works(bibliography: Bibliography, config: Config) -> dict[str, Packed]:
    """Each work's entry, by slug."""
    members = member_names(bibliography)
    return {work.slug: Packed(_encode(_entry(work, members, config))) for work in bibliography.works}


def is_member(person: Person) -> bool:
    return bool(person.profile and person.profile.member)


def member_names(bibliography: Bibliography) -> dict[str, Name]:
    """The name under which each member appears, by slug."""
    return {person.slug: person.name for person in bibliography.persons if is_member(person)}


def listed(works: Iterable[Work]) -> list[Work]:
    """The works that the site's and the groups' lists show."""
    return one_version_each([work for work in works if not work.outside_tenure])


def one_version_each(works: list[Work]) -> list[Work]:
    """A preprint gives way to its published paper, but only in a list that holds that paper."""
    if len(works) < 2 or not any(map(_SUPERSEDED, works)):
        return works
    present = {work.slug for work in works}
    return [work for work in works if not (work.superseded and work.versions[0].slug in present)]


def kind(work: Description) -> str:
    """The type under which a work is listed. CSL has none for posters, and visitors do not take them for talks."""
    return "poster" if work.genre == "Poster" else work.type


def preview(work: Work, config: Config) -> Link | None:
    return next((link for link in work.links if link.kind == "preview" and may_load(link, config)), None)


def thumbnail(image: Link | None, config: Config) -> Link | None:
    """The image as a list shows it, if it may."""
    if not image or not may_load(image, config):
        return None
    return replace(image, url=addresses.thumbnail(image.url)) if image.is_picture else image


def status(work: Work) -> str:
    """ "accepted", "in press" and the like. Beside a date, people write that in a note or a field of their own."""
    if work.status or not (work.note or work.custom):
        return work.status
    awaited = _AWAITED.match(ownfields.value(work, "status")) or _AWAITED.match(work.note.plain)
    return dates.status(awaited[1]) if awaited else ""


def may_load(image: Link, config: Config) -> bool:
    """Whether a page may show an image: it is attached, or it lies where the owner's settings say."""
    places = (config.base_url, config.reading.preview_url, config.reading.attachment_url)
    return bool(image.file) or image.url.startswith(tuple(place.rstrip("/") + "/" for place in places if place))


def bylines(credits: Sequence[Credit], members: dict[str, Name]) -> tuple[Byline, ...]:
    """A short list in full. Of a long one: its head, the members, and the last name."""
    if len(credits) <= _FOLD_ABOVE:
        return tuple([Byline(members.get(c.person, c.name), c.person, c.marks) for c in credits])
    kept = _abridged(credits, _LEADING, members)
    return tuple(
        Byline(members.get(c.person, c.name), c.person, c.marks, n > 0 and n - 1 not in kept) for n, c in kept.items()
    )


def left_out(work: Work, members: dict[str, Name], config: Config) -> dict[str, Unfolded]:
    """The people whom the work's entry may not name, by slug. In a reference, the style decides who those are."""
    credits = work.authors or work.editors
    if config.site.entries == "full":
        return {c.person: Unfolded(Byline(c.name, c.person)) for c in credits[1:]}
    if len(credits) <= _FOLD_ABOVE:
        return {}
    kept = _abridged(credits, _LEADING, members)
    shown = {credit.person for credit in kept.values()}
    folded, gap = {}, -1
    for n, credit in enumerate(credits):
        gap += n not in kept and n - 1 in kept
        if credit.person not in shown:
            byline = Byline(members.get(credit.person, credit.name), credit.person, credit.marks, n - 1 not in kept)
            folded[credit.person] = Unfolded(byline, gap, n + 1 not in kept)
    return folded


def _entry(work: Work, members: dict[str, Name], config: Config) -> Entry:
    scheme, url = _whereabouts(work)
    if work.as_typed:
        unsure = {"container_title": "", "event_title": "", "publisher": ""}
        work = replace(work, title=Text(work.as_typed), authors=(), editors=(), more_authors=False, **unsure)
    return Entry(
        slug=work.slug,
        title=work.title,
        names=bylines(work.authors or work.editors, members),
        kind=kind(work),
        venue=work.venue or work.publisher,
        year=work.year,
        url=url,
        url_scheme=scheme,
        links=_first_of_each_kind(work.links) if work.links else (),
        more_names=work.more_authors,
        edited=not work.authors and bool(work.editors),
        language=work.language,
        genre=work.genre,
        status=status(work),
        circa=bool(work.issued and work.issued.circa),
        open_access=bool(work.open_access),
        award=work.award,
        badge=work.container_short,
        preview=thumbnail(preview(work, config), config) if work.links else None,
        buttons=ownfields.buttons(work, config.site) if work.custom else (),
        versions=work.versions,
        annotations=work.annotations,
        keywords=work.keywords,
        groups=work.groups,
        reference=_for_reference(work, members, config.site.style) if config.site.entries == "full" else None,
        retracted=bool(work.retracted),
        citations=work.citations,
        free_copy=work.free_copy,
    )


def _whereabouts(work: Work) -> tuple[str, str]:
    for scheme in ("doi", "arxiv", "handle"):
        for identifier in work.identifiers:
            if identifier.scheme == scheme:
                return scheme, identifier.url
    return ("url", work.url) if work.url else ("", "")


def _first_of_each_kind(links: tuple[Link, ...]) -> tuple[Link, ...]:
    first: dict[str, Link] = {}
    for link in links:
        if link.url and link.kind not in ("preview", "other"):
            first.setdefault(link.kind, link)
    return tuple(sorted(first.values(), key=lambda link: link.kind != "pdf"))


def _for_reference(work: Work, members: dict[str, Name], style: str) -> Work:
    """APA ends a long list with its last name. An unknown style is told that the list goes on."""
    work = replace(work, abstract=NO_TEXT, body=NO_PROSE, sources=(), custom=(), annotations=(), linked=())
    if len(work.authors) <= _MOST_IN_REFERENCE:
        return work
    authors = tuple(_abridged(work.authors, _MOST_IN_REFERENCE, members).values())
    return replace(work, authors=authors, more_authors=work.more_authors or style.lower().endswith(".csl"))


def _abridged(credits: Sequence[Credit], leading: int, members: dict[str, Name]) -> dict[int, Credit]:
    """The head of a list, its members and its last name, by position."""
    middle = [n for n in range(leading, len(credits) - 1) if credits[n].person in members]
    return {n: credits[n] for n in (*range(leading), *middle[:_MOST_MEMBERS], len(credits) - 1)}
