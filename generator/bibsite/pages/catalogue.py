"""The works in runs: blocks of search results and downloads, and volumes of the search index.

Each run depends on its own works alone, so that a new work changes one of each kind.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter

from bibsite import addresses
from bibsite.config.site import Download, Site
from bibsite.model import Bibliography, Work
from bibsite.pages import paging
from bibsite.pages.base import Page, Row
from bibsite.pages.entries import Packed
from bibsite.pages.groups import labels
from bibsite.text.fold import digest

# The index writes a work's position in its volume with two of these. They are consecutive, and JSON escapes none.
DIGITS = [chr(code) for code in range(ord("("), ord("\\"))]

# A visitor fetches one file of each volume for a word or a facet, and one block for each result shown.
VOLUME_WORKS = len(DIGITS) ** 2
LONGEST_TITLE = 40  # spaces; longer titles rank alike, and each length is written with one of the digits
BLOCK_WORKS = 48
TEXTS = ("title-texts", "author-texts", "venue-texts", "keyword-texts")  # a volume's files for phrases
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
    names: dict[str, str]  # of its authors and editors, by slug
    only_editors: dict[str, None]  # those named only as editors of others' works; a set would have no fixed order
    namesakes: dict[str, str]  # what tells a person from others of that name, by slug
    pdf_texts: tuple[str, ...]  # of each work, or none
    groups: dict[str, tuple[str, str]]  # each of its groups' facet and name, by slug
    facets: tuple[str, ...]

    def gives(self, address: str) -> bool:
        parts: tuple[str | int, ...] = (*range(self.shards), *self.facets, *TEXTS, "order")
        return any(address == addresses.search_script(self.address, part) for part in parts)


class Block(Page, frozen=True):
    """A run of works: their search results and their piece of each download. Its address starts its scripts' names."""

    works: tuple[Work, ...]
    entries: tuple[Packed, ...]  # none for works that are not in the index's list
    downloads: tuple[Download, ...]
    is_first: bool
    is_last: bool

    def gives(self, address: str) -> bool:
        scripts = (
            [addresses.search_script(self.address, part) for part in ("", "cite", "prose")] if self.entries else []
        )
        return address in scripts or address in map(addresses.download, self.downloads)


class Contents(Page, frozen=True):
    """What the search loads first."""

    volumes: tuple[tuple[str, int, int], ...]  # address, works, shards
    blocks: tuple[tuple[str, int], ...]  # address, works
    title_lengths: bytes
    undated: int  # the works at the end of the list
    facets: tuple[Facet, ...]
    cited: bool  # some work has a citation count


def blocks(
    bibliography: Bibliography, listed: Sequence[Work], entries: Mapping[str, Packed], settings: Site
) -> list[Block]:
    """Each work is in one: first those of the index's list, which are `listed`, and then the rest."""
    slugs = {work.slug for work in listed}
    unlisted = [work for work in bibliography.works if work.slug not in slugs]
    runs = [*_runs(listed, BLOCK_WORKS), *_runs(unlisted, BLOCK_WORKS)] or [()]  # an empty site has downloads too
    return [
        Block(
            _address("b", run),
            works=run,
            entries=tuple([entries[work.slug] for work in run if work.slug in slugs]),
            downloads=settings.downloads,
            is_first=number == 1,
            is_last=number == len(runs),
        )
        for number, run in enumerate(runs, 1)
    ]


def search(bibliography: Bibliography, works: Sequence[Work], blocks: Sequence[Block]) -> Iterator[Volume | Contents]:
    """The index of the listed `works`."""
    names = {person.slug: str(person.name) for person in bibliography.persons}
    label = labels(bibliography.groups)
    groups = {group.slug: (f"in-{group.grouping}", label[group.slug]) for group in bibliography.groups}
    superseded = {work.slug: work for work in bibliography.works if work.superseded}
    facets = tuple(_facets(bibliography, works))
    authors = {credit.person for work in works for credit in work.authors or work.editors}
    namesakes = _namesakes(bibliography, names)
    volumes = []
    for run in _runs(works, VOLUME_WORKS):
        people = {credit.person: None for work in run for credit in (*work.authors, *work.editors)}
        volume = Volume(
            _address("v", run),
            works=run,
            versions=tuple(
                superseded[other.slug] for work in run for other in work.versions if other.slug in superseded
            ),
            shards=_SHARDS if len(run) > _WORTH_SHARDS else 1,
            names={slug: names.get(slug, "") for slug in people},
            only_editors={slug: None for slug in people if slug not in authors},
            namesakes={slug: detail for slug, detail in namesakes.items() if slug in people},
            pdf_texts=tuple([_pdf_text(work, bibliography.pdf_texts) for work in run if bibliography.pdf_texts]),
            groups={slug: groups[slug] for work in run for slug in work.groups},
            facets=tuple(facet.name for facet in facets),
        )
        volumes.append((volume.address, len(run), volume.shards))
        yield volume
    lengths = bytes(min(work.title.plain.count(" "), LONGEST_TITLE) for work in works)
    undated = sum(1 for work in works if not (work.issued or work.status))
    results = tuple((block.address, len(block.entries)) for block in blocks if block.entries)
    cited = any(work.citations for work in works)
    yield Contents(addresses.SEARCH_CONTENTS, tuple(volumes), results, lengths, undated, facets, cited)


def _namesakes(bibliography: Bibliography, names: Mapping[str, str]) -> dict[str, str]:
    """For those who share a name, by slug: the first of affiliation, latest title and iD that is theirs alone."""
    bearers = Counter(names.values())
    persons = {person.slug: person for person in bibliography.persons if bearers[names[person.slug]] > 1}
    latest: dict[str, str] = defaultdict(str)
    for work in reversed(bibliography.works) if persons else ():
        latest |= {c.person: work.title.plain for c in (*work.authors, *work.editors) if c.person in persons}
    details = {slug: (*person.affiliations[:1], latest[slug], person.orcid) for slug, person in persons.items()}
    uses = Counter((names[slug], detail) for slug in details for detail in details[slug])
    return {
        slug: next((detail for detail in own if detail and uses[names[slug], detail] == 1), slug)
        for slug, own in details.items()
    }


def _pdf_text(work: Work, texts: Mapping[str, str]) -> str:
    return " ".join([texts.get(link.file, "") for link in work.links])


def _facets(bibliography: Bibliography, works: Sequence[Work]) -> Iterator[Facet]:
    """Those that have a value."""
    fields = {
        "year": "issued",
        "type": "type",
        "author": "authors editors",
        "venue": "venue",
        "keyword": "keywords",
        "language": "language",
        "access": "open_access",
    }
    for name, sources in fields.items():
        if any(getattr(work, field) for work in works for field in sources.split()):
            yield Facet(name, f"facet_{name}")
    for grouping, title in {group.grouping: group.grouping_name for group in bibliography.groups}.items():
        yield Facet(f"in-{grouping}", "" if title else grouping, title)


def _runs(works: Sequence[Work], size: int) -> list[tuple[Work, ...]]:
    return paging.runs(works, size, attrgetter("slug")) if works else []


def _address(kind: str, works: Sequence[Work]) -> str:
    """Named after its works, so that a browser never mixes it up with an older file that it has cached."""
    return addresses.search_run(kind + digest(" ".join([work.slug for work in works]), 10))
