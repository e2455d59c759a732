"""The search index as scripts, which load from `file://` where `fetch` cannot."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

import msgspec

from bibsite import addresses, filing, languages
from bibsite.model import Work
from bibsite.pages import arrangement, entries
from bibsite.pages.catalogue import DIGITS, LONGEST_TITLE, TEXTS, Block, Contents, Volume
from bibsite.render import shards, terms
from bibsite.render.downloads import Formats
from bibsite.render.templates import Templates
from bibsite.text import NO_TEXT, write

File = tuple[str, bytes]

_SORT_KEY_LENGTH = 48
_SORTED_NAMES = 2  # then the year decides, as among works cited with "et al."
_LAST = "\uffff"  # sorts after every script
_UNDATED = 9999
_QUICKEST = 1  # of zlib's levels
_LARGE_FACETS = ("author", "venue", "keyword")
# Any other facet is "author" or a grouping.
_VALUES: dict[str, Callable[[Work], Iterable[str]]] = {
    "year": lambda work: (str(work.year or arrangement.period(work)),),
    "type": lambda work: (entries.kind(work),),
    "venue": lambda work: (work.venue,),
    "keyword": attrgetter("keywords"),
    "language": lambda work: (work.language and _without_region(work.language),),
    "access": lambda work: ("open",) if work.open_access else (),
}


def results(block: Block, written: list[Formats], templates: Templates) -> Iterator[File]:
    """Each work's entry, its citations for saving, and its abstract and notes."""
    if not block.entries:
        return
    abstracts = [work.abstract if templates.frame.settings.search_abstracts else NO_TEXT for work in block.works]
    shown = [
        (str(templates.entries([entry], "")), bool(text)) for entry, text in zip(block.entries, abstracts, strict=True)
    ]
    yield _script(addresses.search_script(block.address), _packed(shown))
    citations = [(each.bibtex, each.ris, each.csl) for each in written]
    yield _script(addresses.search_script(block.address, "cite"), _packed(citations))
    prose = [(write.paragraphs(text), shards.notes(work)) for work, text in zip(block.works, abstracts, strict=True)]
    yield _script(addresses.search_script(block.address, "prose"), _packed(prose))


def index(volume: Volume, templates: Templates) -> Iterator[File]:
    for number, shard in enumerate(shards.of_volume(volume, templates.frame.settings.search_abstracts)):
        yield _script(addresses.search_script(volume.address, number), shard)
    yield from _facets(volume, templates)
    for part, texts in zip(TEXTS, shards.phrase_texts(volume), strict=True):
        yield _script(addresses.search_script(volume.address, part), _packed(texts))
    yield _script(addresses.search_script(volume.address, "order"), _packed(list(map(_sort_keys, volume.works))))


def contents(page: Contents, templates: Templates) -> Iterator[File]:
    written = {
        "volumes": page.volumes,
        "blocks": page.blocks,
        "titleLengths": "".join([DIGITS[length] for length in page.title_lengths]),
        "undated": page.undated,
        "facets": [(facet.name, facet.title or getattr(templates.words, facet.word)) for facet in page.facets],
        "cited": page.cited,
        "language": _without_region(templates.frame.language),
        "zero": ord(DIGITS[0]),
        "radix": len(DIGITS),
        "longestTitle": LONGEST_TITLE,
        "shortestForgiven": shards.SHORTEST_FORGIVEN,
        "letters": terms.LETTERS,
        "unspaced": terms.UNSPACED,
    }
    yield _script(page.address, written)


def _script(address: str, value: object) -> File:
    return address, b"bibsiteSearch.receive(" + msgspec.json.encode(value) + b");\n"


def _packed(value: object) -> bytes:
    """For text that repeats itself. JSON writes bytes in base64, and the script unpacks any string."""
    return zlib.compress(msgspec.json.encode(value), _QUICKEST)


def _sort_keys(work: Work) -> tuple[object, ...]:
    """By title, by author and by citations. The untitled and the uncounted come last."""
    title = filing.by_title(work)[:_SORT_KEY_LENGTH] or _LAST
    author = filing.by_names(work, _SORTED_NAMES) if work.authors or work.editors or work.title else [_LAST]
    return title, (author, work.year or _UNDATED), -work.citations.count if work.citations else 1


def _without_region(language: str) -> str:
    return language.partition("-")[0] if languages.is_tag(language) else language


def _facets(volume: Volume, templates: Templates) -> Iterator[File]:
    """For each facet, its values as [key, label, positions]. A namesake also has a detail to be told by."""

    def people(work: Work) -> Iterable[str]:
        editors = [credit for credit in work.editors if not work.authors or credit.person in volume.only_editors]
        return {credit.person: None for credit in (*work.authors, *editors)}

    for facet in volume.facets:
        values = people if facet == "author" else _VALUES.get(facet) or attrgetter("groups")
        holders = defaultdict(list)
        for position, work in zip(terms.POSITIONS, volume.works, strict=False):
            for value in values(work):
                holders[value].append(position)
        rows: list[tuple[str, ...]] = [
            (*_named(facet, value, volume, templates), "".join(positions))
            for value, positions in holders.items()
            if value and (not facet.startswith("in-") or volume.groups[value][0] == facet)
        ]
        if facet == "author":
            rows = [(*row, volume.namesakes.get(row[0], "")) for row in rows]
        yield _script(addresses.search_script(volume.address, facet), _packed(rows) if facet in _LARGE_FACETS else rows)


def _named(facet: str, value: str, volume: Volume, templates: Templates) -> tuple[str, str]:
    """A value's key in URLs, and its label. The browser names open access, and the languages that it knows."""
    filters = templates.filters
    match facet:
        case "venue" | "keyword":
            return arrangement.value_slug(value), value
        case "type":
            return value, filters.kind(value)
        case "year":
            return value, filters.period(value) if value.isalpha() else filters.year(int(value))
        case "language":
            return value, filters.language(value)
        case "author" if value in volume.only_editors:
            return value, f"{volume.names[value]} ({templates.words.editor})"
        case "author":
            return value, volume.names[value]
    return value, volume.groups[value][1] if facet.startswith("in-") else ""
