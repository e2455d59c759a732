"""Which records are one work: the steps, in their order of trust."""

from collections.abc import Sequence

from msgspec import Struct

from bibsite.merge import addresses, matching, rulings
from bibsite.merge.clusters import Clusters, Pair, blocks, content
from bibsite.merge.naming import Directory
from bibsite.model import Record
from bibsite.problems import Place, Report


class Identity(Struct, frozen=True, kw_only=True):
    clusters: Clusters  # of the distinct records
    directory: Directory
    groups: list[list[int]]  # one for each work, hidden or not
    copies: dict[int, list[Place]]  # where else a record stands, word for word
    stems: list[str]  # empty for a correction that could not be a work by itself
    tagged: dict[int, list[str]]  # the further slugs of the records that share a stem
    look_alikes: list[Pair]
    sharing: set[int]  # the records that have an identifier in common with another
    unruled: list[int]  # the head of each record's group before the owner joined any


def establish(records: Sequence[Record], report: Report, *, for_review: bool = False) -> Identity:
    distinct, stems, copies = _without_copies(records)
    clusters = Clusters(distinct)
    directory = Directory(clusters, stems)
    word = rulings.Rulings(directory, report)
    sources = [index for index in range(len(distinct)) if index not in word.corrections]

    word.forbid()
    sharers = matching.sharing_identifiers(clusters)
    matching.by_identifier(clusters, ([index for index in block if index not in word.corrections] for block in sharers))
    matching.by_folder(clusters, sources, copies)
    look_alikes = matching.look_alikes(clusters, sources, for_review)
    matching.by_description(clusters, look_alikes)
    unruled = clusters.head.copy()
    word.apply()
    if word.joined:  # a record that was torn between two works may have only one left
        matching.by_description(clusters, look_alikes)

    return Identity(
        clusters=clusters,
        directory=directory,
        groups=[group for group in clusters.groups() if group[0] not in word.strays],
        copies=copies,
        stems=stems,
        tagged=addresses.claims(clusters, stems, {clusters.head[index] for index in word.joined}),
        look_alikes=[(one, other) for one, other in look_alikes if clusters.head[one] != clusters.head[other]],
        sharing={index for block in sharers for index in block},
        unruled=unruled,
    )


def _without_copies(records: Sequence[Record]) -> tuple[list[Record], list[str], dict[int, list[Place]]]:
    """A copy takes no part in any decision, so adding one can change nothing."""
    stems = [addresses.stem(record) if rulings.has_address(record) else "" for record in records]
    sharers = (index for block in blocks((stem, index) for index, stem in enumerate(stems)) for index in block)
    places: dict[int, list[Place]] = {}
    dropped: set[int] = set()
    for block in blocks((content(records[index]), index) for index in sharers):
        first, *rest = sorted(block, key=lambda index: records[index].place)
        places[first] = [records[index].place for index in rest]
        dropped.update(rest)
    if not dropped:
        return list(records), stems, {}
    kept = [index for index in range(len(records)) if index not in dropped]
    copies = {at: places[index] for at, index in enumerate(kept) if index in places}
    return [records[index] for index in kept], [stems[index] for index in kept], copies
