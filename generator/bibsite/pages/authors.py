"""A page for each person, the list of them all, and the members' page."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from bibsite import addresses, filing
from bibsite.config import Config
from bibsite.model import REVIEWED_AUTHOR, Bibliography, Link, Person, Work
from bibsite.pages import arrangement, lists, members, offers, reuse
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.entries import Packed, Unfolded, is_member, left_out, may_load, member_names, one_version_each
from bibsite.pages.lists import Directory, Embed, Section
from bibsite.pages.members import People
from bibsite.pages.offers import Offer
from bibsite.pages.reuse import BibFile, Feed

_MOST_COAUTHORS = 12
_LARGEST_TEAM = 40  # beyond this, sharing a paper says little, and counting every pair would take quadratic time
_WHOLE_VOLUMES = ("book", "periodical", "collection")


class Coauthor(Row, frozen=True):
    name: str
    person: str
    count: int


class Author(Page, frozen=True):
    person: Person
    count: int  # of all the works on the page
    sections: tuple[Section, ...] = ()  # the works that they wrote, by year
    coauthors: tuple[Coauthor, ...] = ()
    edited: tuple[Packed, ...] = ()
    volumes: tuple[Pointer, ...] = ()  # edited volumes known only from the papers in them; `detail` is the year
    translated: tuple[Packed, ...] = ()
    contributed: tuple[Packed, ...] = ()
    photo: Link | None = None
    feed: str = ""
    bibtex: str = ""
    reviews: tuple[Packed, ...] = ()  # of their works, by others; these do not count

    @property
    def entries(self) -> list[Packed]:
        """The works that they wrote, without the headings."""
        return lists.entries_of(self.sections)


class _Careers:
    """The works of each person, by the part that they had in them.

    Most people have a single work, so what their pages need is prepared once for each work.
    """

    def __init__(self, bibliography: Bibliography, entries: Mapping[str, Packed], config: Config) -> None:
        self.wrote: dict[str, list[Work]] = defaultdict(list)
        self.edited: dict[str, list[Work]] = defaultdict(list)
        self.translated: dict[str, list[Work]] = defaultdict(list)
        self.contributed: dict[str, list[Work]] = defaultdict(list)
        self.reviewed: dict[str, list[Work]] = defaultdict(list)
        self.hosted: dict[str, dict[str, Work]] = defaultdict(dict)  # one paper from each volume that they edited
        self._names = {person.slug: person.name for person in bibliography.persons}
        self._teams: dict[str, list[str]] = {}
        self._alone: dict[str, Section] = {}
        self._left_out: dict[str, dict[str, Unfolded]] = defaultdict(dict)  # by person, and then by work
        members = member_names(bibliography)
        for heading, works in arrangement.by_year(bibliography.works).items():
            for work in works:
                for slug, unfolded in left_out(work, members, config).items():
                    self._left_out[slug][work.slug] = unfolded
                self._alone[work.slug] = Section(heading, (entries[work.slug],))
                self._add(work)

    def alone(self, slug: str, work: Work) -> Section:
        """One work under its year, as this person's page shows it."""
        section = self._alone[work.slug]
        if slug in self._left_out and (unfolded := self._left_out[slug].get(work.slug)):
            return Section(section.heading, (Packed(section.entries[0].msgpack, unfolded),))
        return section

    def sections(self, slug: str, works: list[Work]) -> tuple[Section, ...]:
        if len(works) == 1:
            return (self.alone(slug, works[0]),)
        years = groupby([self.alone(slug, work) for work in works], attrgetter("heading"))
        return tuple([Section(heading, tuple([alone.entries[0] for alone in year])) for heading, year in years])

    def coauthors(self, slug: str, works: list[Work]) -> tuple[Coauthor, ...]:
        """Those who share several of these works: the most frequent first, and among equals the most recent."""
        if len(works) < 2:
            return ()
        counts = Counter(chain.from_iterable([self._teams[work.slug] for work in works]))
        frequent = [(other, count) for other, count in counts.items() if count > 1 and other != slug]
        frequent.sort(key=itemgetter(1), reverse=True)
        return tuple([Coauthor(str(self._names[other]), other, count) for other, count in frequent[:_MOST_COAUTHORS]])

    def _add(self, work: Work) -> None:
        team = list({credit.person: None for credit in work.authors})
        self._teams[work.slug] = team if len(team) <= _LARGEST_TEAM else []
        for slug in team:
            self.wrote[slug].append(work)
        if work.authors and (venue := work.venue) and work.type not in _WHOLE_VOLUMES:
            for credit in work.editors:
                self.hosted[credit.person].setdefault(venue, work)
        else:
            for slug in {credit.person for credit in work.editors}:
                self.edited[slug].append(work)
        if work.translators or work.contributors:
            for slug in {credit.person for credit in work.translators}:
                self.translated[slug].append(work)
            for slug in {credit.person for credit in work.contributors if credit.role not in REVIEWED_AUTHOR}:
                self.contributed[slug].append(work)
            for slug in {credit.person for credit in work.contributors if credit.role in REVIEWED_AUTHOR}:
                self.reviewed[slug].append(work)


def with_pages(bibliography: Bibliography, config: Config) -> Sequence[Person]:
    persons = bibliography.persons
    return persons if config.site.author_pages == "all" else [person for person in persons if is_member(person)]


def plan(
    bibliography: Bibliography, entries: Mapping[str, Packed], listed: Container[str], config: Config
) -> Iterator[Author | People | Directory | Feed | BibFile | Embed]:
    """`listed` holds the addresses of the venues that have a list."""
    careers = _Careers(bibliography, entries, config)
    in_other_roles = {*careers.edited, *careers.hosted, *careers.translated, *careers.contributed, *careers.reviewed}
    newest_first = {work.slug: position for position, work in enumerate(bibliography.works)}
    filed = []
    counted = []
    offered = []
    for person in with_pages(bibliography, config):
        slug, name, address, profile = person.slug, person.name, person.address, person.profile
        wrote = one_version_each(careers.wrote[slug])
        page = Author(address, person, len(wrote), careers.sections(slug, wrote), careers.coauthors(slug, wrote))
        if config.site.numbered:
            page = replace(page, sections=lists.counting_down(page.sections, len(wrote)))
        if slug in in_other_roles:
            page = _with_other_roles(page, careers, listed)
        if profile and profile.photo and may_load(profile.photo, config):
            page = replace(page, photo=profile.photo)
        if profile and profile.member:
            page = replace(page, feed=reuse.feed_address(address, config), bibtex=addresses.bibtex(address))
            counted.append((person, profile, page.count))
            roles = careers.wrote, careers.edited, careers.translated, careers.contributed
            own = {work.slug: work for role in roles for work in one_version_each(role[slug])}
            works = [own[key] for key in sorted(own, key=newest_first.__getitem__)]
            offered.append(Offer(slug, person.former_slugs, str(name), works))
        pointer = Pointer(name.inverted, address, page.count, "member" if page.bibtex else "")
        filed.append((filing.of_name(name), pointer))
        yield page
    yield from offers.plan(addresses.person, offered, bibliography.works, entries, config)
    if config.site.author_pages == "all" and filed:
        yield from lists.alphabetical("authors", filed, config.site)
    if counted:
        yield members.page(counted, bibliography, config)


def _with_other_roles(page: Author, careers: _Careers, listed: Container[str]) -> Author:
    slug = page.person.slug
    edited, translated, contributed, reviews = (
        tuple([careers.alone(slug, work).entries[0] for work in one_version_each(role[slug])]) if slug in role else ()
        for role in (careers.edited, careers.translated, careers.contributed, careers.reviewed)
    )
    known = {work.title.plain.casefold() for work in careers.edited[slug]}
    volumes = [
        Pointer(venue, address if address in listed else paper.address, 0, arrangement.period(paper))
        for venue, paper in careers.hosted[slug].items()
        if venue.casefold() not in known and (address := lists.value_address("venues", venue))
    ]
    count = page.count + len(edited) + len(volumes) + len(translated) + len(contributed)
    return replace(
        page,
        count=count,
        edited=edited,
        volumes=tuple(volumes),
        translated=translated,
        contributed=contributed,
        reviews=reviews,
    )
