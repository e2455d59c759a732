"""What each field of the search index holds of a work, and the shards into which a volume's words are cut."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html import unescape
from itertools import chain, groupby
from operator import itemgetter
from urllib.parse import unquote

from bibsite.model import Work
from bibsite.names import Credit
from bibsite.pages.catalogue import Volume
from bibsite.render import terms
from bibsite.text import MATH, Text, write

SHORTEST_FORGIVEN = 4  # letters; shorter words are too alike to guess at typos

_TAG = re.compile("<[^>]*>")
_PUNCTUATION = re.compile(r"[\W_]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")  # page 2016 must not answer "Voss 2016"
_BEFORE_HOST = re.compile(r"^\w+://(?:www\.)?")


def of_volume(volume: Volume, abstracts: bool) -> list[dict[str, object]]:
    """A shard has the words that start with its letters, field by field, and their works' positions.

    For a typo in a first letter, it also names the words whose second letter is one of its own.
    """
    indexes = {field: terms.index(texts) for field, texts in _fields(volume, abstracts).items()}
    shards: list[dict[str, list[str]]] = [defaultdict(list) for _ in range(volume.shards)]
    for field, positions in indexes.items():
        for letter, run in groupby(positions, itemgetter(0)):
            shards[ord(letter) % len(shards)][field] += run
    seconds: list[list[str]] = [[] for _ in shards]
    for word in dict.fromkeys(chain(*indexes.values())) if len(shards) > 1 else ():
        if len(word) >= SHORTEST_FORGIVEN and word.isalpha():
            seconds[ord(word[1]) % len(shards)].append(word)

    def written(field: str, words: list[str]) -> tuple[str, str]:
        return " ".join(words), " ".join(map(indexes[field].__getitem__, words))

    return [
        {"fields": {field: written(field, words) for field, words in shard.items()}, "seconds": " ".join(others)}
        for shard, others in zip(shards, seconds, strict=True)
    ]


def phrase_texts(volume: Volume) -> list[list[str]]:
    """The works' titles, their names, their venues and their keywords. A phrase must lie within one line of them."""

    def names(work: Work) -> str:
        return "\n".join(
            {name: None for c in _people(work) for name in (str(c.name), volume.names.get(c.person)) if name}
        )

    return [list(_of_families(volume, part)) for part in (_titles, names, _venues, _keywords)]


def notes(work: Work) -> str:
    """What a work's page publishes in prose, beside its abstract."""
    body = unescape(_TAG.sub("", work.body.html)) if work.body else ""
    texts = (work.note.plain, body, *[text.plain for _, text in work.annotations], work.award_note.plain)
    return "\n".join(filter(None, texts))


def _fields(volume: Volume, abstracts: bool) -> dict[str, Iterable[str]]:
    """Each work's text, by field. `assets/search-match.js` weighs the fields."""

    def given(work: Work) -> str:
        """With the names that the people's own pages have, where this work spells them otherwise."""
        return " ".join([f"{c.name.given} {c.orcid} {_other_name(c, volume.names)}" for c in _people(work)])

    parts: dict[str, Callable[[Work], str]] = {
        "title": _title_words,
        "lead": lambda work: " ".join([credit.name.surname for credit in _people(work)[:1]]),
        "surnames": lambda work: " ".join([credit.name.surname for credit in _people(work)[1:]]),
        "given": given,
        "venue": _venues,
        "keyword": _keywords,
        "numbers": _numbers,
        "link": _link,
    }
    return {field: _of_families(volume, part) for field, part in parts.items()} | {
        "prose": (f"{work.abstract.plain if abstracts else ''} {notes(work)}" for work in volume.works),
        "pdf": volume.pdf_texts,
    }


def _of_families(volume: Volume, part: Callable[[Work], str]) -> Iterator[str]:
    """A part of each work, with that of the versions that the list shows through it."""
    versions: dict[str, str] = defaultdict(str)
    for version in volume.versions:
        versions[version.versions[0].slug] += "\n" + part(version)
    return (part(work) + versions.get(work.slug, "") for work in volume.works)


def _titles(work: Work) -> str:
    return f"{_title(work.title)}\n{_title(work.original_title)}" if work.original_title else _title(work.title)


def _title(title: Text) -> str:
    """Also as it is shown: `CO$_2$` as "CO2"."""
    return f"{title.plain}\n{unescape(_TAG.sub('', write.html(title)))}" if MATH.open in title.marked else title.plain


def _title_words(work: Work) -> str:
    """Also with its compounds closed up: "COVID19"."""
    text = _titles(work)
    return f"{text} {text.replace('-', '')}" if "-" in text else text


def _people(work: Work) -> tuple[Credit, ...]:
    """The editors of a paper's volume are not its people."""
    editors = () if work.authors and work.venue else work.editors
    return work.authors + editors + work.translators


def _other_name(credit: Credit, names: dict[str, str]) -> str:
    name = names.get(credit.person, "")
    return "" if name == str(credit.name) else name


def _venues(work: Work) -> str:
    publisher = "" if work.venue else work.publisher
    return "\n".join(
        filter(None, (work.container_title, work.container_short, work.event_title, work.series, publisher))
    )


def _keywords(work: Work) -> str:
    return "\n".join((*work.keywords, work.award) if work.award else work.keywords)


def _numbers(work: Work) -> str:
    return " ".join(
        (
            str(work.year or ""),
            work.number,
            _YEAR.sub("", f"{work.volume} {work.issue} {work.pages} {work.article_number} {work.series_number}"),
            *[identifier.value for identifier in work.identifiers],
            # Its parts alone would not tell 10.5555/1.2 from 10.5555/2.1.
            *[_PUNCTUATION.sub("", identifier.value) for identifier in work.identifiers if "/" in identifier.value],
            *[grant.number for grant in work.grants],
            *[relation.target.value for relation in work.relations if relation.kind == "haspreprint"],
            *[f"{number} {number.replace('-', '')}" for number in (*work.isbns, *work.issns)],
        )
    )


def _link(work: Work) -> str:
    """The record's own link, decoded and closed up, unless it holds the DOI."""
    if not work.url or (work.doi and work.doi in work.url):
        return ""
    return _PUNCTUATION.sub("", unquote(unquote(_BEFORE_HOST.sub("", work.url))))
