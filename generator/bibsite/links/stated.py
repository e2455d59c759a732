"""The links that records state, where both ends are listed works."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bibsite import identifiers
from bibsite.connections import BIBTEX_KEY, OWNERS_NAME, REVERSE, VERSIONS
from bibsite.links.targets import Targets
from bibsite.model import Connection, Record, Work
from bibsite.problems import Report, doubt

# DataCite's and Crossref's other words for the kinds. Any that is not here, or a version's, is merely "related".
_SYNONYMS = {
    "cites": "references",
    "iscitedby": "isreferencedby",
    "ispublishedin": "ispartof",
    "isreviewof": "reviews",
    "hasreview": "isreviewedby",
    "isreplyto": "iscommenton",
    "hasreply": "hascomment",
}
_MATERIALS = ("dataset", "software")
_WHOLES = ("book", "periodical", "collection")
_MOST_HOLDERS = 200  # of one identifier, among which its book is looked for


class Edge(NamedTuple):
    """From one work to another, by their positions. With no `end`, the owner says that there is no such link."""

    start: int
    kind: str
    end: int | None


def edges(works: Sequence[Work], records: Sequence[Record], targets: Targets, report: Report) -> Iterator[Edge]:
    for start, work in enumerate(works):
        for kind, target in _of_work(work) if work.relations or work.links else ():
            yield from _edge(start, kind, targets.named(target), works)
    for record in records:
        if record.connections and (at := targets.of_record(record)) is not None:
            for connection in record.connections:
                if connection.target == OWNERS_NAME:
                    yield Edge(at, connection.kind, None)
                    continue
                named = targets.named(connection.target, record.place.file)
                yield from _edge(at, connection.kind, named, works)
                if len(named) != 1 and (typed := _typed(connection)):
                    fault = "several works have" if named else "no listed work has"
                    message = f"this links to {typed[:80]!r}, but {fault} that key or identifier; correct it"
                    report(doubt("broken-link", record.place, message))


def _of_work(work: Work) -> Iterator[tuple[str, str]]:
    """Its relations, and its buttons for code and data, which may lead to a listed work."""
    yield from ((relation.kind, relation.target.key) for relation in work.relations if relation.kind not in VERSIONS)
    for link in work.links:
        if link.kind in ("code", "data", "supplement") and (target := identifiers.parse("url", link.url)):
            yield "issupplementedby", target.key


def _edge(start: int, kind: str, named: list[int], works: Sequence[Work]) -> Iterator[Edge]:
    """None when the name fits several works, unless they are a book and chapters that carry its DOI."""
    kind = _SYNONYMS.get(kind, kind)
    if 1 < len(named) <= _MOST_HOLDERS:
        named = [at for at in named if works[at].type in _WHOLES]
    if len(named) != 1:
        return
    (end,) = named
    if kind not in REVERSE or kind == "related":
        is_material, leads_to_material = works[start].type in _MATERIALS, works[end].type in _MATERIALS
        if is_material == leads_to_material:
            kind = "related"
        else:
            kind = "issupplementto" if is_material else "issupplementedby"
    yield Edge(start, kind, end)


def _typed(connection: Connection) -> str:
    """The name, if somebody typed it to mean a listed work. The BibTeX reader has warned of a missing `crossref`."""
    if connection.target.startswith(OWNERS_NAME):
        name = connection.target.removeprefix(OWNERS_NAME)
        return "" if connection.kind == "references" and identifiers.recognise(name) else name
    if connection.target.startswith(BIBTEX_KEY) and connection.kind not in ("ispartof", "related"):
        return connection.target.removeprefix(BIBTEX_KEY)
    return ""
