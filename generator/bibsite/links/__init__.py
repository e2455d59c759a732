"""Which works link to each other. docs/links.md gives the rules.

`stated` follows what the records say. Where they say nothing, `books` finds a chapter's book, and `subjects` what a
review or an erratum is about. The works are already merged, so no link can join or part any.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bibsite.connections import KINDS, REVERSE
from bibsite.links import books, numerals, stated, subjects
from bibsite.links.stated import Edge
from bibsite.links.targets import Targets
from bibsite.model import Linked, Record, Work
from bibsite.problems import Report

_LAST = numerals.Numeral(True, 10**9)


def connect(
    works: tuple[Work, ...], records: Sequence[Record], tags: Sequence[str], report: Report
) -> tuple[Work, ...]:
    """The works with their links both ways, and with the notes and addresses that have one of the `tags`."""
    targets = Targets(works, records)
    edges = list(stated.edges(works, records, targets, report))
    settled = {(edge.start, edge.kind) for edge in edges} | {(edge.end, REVERSE[edge.kind]) for edge in edges}
    edges += (edge for edge in (*books.edges(works), *subjects.edges(works)) if (edge.start, edge.kind) not in settled)
    if tags:
        from bibsite.links import tagged

        works = tagged.published(works, records, targets, tags, report)
    ends = _both_ways([*edges, *_for_leading_versions(edges, works)], works)
    if not ends:
        return works
    return tuple(replace(w, linked=_linked(ends[at], works)) if at in ends else w for at, w in enumerate(works))


def _both_ways(edges: Iterable[Edge], works: Sequence[Work]) -> dict[int, dict[str, set[int]]]:
    """For each work that has links, the other ends by kind."""
    ends: dict[int, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for start, kind, end in edges:
        if end is not None and end != start and not _are_versions(works[start], works[end]):
            ends[start][kind].add(end)
            ends[end][REVERSE[kind]].add(start)
    return ends


def _for_leading_versions(edges: Iterable[Edge], works: Sequence[Work]) -> Iterator[Edge]:
    """A citation of a preprint is also one of its published paper."""
    citations = [
        (start, end) if kind == "references" else (end, start)
        for start, kind, end in edges
        if end is not None and kind in ("references", "isreferencedby")
    ]
    positions = {work.slug: at for at, work in enumerate(works) if work.versions} if citations else {}
    for citing, cited in citations:
        if works[cited].superseded:
            yield Edge(citing, "references", positions.get(works[cited].versions[0].slug))


def _are_versions(one: Work, other: Work) -> bool:
    """Each version names the leading one first, which itself names all the others."""
    if not (one.versions and other.versions):
        return False
    first, others_first = one.versions[0].slug, other.versions[0].slug
    return first in (other.slug, others_first) or others_first == one.slug


def _linked(ends: dict[str, set[int]], works: Sequence[Work]) -> tuple[Linked, ...]:
    """Contents are in page order, and the rest as in the bibliography: the newest first."""
    if "related" in ends:  # says nothing beside a more exact link
        ends["related"] = ends["related"].difference(*(ends[kind] for kind in ends if kind != "related"))
    linked = []
    for kind in sorted(ends, key=KINDS.index):
        others = _one_of_each_family([works[at] for at in sorted(ends[kind])])
        if kind == "haspart":
            others.sort(key=_place_in_book)
        if others:
            linked.append(Linked(kind, tuple([other.slug for other in others])))
    return tuple(linked)


def _one_of_each_family(works: list[Work]) -> list[Work]:
    """Without the preprints whose published papers are among them."""
    slugs = {work.slug for work in works}
    return [work for work in works if not (work.superseded and work.versions[0].slug in slugs)]


def _place_in_book(part: Work) -> list[numerals.Numeral]:
    """A set's volumes go by their numbers. What has no number comes last."""
    places = (part.volume,) if part.type == "book" else (part.pages, part.chapter)
    return [numerals.first(place) or _LAST for place in places]
