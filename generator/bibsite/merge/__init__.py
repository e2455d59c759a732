"""Which records are one work, and which value wins. docs/merging.md gives the rules."""

from collections.abc import Iterator, Sequence

from bibsite.merge import identity, versions, works
from bibsite.model import Record, Work
from bibsite.problems import Problem, Report


def into_works(records: Sequence[Record], report: Report) -> tuple[Work, ...]:
    """The works, newest first, without the hidden ones."""
    found = identity.establish(records, report)
    listed = [draft for draft in works.drafts(found) if not draft.description.get("hidden")]
    clusters = found.clusters
    position = {clusters.head[draft.members[0]]: at for at, draft in enumerate(listed)}
    pairs = [
        (position[clusters.head[one]], position[clusters.head[other]])
        for one, other in versions.preprints(clusters, found.look_alikes)
        if clusters.head[one] in position and clusters.head[other] in position and not clusters.forbidden(one, other)
    ]
    return tuple(sorted(versions.link(list(works.finish(found, listed)), pairs), key=_age))


def _age(work: Work) -> tuple[int, int, int, str]:
    """What is forthcoming comes first, and what is merely undated last."""
    if date := work.issued:
        return -date.year, -date.month, -date.day, work.slug
    return -9999 if work.status else 9999, 0, 0, work.slug
