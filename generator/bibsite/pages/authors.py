"""A page for each person, the list of them all, and the members' page."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from bibsite.config import Config
from bibsite.dates import Date
from bibsite.model import Bibliography, Link, Person, Work
from bibsite.names import Name
from bibsite.pages import arrangement, lists, reuse
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.entries import Entry, is_member, may_load, one_version_each
from bibsite.pages.lists import Directory, Embed, Section
from bibsite.pages.reuse import BibFile, Feed

_MOST_COAUTHORS = 12
_LARGEST_TEAM = 40  # beyond this, sharing a paper says little, and counting every pair would take quadratic time
_WHOLE_VOLUMES = ("book", "periodical", "collection")


class Coauthor(Row, frozen=True):
    name: Name
    person: str
    count: int


class Author(Page, frozen=True):
    person: Person
    sections: tuple[Section, ...] = ()  # the works that they wrote, by year
    coauthors: tuple[Coauthor, ...] = ()
    edited: tuple[Entry, ...] = ()
    volumes: tuple[Pointer, ...] = ()  # edited volumes known only from the papers in them; `detail` is the year
    translated: tuple[Entry, ...] = ()
    contributed: tuple[Entry, ...] = ()
    photo: Link | None = None
    feed: str = ""
    bibtex: str = ""


class Member(Row, frozen=True):
    name: Name
    address: str
    role: str
    photo: Link | None
    since: Date | None
    until: Date | None
    count: int


class People(Page, frozen=True):
    members: tuple[Member, ...]
    alumni: tuple[Member, ...]


class _Roles:
    """The works of each person, by the part that they had in them."""

    def __init__(self, works: Sequence[Work]) -> None:
        self.wrote: dict[str, list[Work]] = defaultdict(list)
        self.edited: dict[str, list[Work]] = defaultdict(list)
        self.translated: dict[str, list[Work]] = defaultdict(list)
        self.contributed: dict[str, list[Work]] = defaultdict(list)
        self.hosted: dict[str, dict[str, Work]] = defaultdict(dict)  # one paper from each volume that they edited
        self.teams: dict[str, list[str]] = {}  # each work's authors
        for work in works:
            team = self.teams[work.slug] = list({credit.person: None for credit in work.authors})
            for slug in team:
                self.wrote[slug].append(work)
            if work.authors and work.venue and work.type not in _WHOLE_VOLUMES:
                for credit in work.editors:
                    self.hosted[credit.person].setdefault(work.venue, work)
            else:
                for slug in {credit.person for credit in work.editors}:
                    self.edited[slug].append(work)
            if work.translators or work.contributors:
                for slug in {credit.person for credit in work.translators}:
                    self.translated[slug].append(work)
                for slug in {credit.person for credit in work.contributors}:
                    self.contributed[slug].append(work)


def with_pages(bibliography: Bibliography, config: Config) -> list[Person]:
    return [person for person in bibliography.persons if is_member(person) or config.site.author_pages == "all"]


def plan(
    bibliography: Bibliography, entries: Mapping[str, Entry], listed: Container[str], config: Config
) -> Iterator[Author | People | Directory | Feed | BibFile | Embed]:
    """`listed` holds the addresses of the venues that have a list."""
    roles = _Roles(bibliography.works)
    names = {person.slug: person.name for person in bibliography.persons}
    filed = []
    members = []

    def entries_of(works: list[Work] | None) -> tuple[Entry, ...]:
        return tuple([entries[work.slug] for work in one_version_each(works)]) if works else ()

    for person in with_pages(bibliography, config):
        slug, address, profile = person.slug, person.address, person.profile
        member = is_member(person)
        wrote = one_version_each(roles.wrote.get(slug, ()))
        edited = entries_of(roles.edited.get(slug))
        page = Author(
            address,
            person,
            lists.sections(arrangement.by_year(wrote), entries),
            _coauthors(slug, [roles.teams[work.slug] for work in wrote], names),
            edited,
            _volumes(roles.hosted[slug], edited, listed) if slug in roles.hosted else (),
            entries_of(roles.translated.get(slug)),
            entries_of(roles.contributed.get(slug)),
            profile.photo if profile and profile.photo and may_load(profile.photo, config) else None,
            reuse.feed_address(address, config) if member else "",
            reuse.bibtex_address(address) if member else "",
        )
        yield page
        count = len(wrote) + len(edited) + len(page.volumes) + len(page.translated) + len(page.contributed)
        label = person.name.inverted
        filed.append((_filing(person.name), Pointer(label, address, count, "member" if member else "")))
        if profile and member:
            members.append(Member(person.name, address, profile.role, page.photo, profile.since, profile.until, count))
            own = {work.slug for work in (*wrote, *roles.edited.get(slug, ()))}
            works = one_version_each([work for work in bibliography.works if work.slug in own])
            yield from reuse.files(address, str(person.name), works, config)
            yield from lists.embeds(f"authors/{slug}", arrangement.by_year(works), entries, config.site)
    if config.site.author_pages == "all" and filed:
        yield from lists.alphabetical("authors", filed, config.site)
    if members:
        yield _people(members)


def _filing(name: Name) -> str:
    return f"{arrangement.filing(name.family)}\t{arrangement.filing(name.given)}"


def _coauthors(slug: str, teams: list[list[str]], names: Mapping[str, Name]) -> tuple[Coauthor, ...]:
    """The most frequent first, and among equals the most recent."""
    if len(teams) == 1:  # most people
        others = [other for other in teams[0] if other != slug] if len(teams[0]) <= _LARGEST_TEAM else []
        return tuple([Coauthor(names[other], other, 1) for other in others[:_MOST_COAUTHORS]])
    counts = Counter([other for team in teams if len(team) <= _LARGEST_TEAM for other in team if other != slug])
    return tuple([Coauthor(names[other], other, n) for other, n in counts.most_common()[:_MOST_COAUTHORS]])


def _volumes(papers: dict[str, Work], edited: tuple[Entry, ...], listed: Container[str]) -> tuple[Pointer, ...]:
    known = {entry.title.plain.casefold() for entry in edited}
    return tuple(
        Pointer(venue, address if address in listed else paper.address, 0, arrangement.period(paper))
        for venue, paper in papers.items()
        if venue.casefold() not in known and (address := lists.value_address("venues", venue))
    )


def _people(members: list[Member]) -> People:
    """Whoever has an `until` has left: the clock has no say in a build."""
    alumni = sorted((m for m in members if m.until), key=lambda m: m.until or Date(0), reverse=True)
    return People("people.html", tuple(member for member in members if not member.until), tuple(alumni))
