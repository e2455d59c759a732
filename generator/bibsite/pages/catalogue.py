"""The search index, and the whole bibliography as files to download.

Both are cut into parts that depend on their own works alone, so that a new work changes one part of each.
"""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter

from bibsite.model import Bibliography, Work
from bibsite.pages import paging
from bibsite.pages.base import Page, Row
from bibsite.pages.entries import Packed
from bibsite.text.fold import digest

# A visitor fetches one file of each volume for a word or a facet, and one block for each result shown.
VOLUME_WORKS = 2400
_BLOCK_WORKS = 48
_DOWNLOAD_WORKS = 300
_SHARDS = 32
_WORTH_SHARDS = 100  # works


class Facet(Row, frozen=True):
    name: str  # in the page's URL
    word: str = ""  # the interface word for it
    title: str = ""  # or else the owner's


class Volume(Page, frozen=True):
    """The words and facets of a run of works. Its address is the start of its files' names."""

    works: tuple[Work, ...]
    versions: tuple[Work, ...]  # those that the list shows through one of `works`
    shards: int
    names: dict[str, str]  # of its authors, by slug
    groups: dict[str, tuple[str, str]]  # each of its groups' facet and name, by slug
    facets: tuple[str, ...]


class Block(Page, frozen=True):
    """A run of results."""

    entries: tuple[Packed, ...]


class Contents(Page, frozen=True):
    """What the search loads first."""

    volumes: tuple[tuple[str, int, int], ...]  # address, works, shards
    blocks: tuple[tuple[str, int], ...]  # address, works
    bibtex: tuple[tuple[str, int], ...]  # the same
    title_lengths: bytes
    facets: tuple[Facet, ...]


class Download(Page, frozen=True):
    """A run of works, for each of the files `<address>.bib`, `.ris` and `.json`."""

    works: tuple[Work, ...]
    script: str  # the address of its BibTeX for the search, if it is listed
    is_first: bool
    is_last: bool


CataloguePage = Volume | Block | Contents | Download


def plan(bibliography: Bibliography, listed: Sequence[Work], shown: Mapping[str, Packed]) -> Iterator[CataloguePage]:
    """`listed` are the works of the index's list."""
    slugs = {work.slug for work in listed}
    searched = [(f"{_address('x', run)}.js", run) for run in _runs(listed, _DOWNLOAD_WORKS)]
    others = [("", run) for run in _runs([w for w in bibliography.works if w.slug not in slugs], _DOWNLOAD_WORKS)]
    runs = searched + others or [("", ())]
    yield from _search(bibliography, listed, shown, tuple((script, len(run)) for script, run in searched))
    for number, (script, run) in enumerate(runs, 1):
        yield Download("downloads/bibliography", run, script, number == 1, number == len(runs))


def _search(
    bibliography: Bibliography, works: Sequence[Work], shown: Mapping[str, Packed], bibtex: tuple[tuple[str, int], ...]
) -> Iterator[CataloguePage]:
    names = {person.slug: str(person.name) for person in bibliography.persons}
    groups = {group.slug: (f"in-{group.grouping}", group.name) for group in bibliography.groups}
    superseded = {work.slug: work for work in bibliography.works if work.superseded}
    facets = tuple(_facets(bibliography, works))
    volumes, blocks = [], []
    for run in _runs(works, VOLUME_WORKS):
        volume = Volume(
            _address("v", run),
            run,
            tuple(superseded[other.slug] for work in run for other in work.versions if other.slug in superseded),
            _SHARDS if len(run) > _WORTH_SHARDS else 1,
            {credit.person: names.get(credit.person, "") for work in run for credit in work.authors or work.editors},
            {slug: groups[slug] for work in run for slug in work.groups},
            tuple(facet.name for facet in facets),
        )
        volumes.append((volume.address, len(run), volume.shards))
        yield volume
    for run in _runs(works, _BLOCK_WORKS):
        block = Block(f"{_address('b', run)}.js", tuple([shown[work.slug] for work in run]))
        blocks.append((block.address, len(run)))
        yield block
    lengths = bytes(min(work.title.plain.count(" "), 40) for work in works)
    yield Contents("search/index.js", tuple(volumes), tuple(blocks), bibtex, lengths, facets)


def _facets(bibliography: Bibliography, works: Sequence[Work]) -> Iterator[Facet]:
    """Those that have a value."""
    fields = {
        "year": "issued",
        "type": "type",
        "author": "authors",
        "venue": "venue",
        "keyword": "keywords",
        "language": "language",
        "access": "open_access",
    }
    yield from (Facet(name, f"facet_{name}") for name, field in fields.items() if any(map(attrgetter(field), works)))
    for grouping, title in {group.grouping: group.grouping_name for group in bibliography.groups}.items():
        yield Facet(f"in-{grouping}", "" if title else grouping, title)


def _runs(works: Sequence[Work], size: int) -> list[tuple[Work, ...]]:
    return paging.runs(works, size, attrgetter("slug")) if works else []


def _address(kind: str, works: Sequence[Work]) -> str:
    """Named after its works, so that a browser never mixes it up with an older file that it has cached."""
    return f"search/{kind}{digest(' '.join([work.slug for work in works]), 10)}"
