"""The search index as scripts, which load from `file://` where `fetch` cannot."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from itertools import chain, groupby
from operator import attrgetter, itemgetter

import msgspec

from bibsite import addresses, languages
from bibsite.model import Work
from bibsite.pages import arrangement, entries
from bibsite.pages.catalogue import DIGITS, LONGEST_TITLE, Block, Contents, Volume
from bibsite.render import terms
from bibsite.render.filters import Filters
from bibsite.render.templates import Templates
from bibsite.text import MATH, Text, write

File = tuple[str, bytes]

_SHORTEST_FORGIVEN = 4  # letters; shorter words are too alike to guess at typos
_SORT_KEY_LENGTH = 48
_TAG = re.compile("<[^>]*>")
_PUNCTUATION = re.compile(r"[\W_]+")
# Any other facet is a grouping.
_VALUES: dict[str, Callable[[Work], Iterable[str]]] = {
    "year": lambda work: (str(work.year or ""),),
    "type": lambda work: (entries.kind(work),),
    "author": lambda work: {credit.person: None for credit in work.authors or work.editors},
    "venue": lambda work: (work.venue,),
    "keyword": attrgetter("keywords"),
    "language": lambda work: (work.language and _without_region(work.language),),
    "access": lambda work: ("open",) if work.open_access else (),
}


def results(block: Block, bibtex: list[str], templates: Templates) -> Iterator[File]:
    if block.entries:
        shown = [str(templates.entries([entry], "")) for entry in block.entries]
        yield _script(addresses.search_script(block.address), shown)
        yield _script(addresses.search_script(block.address, "bib"), bibtex)


def index(volume: Volume, templates: Templates) -> Iterator[File]:
    yield from _shards(volume, templates.frame.settings.search_abstracts)
    yield from _facets(volume, templates.filters)
    titles = [arrangement.filing_title(work)[:_SORT_KEY_LENGTH] or "~" for work in volume.works]  # untitled last
    yield _script(addresses.search_script(volume.address, "titles"), titles)


def contents(page: Contents, templates: Templates) -> Iterator[File]:
    written = {
        "volumes": page.volumes,
        "blocks": page.blocks,
        "titleLengths": "".join([DIGITS[length] for length in page.title_lengths]),
        "undated": page.undated,
        "facets": [(facet.name, facet.title or getattr(templates.words, facet.word)) for facet in page.facets],
        "zero": ord(DIGITS[0]),
        "radix": len(DIGITS),
        "longestTitle": LONGEST_TITLE,
        "shortestForgiven": _SHORTEST_FORGIVEN,
        "letters": terms.LETTERS,
        "unspaced": terms.UNSPACED,
    }
    yield _script(page.address, written)


def _script(address: str, value: object) -> File:
    return address, b"bibsiteSearch.receive(" + msgspec.json.encode(value) + b");\n"


def _shards(volume: Volume, abstracts: bool) -> Iterator[File]:
    """A shard has the words that start with its letters, field by field.

    For a typo in a first letter, it also names the words whose second letter is one of its own.
    """
    versions = defaultdict(list)
    for version in volume.versions:
        versions[version.versions[0].slug].append(version)
    families = [(work, *versions.get(work.slug, ())) for work in volume.works]
    fields = (
        (" ".join([_title(work.title) for work in family]) for family in families),
        (" ".join([_people(work, volume.names) for work in family]) for family in families),
        (" ".join(map(_details, family)) for family in families),
        (work.abstract.plain for work in volume.works if abstracts),
    )
    indexes = [terms.index(texts) for texts in fields]
    shards: list[list[dict[str, str]]] = [[{} for _ in fields] for _ in range(volume.shards)]
    for field, positions in enumerate(indexes):
        for letter, run in groupby(positions, itemgetter(0)):
            shards[ord(letter) % len(shards)][field] |= {word: positions[word] for word in run}
    seconds: list[list[str]] = [[] for _ in shards]
    for word in dict.fromkeys(chain(*indexes)) if len(shards) > 1 else ():
        if len(word) >= _SHORTEST_FORGIVEN and word.isalpha():
            seconds[ord(word[1]) % len(shards)].append(word)
    for number, (shard, words) in enumerate(zip(shards, seconds, strict=True)):
        yield _script(addresses.search_script(volume.address, number), {"fields": shard, "seconds": " ".join(words)})


def _title(title: Text) -> str:
    """Also as it is shown (`CO$_2$` as "CO2"), and with its compounds closed up ("COVID19")."""
    text = title.plain
    if MATH.open in title.marked:
        text += " " + unescape(_TAG.sub("", write.html(title)))
    return f"{text} {text.replace('-', '')}" if "-" in text else text


def _people(work: Work, names: dict[str, str]) -> str:
    """As this work spells them, and as their own pages do. The editors of a paper's volume are not its people."""
    credits = (*(work.authors or work.editors), *work.translators)
    return " ".join([f"{c.name.given} {c.name.surname} {names.get(c.person, '')} {c.orcid}" for c in credits])


def _details(work: Work) -> str:
    return " ".join(
        (
            work.container_title,
            work.container_short,
            work.event_title,
            work.series,
            "" if work.venue else work.publisher,
            work.original_title.plain,
            str(work.year or ""),
            work.number,
            work.award,
            *work.keywords,
            *[identifier.value for identifier in work.identifiers],
            # Its parts alone would not tell 10.5555/1.2 from 10.5555/2.1.
            *[_PUNCTUATION.sub("", identifier.value) for identifier in work.identifiers if "/" in identifier.value],
            *[grant.number for grant in work.grants],
            *[relation.target.value for relation in work.relations if relation.kind == "haspreprint"],
            *[f"{number} {number.replace('-', '')}" for number in (*work.isbns, *work.issns)],
        )
    )


def _without_region(language: str) -> str:
    return language.partition("-")[0] if languages.is_tag(language) else language


def _facets(volume: Volume, filters: Filters) -> Iterator[File]:
    """For each facet, its values as [key, label, positions]."""
    for facet in volume.facets:
        values = _VALUES.get(facet) or attrgetter("groups")
        holders = defaultdict(list)
        for position, work in zip(terms.POSITIONS, volume.works, strict=False):
            for value in values(work):
                holders[value].append(position)
        rows = [
            (*_named(facet, value, volume, filters), "".join(positions))
            for value, positions in holders.items()
            if value and (facet in _VALUES or volume.groups[value][0] == facet)
        ]
        yield _script(addresses.search_script(volume.address, facet), rows)


def _named(facet: str, value: str, volume: Volume, filters: Filters) -> tuple[str, str]:
    """A value's key in URLs, and its label. The browser names open access, and the languages that it knows."""
    match facet:
        case "venue" | "keyword":
            return arrangement.value_slug(value), value
        case "type":
            return value, filters.kind(value)
        case "year":
            return value, filters.year(int(value))
        case "language":
            return value, filters.language(value)
        case "author":
            return value, volume.names[value]
    return value, volume.groups[value][1] if facet.startswith("in-") else ""
