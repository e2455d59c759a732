"""A list, a feed and a BibTeX file for each group, and the page that names them all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bibsite import addresses
from bibsite.config import Config
from bibsite.model import Bibliography, Group
from bibsite.pages import arrangement, lists, offers, reuse
from bibsite.pages.base import Page, Pointer, Row
from bibsite.pages.entries import Packed, listed
from bibsite.pages.lists import Embed, Listing
from bibsite.pages.offers import Offer
from bibsite.pages.reuse import BibFile, Feed


class Branch(Row, frozen=True):
    group: Pointer
    branches: tuple["Branch", ...] = ()


class Grouping(Row, frozen=True):
    slug: str
    name: str  # empty for units and grants, whose names are interface words
    branches: tuple[Branch, ...]


class Groups(Page, frozen=True):
    groupings: tuple[Grouping, ...]


def labels(groups: Sequence[Group]) -> dict[str, str]:
    """Each group's name, by slug. Namesakes in a grouping add their parent, or else a number or id of their own."""
    names = {group.slug: group.name for group in groups}
    uses = Counter((group.grouping, name) for group in groups for name in {group.name, *group.names})
    namesakes = Counter((group.grouping, group.name) for group in groups)

    def label(group: Group) -> str:
        if namesakes[group.grouping, group.name] == 1:
            return group.name
        own = [name for name in group.names if uses[group.grouping, name] == 1]
        detail = names.get(group.parent) or min(own, key=len, default="")
        return f"{group.name} ({detail})" if detail else group.name

    return {group.slug: label(group) for group in groups}


def plan(
    bibliography: Bibliography, entries: Mapping[str, Packed], config: Config
) -> Iterator[Groups | Listing | Feed | BibFile | Embed]:
    if not bibliography.groups:
        return
    assigned = defaultdict(list)
    for work in bibliography.works:
        for slug in work.groups:
            assigned[slug].append(work)
    groups = {group.slug: group for group in bibliography.groups}
    works = {slug: listed(assigned[slug]) for slug in groups}
    outermost_names = labels([group for group in bibliography.groups if not group.parent])
    pointers = {
        slug: Pointer(outermost_names.get(slug, group.name), group.address, len(works[slug]))
        for slug, group in groups.items()
    }
    children = defaultdict(list)
    for group in bibliography.groups:
        children[group.parent].append(group)

    def parents(group: Group) -> tuple[Pointer, ...]:
        parent = groups.get(group.parent)
        return (*parents(parent), Pointer(parent.name, parent.address)) if parent else ()

    def branch(group: Group) -> Branch:
        return Branch(pointers[group.slug], tuple(map(branch, children[group.slug])))

    for slug, group in groups.items():
        first = Listing(
            group.address,
            "groups",
            group.name,
            introduction=group.introduction,
            parents=parents(group),
            children=tuple(pointers[child.slug] for child in children[slug]),
            feed=reuse.feed_address(group.address, config),
            bibtex=addresses.bibtex(group.address),
        )
        by_year = arrangement.by_year(works[slug])
        yield from lists.listing(first, by_year, entries, config.site)
    offered = [Offer(slug, group.former_slugs, group.name, works[slug]) for slug, group in groups.items()]
    yield from offers.plan(addresses.group, offered, bibliography.works, entries, config)

    outermost = defaultdict(list)
    for group in children[""]:
        outermost[group.grouping, group.grouping_name].append(branch(group))
    groupings = tuple(Grouping(*names, tuple(branches)) for names, branches in outermost.items())
    yield Groups(addresses.directory("groups"), groupings)
