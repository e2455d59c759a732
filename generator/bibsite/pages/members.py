"""The people page: the members in their sections, and the alumni."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bibsite import addresses
from bibsite.config import Config
from bibsite.dates import Date
from bibsite.model import Bibliography, Link, Person, Profile
from bibsite.names import Name
from bibsite.pages import entries
from bibsite.pages.base import Page, Row

_EARLIEST_PRESENT = Date(2026)  # when this was written


class Member(Row, frozen=True):
    name: Name
    address: str
    role: str
    photo: Link | None  # its thumbnail
    since: Date | None
    until: Date | None
    count: int
    affiliations: tuple[str, ...] = ()
    interests: tuple[str, ...] = ()


class MemberSection(Row, frozen=True):
    title: str  # empty for those who name no section
    members: tuple[Member, ...]


class People(Page, frozen=True):
    members: tuple[Member, ...]
    alumni: tuple[Member, ...]
    sections: tuple[MemberSection, ...] = ()  # the members again


def page(counted: Sequence[tuple[Person, Profile, int]], bibliography: Bibliography, config: Config) -> People:
    """From each member, with the number of their works."""
    present = max(_past_dates(bibliography), key=lambda date: date.parts)
    sections: dict[str, list[Member]] = defaultdict(list)
    titles = {title.casefold(): title for title in ("", *config.members.sections)}
    alumni = []
    for person, profile, count in sorted(counted, key=lambda counted: _position(counted[1])):
        member = _member(person, profile, count, config)
        if has_left(profile, present):
            alumni.append(member)
        else:
            sections[titles.setdefault(profile.section.casefold(), profile.section)].append(member)
    alumni.sort(key=lambda member: member.until or Date(0), reverse=True)
    shown = tuple(MemberSection(title, tuple(sections[title])) for title in titles.values() if title in sections)
    members = tuple(member for section in shown for member in section.members)
    return People(addresses.directory("people"), members, tuple(alumni), shown)


def has_left(profile: Profile, present: Date) -> bool:
    """Dates are compared as far as both go."""
    if profile.alumni is not None or not profile.until:
        return bool(profile.alumni)
    until, now = profile.until.parts, present.parts
    return until[: len(now)] <= now[: len(until)]


def _past_dates(bibliography: Bibliography) -> Iterator[Date]:
    """The clock has no say in a build, so the site's own dates tell how late it is."""
    yield _EARLIEST_PRESENT
    yield from (work.issued for work in bibliography.works if work.issued and not entries.status(work))
    yield from (item.date for item in bibliography.news)
    yield from (person.profile.since for person in bibliography.persons if person.profile and person.profile.since)


def _position(profile: Profile) -> tuple[bool, int, str]:
    return profile.order is None, profile.order or 0, profile.place.file


def _member(person: Person, profile: Profile, count: int, config: Config) -> Member:
    return Member(
        name=person.name,
        address=person.address,
        role=profile.role,
        photo=entries.thumbnail(profile.photo, config),
        since=profile.since,
        until=profile.until,
        count=count,
        affiliations=profile.affiliations,
        interests=profile.interests,
    )
