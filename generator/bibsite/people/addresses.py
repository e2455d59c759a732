"""Addresses of people that last with no saved state.

Every spelling has a plain slug, and adding records never takes a spelling away. So an old address is still the
slug of some spelling, and leads to whoever bears that spelling now. When several people do, it lists them, and each
lives at the slug plus a tag. Tags come from what told the people apart, and are kept in the same way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import lru_cache
from pathlib import PurePosixPath

from bibsite.likeness import form_of
from bibsite.names import Name
from bibsite.people import ids
from bibsite.people.roster import Cluster
from bibsite.text.fold import digest, slugify


@lru_cache(maxsize=2**18)
def plain_slug(name: Name) -> str:
    written = str(name)
    if name.given and len(written) <= 60 and written.isascii() and written.replace(" ", "", 1).isalpha():
        return written.lower().replace(" ", "-")
    slug = slugify(written) or f"person-{digest(written)}"
    return "index-x" if slug == "index" else slug  # a server shows authors/index.html for the folder


def assign(
    spellings: Mapping[Cluster, tuple[Name, ...]], ambiguous: Set[str]
) -> tuple[dict[Cluster, str], dict[Cluster, set[str]]]:
    """Each person's slug, from the first spelling, and the former slugs of those who have any.

    `ambiguous` holds the keys of the names that fit several people.
    """
    slugs = {cluster: plain_slug(names[0]) for cluster, names in spellings.items()}
    bearers: defaultdict[str, list[Cluster]] = defaultdict(list)
    former: defaultdict[Cluster, set[str]] = defaultdict(set)
    divided = set()  # plain slugs that several people share, or may have shared when there were fewer records
    for cluster, slug in slugs.items():
        for name in spellings[cluster]:
            own = plain_slug(name)
            if not (bearing := bearers[own]) or bearing[-1] is not cluster:
                bearing.append(cluster)
            if own != slug:
                former[cluster].add(own)
            if len(bearing) > 1 or form_of(name).key in ambiguous or (cluster.ids and _was_divided(cluster)):
                divided.add(own)
    taken = set(bearers)
    for slug in sorted(divided):
        _divide(slug, bearers[slug], slugs, former, taken)
    current = set(slugs.values())
    return slugs, {cluster: claimed - current for cluster, claimed in former.items()}


def _was_divided(cluster: Cluster) -> bool:
    """Whether it holds ids that were two people's until a record or a profile joined them."""
    return len(cluster.ids) > 1 and ids.repeat_an_issuer(cluster.ids)


def _divide(
    slug: str, bearers: list[Cluster], slugs: dict[Cluster, str], former: dict[Cluster, set[str]], taken: set[str]
) -> None:
    """Give tagged slugs to the bearers of one plain slug. A lone bearer keeps the plain one, and so does a member."""
    at_home = [cluster for cluster in bearers if slugs[cluster] == slug]
    members = [cluster for cluster in at_home if cluster.profile and cluster.profile.member]
    keeper = bearers[0] if len(bearers) == 1 else members[0] if len(members) == 1 else None
    places = range(max(_most_in_one_list(slug, bearers), sum(not cluster.identified for cluster in at_home), 1))
    for cluster in sorted(bearers, key=lambda cluster: (bool(cluster.disowned_by), cluster.order())):
        scripts = sorted(
            {form_of(n).script for found in cluster.signatures for n in found.names if plain_slug(n) == slug}
        )
        # Somebody with no id is known by a place among the list's namesakes, which anybody may have had before.
        marks = [*_marks(cluster), *(f"{script}#{place}" for place in places for script in scripts)]
        tagged = [f"{slug}-{digest(mark)}" for mark in marks]
        former[cluster].update((slug, *tagged))
        if cluster in at_home and cluster is not keeper:
            own = next((candidate for candidate in tagged if candidate not in taken), tagged[0])
            while own in taken:
                own = f"{slug}-{digest(own, 8)}"
            slugs[cluster] = own
            taken.add(own)


def _marks(cluster: Cluster) -> Iterator[str]:
    """What tells this person from a namesake, the most lasting first."""
    yield from sorted(cluster.ids, key=lambda id: (not id.startswith(ids.ORCID), id))
    if cluster.profile:
        yield PurePosixPath(cluster.profile.place.file).stem


def _most_in_one_list(slug: str, bearers: list[Cluster]) -> int:
    if len(bearers) == 1:
        return 1
    bearing = (found for c in bearers for found in c.signatures if slug in map(plain_slug, found.names))
    return max(Counter(number for found in bearing for number in found.lists).values(), default=1)
