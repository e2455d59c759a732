"""A page for each work."""

from collections.abc import Callable, Container

from bibsite.config import Config
from bibsite.model import Bibliography, Group, Link, Work
from bibsite.names import Name
from bibsite.pages import entries, linked, lists
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.linked import Mentions


class Belonging(Row, frozen=True):
    """A work's groups in one grouping."""

    slug: str
    name: str  # empty for units and grants, whose names are interface words
    groups: tuple[Pointer, ...]


class Publication(Page, frozen=True):
    work: Work
    venue: str = ""  # the address of the venue's list, if it has one
    keywords: tuple[Pointer, ...] = ()
    groupings: tuple[Belonging, ...] = ()
    member_names: dict[str, Name] = {}  # noqa: RUF012 (msgspec copies it)
    preview: Link | None = None
    linked: tuple[Mentions, ...] = ()


def planner(bibliography: Bibliography, listed: Container[str], config: Config) -> Callable[[Work], Publication]:
    """A function that gives a work's page. `listed` holds the addresses of the venues and keywords that have a list."""
    members = entries.member_names(bibliography)
    groups = {group.slug: group for group in bibliography.groups}
    links_of = linked.planner(bibliography.works, members)

    def list_of(topic: str, value: str) -> str:
        address = lists.value_address(topic, value) if value else ""
        return address if address in listed else ""

    def page_of(work: Work) -> Publication:
        credits = (*work.authors, *work.editors, *work.translators, *work.contributors) if members else ()
        is_grouped = work.groups or work.grants or work.units
        return Publication(
            work.address,
            work,
            venue=list_of("venues", work.venue),
            keywords=tuple([Pointer(keyword, list_of("keywords", keyword)) for keyword in work.keywords]),
            groupings=_groupings(work, [groups[slug] for slug in work.groups]) if is_grouped else (),
            member_names={credit.person: members[credit.person] for credit in credits if credit.person in members},
            preview=entries.preview(work, config) if work.links else None,
            linked=links_of(work) if work.linked else (),
        )

    return page_of


def _groupings(work: Work, groups: list[Group]) -> tuple[Belonging, ...]:
    """Grants and units are shown as the work states them, with funder, number or short name, and the rest by name."""
    stated = [
        ("grants", grant.name or grant.number or grant.funder or grant.id, (grant.funder, grant.number), grant.id)
        for grant in work.grants
    ] + [("units", unit.name or unit.short or unit.id, (unit.short, ""), unit.id) for unit in work.units]
    found: dict[str, list[Pointer]] = {group.grouping: [] for group in groups}
    for grouping, name, details, identifier in stated:
        exact_first = (identifier, " ".join(details).strip() if details[1] else "", name)
        fitting = (g for key in exact_first for g in groups if g.grouping == grouping and key in (g.name, *g.names))
        address = next((group.address for group in fitting), "")
        detail = " · ".join(detail for detail in details if detail not in name)
        found.setdefault(grouping, []).append(Pointer(name, address, 0, detail))
    linked = {pointer.address for pointers in found.values() for pointer in pointers}
    for group in groups:
        if group.address not in linked:
            found[group.grouping].append(Pointer(group.name, group.address))
    names = {group.grouping: group.grouping_name for group in groups}
    return tuple(Belonging(slug, names.get(slug, ""), tuple(pointers)) for slug, pointers in found.items())
