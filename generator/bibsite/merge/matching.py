"""Joining records: by identifier, by folder and by description."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from bibsite import likeness
from bibsite.merge import evidence, titles, traits
from bibsite.merge.clusters import Clusters, Pair, blocks
from bibsite.merge.evidence import Match
from bibsite.merge.titles import Likeness
from bibsite.model import Record
from bibsite.problems import Place

_END = 10  # letters at either end of a title. One slip spoils one end at most.


def sharing_identifiers(clusters: Clusters) -> list[list[int]]:
    """The holders of each identifier that is on several records."""
    return blocks((name, at) for at, record in enumerate(clusters.records) for name in traits.identifying(record))


def by_identifier(clusters: Clusters, sharers: Iterable[list[int]]) -> None:
    def same_title(pair: Pair) -> bool:
        one, other = (clusters.traits(index).title for index in pair)
        return bool(one and other and titles.compare(one, other) == Likeness.SAME)

    rules = ((pair, evidence.by_identifier(*map(clusters.traits, pair))) for pair in clusters.neighbours(sharers))
    reasons = {pair: rule.joins_by for pair, rule in rules if rule.joins_by}
    # Where an identifier is on several works, a record belongs with the one that has its title.
    clusters.join_unless_torn({pair: reasons[pair] for pair in filter(same_title, reasons)}, evidence.believable)
    clusters.join_unless_torn(reasons, evidence.believable)


def by_folder(clusters: Clusters, indexes: Sequence[int], copies: dict[int, list[Place]]) -> None:
    """Hugo Blox keeps a publication's `cite.bib` beside its page, where the site's owner is only "admin"."""
    records = clusters.records
    if not any(record.bundled for record in records):
        return
    bundled = (
        (folder, index)
        for index in indexes
        for place in (records[index].place, *copies.get(index, ()))
        for folder, _, name in [place.file.rpartition("/")]
        if name == "cite.bib" or (name == "index.md" and records[index].bundled)
    )
    for one, other in clusters.neighbours(bundle for bundle in blocks(bundled) if len(bundle) == 2):
        # A folder that was copied for a new paper may still hold the old one's `cite.bib`.
        if records[one].bundled != records[other].bundled:
            first, second = clusters.traits(one), clusters.traits(other)
            alike = first.title and second.title and titles.compare(first.title, second.title) >= Likeness.SHORTENED
            if alike and "identifiers" not in evidence.objections(clusters.sample(one), clusters.sample(other)):
                clusters.join(one, other, "folder")


def look_alikes(clusters: Clusters, indexes: Sequence[int], for_review: bool) -> list[Pair]:
    """The pairs from different groups that are worth comparing. Only a review needs those that are plainly two."""
    head, records = clusters.head, clusters.records
    found = (
        block
        for block in _alike(records, indexes)
        if len({head[index] for index in block}) > 1 and (for_review or not _plainly_apart([records[i] for i in block]))
    )
    return [(one, other) for one, other in clusters.neighbours(found) if head[one] != head[other]]


def _plainly_apart(records: list[Record]) -> bool:
    """Each has a DOI of its own, and none can be another's preprint."""
    dois = {record.doi.lower() for record in records}
    return "" not in dois and len(dois) == len(records) and "preprint" not in map(traits.form, records)


def by_description(clusters: Clusters, pairs: Sequence[Pair]) -> None:
    decisions = {
        (one, other): evidence.by_description(clusters.traits(one), clusters.traits(other))
        for one, other in pairs
        if clusters.head[one] != clusters.head[other]
    }
    for least in (Match.PAGES, Match.VENUE, Match.TITLE):
        reasons = {pair: rule.joins_by for pair, (rule, strength) in decisions.items() if strength >= least}
        clusters.join_unless_torn(reasons, lambda ones, others: not evidence.objections(ones, others))


def _alike(records: Sequence[Record], indexes: Sequence[int]) -> Iterator[list[int]]:
    """Records are compared when they share a title, or a first author and year with a first page or a title's end."""
    letters = {index: titles.letters(title) for index in indexes if (title := records[index].title.plain)}
    yield from blocks(zip(letters.values(), letters, strict=True))
    bylines = (
        ((likeness.surname_key(people[0].name)[:5], record.issued and record.issued.year), index)
        for index in letters
        if (people := (record := records[index]).authors or record.editors)
    )
    for block in blocks(bylines):
        yield from blocks((key, index) for index in block for key in _ends(letters[index], records[index].pages))


def _ends(letters: bytes, pages: str) -> tuple[Hashable, ...]:
    respelt = letters.translate(None, b"elu")  # "Groesse", "modelling" and "colour" may spoil both ends
    ends = letters[:_END], (letters[:1], letters[-_END:]), (respelt,)
    return (*ends, pages.partition("-")[0]) if pages else ends
