"""Addresses of people that last with no saved state.

Every spelling has a plain slug, and adding records never takes a spelling away. So an old address is still the
slug of some spelling, and leads to whoever bears that spelling now. When several people do, it lists them, and each
lives at the slug plus a tag. Tags come from what told the people apart, and are kept in the same way.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePosixPath

from bibsite.likeness import form_of
from bibsite.names import Name
from bibsite.people import ids
from bibsite.people.neighbours import CROWD
from bibsite.people.roster import Cluster
from bibsite.text.fold import digest, slugify


def plain_slug(name: Name) -> str:
    letters = name.given + name.family
    two_words = name.given and name.family and letters.isalpha() and not (name.particle or name.suffix)
    if two_words and letters.isascii() and len(letters) < 60:
        return f"{name.given}-{name.family}".lower()
    written = str(name)
    slug = slugify(written) or f"person-{digest(written)}"
    return "index-x" if slug == "index" else slug  # a server shows authors/index.html for the folder


def assign(
    spellings: Mapping[Cluster, tuple[Name, ...]], ambiguous: Iterable[Name]
) -> tuple[dict[Cluster, str], dict[Cluster, set[str]]]:
    """Each person's slug, from the first spelling, and the former slugs of those who have any.

    `ambiguous` holds the names that fit several people.
    """
    slugs = {cluster: plain_slug(names[0]) for cluster, names in spellings.items()}
    former: defaultdict[Cluster, set[str]] = defaultdict(set)
    divided = set(map(plain_slug, ambiguous))  # slugs that several people share, or may have with fewer records
    for cluster, names in spellings.items():
        if len(names) > 1:
            former[cluster] = {*map(plain_slug, names[1:])} - {slugs[cluster]}
        if cluster.disowned_by or cluster.doubted_ids or (len(cluster.ids) > 1 and ids.repeat_an_issuer(cluster.ids)):
            divided.update(map(plain_slug, names))
    claims = Counter(chain(slugs.values(), *former.values()))
    divided.update(slug for slug, count in claims.items() if count > 1)

    bearers: dict[str, list[Cluster]] = {slug: [] for slug in sorted(divided)}
    for cluster, claimed in former.items():
        for slug in claimed & divided:
            bearers[slug].append(cluster)
    for cluster in [cluster for cluster, slug in slugs.items() if slug in divided]:
        bearers[slugs[cluster]].append(cluster)
        former[cluster].add(slugs[cluster])
        slugs[cluster] = _home(cluster, spellings[cluster], claims)
    taken = set(claims)
    for slug, bearing in bearers.items():
        _divide(slug, bearing, slugs, former, taken)
    current = set(slugs.values())
    return slugs, {cluster: claimed - current for cluster, claimed in former.items()}


def _home(cluster: Cluster, names: tuple[Name, ...], claims: Counter[str]) -> str:
    """The plain slug for somebody whose name is shared: a spelling that is theirs alone spares them a tag."""
    if cluster.profile:
        return plain_slug(names[0])
    least = form_of(names[0]).detail
    own = (name for name in names if claims[plain_slug(name)] == 1 and form_of(name).detail >= least)
    # A spelling that was only inferred to be theirs may become somebody else's, so an id goes with its own.
    vouched = {name for found in cluster.signatures if cluster.ids.intersection(found.ids) for name in found.names}
    return plain_slug(next(own, None) or next((name for name in names if name in vouched), names[0]))


def _divide(
    slug: str, bearers: list[Cluster], slugs: dict[Cluster, str], former: dict[Cluster, set[str]], taken: set[str]
) -> None:
    """Give tagged slugs to the bearers of one plain slug. A lone bearer keeps the plain one, and so does a member."""
    at_home = {cluster for cluster in bearers if slugs[cluster] == slug}
    members = [cluster for cluster in at_home if cluster.profile and cluster.profile.member]
    keeper = bearers[0] if len(bearers) == 1 else members[0] if len(members) == 1 else None
    # Somebody with no id is known by the name's characters, if it has any, and a place among the namesakes.
    places = range(max(_most_in_one_list(slug, bearers), sum(not cluster.identified for cluster in at_home), 1))
    vacant = {
        script: deque(f"{slug}-{digest(f'{script}#{place}')}" for place in places)
        for script in {_script(cluster, slug) for cluster in bearers}
    }
    for cluster in sorted(bearers, key=lambda cluster: (bool(cluster.disowned_by), cluster.order())):
        tagged = [f"{slug}-{digest(mark)}" for mark in _marks(cluster, slug)]
        former[cluster].update((slug, *tagged, *(f"{slug}-{digest(id)}" for id in cluster.doubted_ids)))
        if cluster in at_home and cluster is not keeper:
            own = tagged[0] if tagged else vacant[_script(cluster, slug)].popleft()
            while own in taken:
                own = f"{slug}-{digest(own, 8)}"
            slugs[cluster] = own
            taken.add(own)
    # Whoever had one of the remaining places has been identified since, and may be any of the bearers.
    given_up = sorted(tag for tags in vacant.values() for tag in tags)[:CROWD]
    for cluster in bearers:
        former[cluster].update(given_up)


def _script(cluster: Cluster, slug: str) -> str:
    names = (name for found in cluster.signatures for name in found.names if plain_slug(name) == slug)
    return max((form_of(name).script for name in names), default="")


def _marks(cluster: Cluster, slug: str) -> Iterator[str]:
    """What tells this person from a namesake, the most lasting first."""
    beside = {id for found in cluster.signatures if slug in map(plain_slug, found.names) for id in found.ids}
    yield from sorted(cluster.ids, key=lambda id: (id not in beside, not id.startswith(ids.ORCID), id))
    if cluster.profile:
        yield PurePosixPath(cluster.profile.place.file).stem


def _most_in_one_list(slug: str, bearers: list[Cluster]) -> int:
    if len(bearers) == 1 and not any(signature.nth for signature in bearers[0].signatures):
        return 1
    bearing = (found for c in bearers for found in c.signatures if slug in map(plain_slug, found.names))
    return max(Counter(number for found in bearing for number in found.lists).values(), default=1)
