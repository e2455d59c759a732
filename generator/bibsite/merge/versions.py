"""Works that are versions of one another: a preprint and its paper, or the releases of one concept."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from bibsite.connections import VERSIONS
from bibsite.merge import points, titles, traits
from bibsite.merge.clusters import Pair
from bibsite.merge.identity import Identity
from bibsite.merge.titles import Likeness
from bibsite.merge.traits import PUBLISHED_FORMS, Traits
from bibsite.model import Version, Work

_SHOWN = 20  # an older version names only so many others, or a thousand releases would make a million links


def link(works: Sequence[Work], leads: Sequence[int], identity: Identity) -> list[Work]:
    """The works with their `versions`. `leads` holds a record of each."""
    neighbours: dict[int, list[int]] = defaultdict(list)
    for one, other in (*_preprints(identity, leads), *_related(works)):
        if not identity.clusters.forbidden(leads[one], leads[other]):
            neighbours[one].append(other)
            neighbours[other].append(one)
    linked = list(works)
    while neighbours:
        family, waiting = [], [next(iter(neighbours))]
        while waiting:
            if (found := neighbours.pop(node := waiting.pop(), None)) is not None:
                waiting += found
                family.append(node)
        if len(family) > 1:
            family.sort(key=lambda index: _precedence(works[index]), reverse=True)
            for index, work in zip(family, _with_versions([works[index] for index in family]), strict=True):
                linked[index] = work
    return linked


def _preprints(identity: Identity, leads: Sequence[int]) -> Iterator[Pair]:
    """The works that have the title and authors of a preprint and its paper, whether or not an identifier says so."""
    clusters = identity.clusters
    position = {clusters.head[lead]: at for at, lead in enumerate(leads)}
    for pair in identity.look_alikes:
        preprint, paper = sorted(map(clusters.traits, pair), key=lambda found: found.form != "preprint")
        if preprint.form == "preprint" and paper.form in PUBLISHED_FORMS and _became(preprint, paper):
            one, other = (position.get(clusters.head[index]) for index in pair)
            if one is not None and other is not None:
                yield one, other


def _became(preprint: Traits, paper: Traits) -> bool:
    if not (preprint.title and paper.title) or paper.title.generic:
        return False
    # A paper that names its preprint has no other.
    if paper.record.arxiv and preprint.record.arxiv and paper.record.arxiv != preprint.record.arxiv:
        return False
    delay = (paper.record.year or 0) - (preprint.record.year or 0) if paper.record.year and preprint.record.year else 0
    same = titles.compare(preprint.title, paper.title) == Likeness.SAME
    return same and -1 <= delay <= 5 and points.authors(preprint, paper) is True


def _related(works: Sequence[Work]) -> Iterator[Pair]:
    """Works meet at an identifier, which need not be any listed work's: a concept DOI seldom is."""
    targets = [
        (index, relation.target.key)
        for index, work in enumerate(works)
        for relation in work.relations
        if relation.kind in VERSIONS and relation.target.scheme != "url"
    ]
    if not targets:
        return
    wanted = {name for _, name in targets}
    holders = defaultdict(list)
    for index, work in enumerate(works):
        for found in work.identifiers:
            if found.key in wanted:
                holders[found.key].append(index)
    witness: dict[str, int] = {}
    for index, name in sorted(targets, key=lambda target: works[target[0]].slug):
        if len(found_at := holders.get(name, [])) > 1:
            continue  # a supplement's DOI, say, which names no one work
        other = found_at[0] if found_at else witness.setdefault(name, index)
        if other != index and not _strangers(works[index], works[other]):
            yield index, other


def _strangers(one: Work, other: Work) -> bool:
    """An identifier pasted on the wrong record must not take a paper off the lists."""
    if not (one.title and other.title):
        return False
    surnames = [{credit.name.family.casefold() for credit in work.authors} for work in (one, other)]
    alike = titles.compare(titles.parse(one.title.plain), titles.parse(other.title.plain))
    return alike == Likeness.UNRELATED and all(surnames) and surnames[0].isdisjoint(surnames[1])


def _precedence(work: Work) -> tuple[object, ...]:
    """Greatest for the version that lists show: the published one, then the newest."""
    form = traits.form(work)
    numbers = [[int(digits[:18]) for digits in re.findall(r"\d+", text)] for text in (work.version, work.doi)]
    return form in PUBLISHED_FORMS, form != "preprint", work.issued.parts if work.issued else (), numbers, work.slug


def _with_versions(family: list[Work]) -> Iterator[Work]:
    forms = [traits.form(work) for work in family]
    has_preprint = "preprint" in forms
    versions = []
    for work, form in zip(family, forms, strict=True):
        if form == "preprint":
            label = work.venue or work.publisher or ("arXiv" if work.arxiv else "")
            versions.append(Version(work.slug, "preprint", work.version if forms[0] == form else label, work.year))
        elif has_preprint or (form in PUBLISHED_FORMS and work.venue and not work.version):
            versions.append(Version(work.slug, "published", work.venue or work.publisher, work.year))
        else:
            versions.append(Version(work.slug, "version", work.version, work.year))
    for at, work in enumerate(family):
        # A conference paper and its journal version may have one preprint, and both count.
        own_venue = work.venue and (work.venue != family[0].venue or has_preprint)
        stands = not at or (forms[at] in PUBLISHED_FORMS and own_venue)
        others = versions[: _SHOWN + 1] if at else versions
        yield structs.replace(work, versions=tuple(v for v in others if v.slug != work.slug), superseded=not stands)
