"""What a flat list of named values means, be it a tagged entry or the row of a table.

A format is a table from meanings to its own names for them, the best first. Most meanings are named as in the model.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from bibsite import dates, identifiers, limits, names, problems, text
from bibsite.dates import Date
from bibsite.identifiers import Identifier
from bibsite.model import CREDIT_FIELDS, Grant, Licence, Link, LinkKind, Record, Relation
from bibsite.names import Credit
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import markup

Pairs = list[tuple[str, str]]
# For each of a format's names, its meaning and its rank among the names for that meaning.
Meanings = Mapping[str, tuple[str, int]]

_PLAIN = """container_title container_short series series_number volume issue page_count chapter number edition version
    publisher publisher_place event_title event_place award""".split()
_SCHEMES = ("doi", "handle", "arxiv", "pmid", "pmcid", "wos", "openalex")
_NEW_LINE = re.compile(r"\n(?![ \t])")  # an indented line goes on from the one before
_BETWEEN_ADDRESSES = re.compile(r"\n| {3,}|[;,|\s](?=(?:https?|ftp)://)")
_NO_PAGE = re.compile(r"(?i)^(?:n\.? ?pag\.?|n/a|null)$|^article (?=\w+$)")
_YEAR = re.compile(r"\d{4}")
_UNDATED = re.compile(r"\W*(?:n\.? ?d\.?|n/?a|none|no date|undated|unknown|o\. ?j\.|s\. ?d\.|0+)?[\W0]*", re.I)
_YES, _NO = (
    ("yes", "y", "true", "1", "x", "ja", "wahr", "✓", "✔"),
    ("no", "n", "false", "0", "nein", "falsch", "closed"),
)


@dataclass
class Fields:
    """One record's values by meaning. A format amends them where its table cannot say enough."""

    values: dict[str, list[str]] = field(default_factory=dict)
    custom: Pairs = field(default_factory=list)
    private: Pairs = field(default_factory=list)
    kind: Kind = kinds.UNKNOWN
    credits: dict[str, list[Credit]] = field(default_factory=dict)  # by role
    grants: list[Grant] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # become warnings

    def all(self, meaning: str) -> list[str]:
        return self.values.get(meaning, [])

    def first(self, meaning: str) -> str:
        return found[0] if (found := self.values.get(meaning)) else ""

    def lines(self, meaning: str) -> list[str]:
        return [line for value in self.all(meaning) for line in _NEW_LINE.split(value) if line.strip()]

    def add(self, meaning: str, *values: str) -> None:
        self.values.setdefault(meaning, []).extend(filter(None, values))

    def put(self, meaning: str, *values: str) -> None:
        self.values[meaning] = [value for value in values if value]

    def move(self, meaning: str, to: str) -> None:
        self.add(to, *self.values.pop(meaning, ()))


def meanings(separator: str | None = None, /, **table: str) -> dict[str, tuple[str, int]]:
    """Besides those that `convert` reads, the meanings are "private", "ignored", and any that a format reads itself."""
    return {
        name.strip(): (meaning, rank)
        for meaning, written in table.items()
        for rank, name in enumerate(written.split(separator))
    }


def sort(pairs: Pairs, table: Meanings) -> Fields:
    """A name that the table lacks is a custom field."""
    found, known = Fields(), []
    for name, value in pairs:
        meaning, rank = table.get(name, ("custom", 0))
        if meaning == "custom":
            found.custom.append((name, value))
        elif meaning == "private":
            found.private.append((name, value))
        elif meaning != "ignored":
            limits.check_length(len(value))
            known.append((rank, meaning, value))
    for _, meaning, value in sorted(known, key=lambda ranked: ranked[0]):
        found.values.setdefault(meaning, []).append(value)
    return found


def convert(found: Fields, place: Place, format: str) -> list[Item]:
    """The record, after any warnings about it."""
    warnings = [problems.warning("doubtful-field", place, doubt) for doubt in found.doubts]
    values: dict[str, Any] = {name: markup.plain(found.first(name)) for name in _PLAIN if name in found.values}
    values |= {role: tuple(found.credits.get(role, ())) for role in CREDIT_FIELDS}
    values |= {name: _truth(found.first(name)) for name in ("selected", "hidden", "open_access")}
    title = markup.parse(found.first("title"))
    if subtitle := markup.parse(found.first("subtitle")):
        title = text.with_subtitle(title, subtitle)
    addresses = _addresses(found, "url")
    record = Record(
        place=place,
        format=format,
        key=found.first("key"),
        type=found.kind.type,
        genre=found.kind.genre,
        title=title,
        original_title=markup.parse(found.first("original_title")),
        abstract=markup.parse(found.first("abstract")),
        issued=_issued(found, place, warnings),
        status=dates.status(" ".join((found.first("year"), found.first("date"), found.first("status")))),
        event_date=dates.parse(found.first("event_date")),
        original_date=dates.parse(found.first("original_date")),
        pages=_pages(found),
        keywords=tuple(word.lstrip("*") for word in _listed(found.lines("keywords")) if word.lower() != "n/a"),
        language=next(_listed(found.lines("language")), ""),
        identifiers=_identifiers(found, addresses),
        isbns=tuple(found.all("standard_numbers")),  # tidying tells ISBNs from ISSNs
        relations=tuple(found.relations),
        url=next(iter(addresses), ""),
        links=tuple(_links(found, addresses[1:])),
        licence=_licence(found.first("licence")),
        grants=tuple(found.grants),
        custom=_by_name(found.custom, "; "),
        private=_by_name(found.private, "\n\n"),
        **values,
    )
    return [*warnings, record]


def grant(funder: str, number: str = "") -> Grant:
    return Grant(funder=markup.plain(funder), number=markup.plain(number))


def _by_name(pairs: Pairs, separator: str) -> tuple[tuple[str, str], ...]:
    grouped: dict[str, list[str]] = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    return tuple((name, separator.join(values)) for name, values in grouped.items())


def _listed(values: Iterable[str]) -> Iterator[str]:
    for value in values:
        yield from filter(None, (markup.plain(item) for item in markup.decode_entities(value).split(";")))


def _truth(written: str) -> bool | None:
    return True if written.lower() in _YES else False if written.lower() in _NO else None


def _issued(found: Fields, place: Place, warnings: list[Problem]) -> Date | None:
    """The year is trusted most. A date adds its month and day when it agrees, or has no year of its own."""
    written = [*found.all("year"), *found.all("date")]
    known = [date for value in written if (date := dates.parse(value))]
    if not known:
        if unclear := [value for value in written if not (_UNDATED.fullmatch(value[:50]) or dates.status(value))]:
            message = f"{unclear[0][:40]!r} is no date, so the work is undated; write it as 2020 or 2020-04-03"
            warnings.append(problems.warning("bad-date", place, message))
        return None
    year = known[0].year
    yearless = (value for value in written if value[0].isalpha() or " " in value)
    known += filter(None, (dates.parse(f"{value} {year}") for value in yearless if not _YEAR.search(value)))
    if month := found.first("month"):
        known.append(dates.of(year, month, found.first("day")) or known[0])
    best = max((date for date in known if date.year == year), key=lambda date: len(date.parts))
    if not best.month and (ambiguous := next(filter(dates.is_ambiguous, written), "")):
        message = (
            f"{ambiguous[:40]!r} could be day/month or month/day, so only its year is kept; write it as YYYY-MM-DD"
        )
        warnings.append(problems.warning("ambiguous-date", place, message))
    return best


def _pages(found: Fields) -> str:
    first, last = (_NO_PAGE.sub("", found.first(meaning)) for meaning in ("pages", "last_page"))
    if first and last.strip("+&-") and first != last and not re.search(r"\w\s*[-–]+\s*\w*\Z", first[-40:]):
        return f"{first}-{last}"
    start, _, end = first.partition("-")
    return (start if start == end else first) or found.first("article_number") or last


def _addresses(found: Fields, meaning: str) -> list[str]:
    parts = (part.strip(" \t;,|") for value in found.all(meaning) for part in _BETWEEN_ADDRESSES.split(value))
    return list(dict.fromkeys("https:" * part.startswith("//www.") + part for part in parts if part))


def _identifiers(found: Fields, addresses: list[str]) -> tuple[Identifier, ...]:
    """One for each scheme: from its own field, else from a value that says what it is."""
    own = {scheme: Identifier(scheme, lines[0]) for scheme in _SCHEMES if (lines := found.lines(scheme))}
    if (doi := own.get("doi")) and "\n" in doi.value:
        own["doi"] = Identifier("doi", "".join(doi.value.split()))
    if doi and identifiers.is_placeholder(doi.value):
        del own["doi"]
    for written in (*found.lines("identifier"), *addresses):
        if recognised := identifiers.recognise(written.removeprefix("<Go to ISI>://")):
            own.setdefault(recognised.scheme, recognised)
    return tuple(own.values())


def _links(found: Fields, further_addresses: list[str]) -> Iterator[Link]:
    for kind in get_args(LinkKind):
        if kind in found.values:
            yield from (Link(kind, address) for address in _addresses(found, kind))
    for address in further_addresses:
        if identifiers.web_address(address) and not identifiers.recognise(address):
            yield Link("other", address)


def _licence(written: str) -> Licence | None:
    if not written:
        return None
    return (
        Licence(url=written)
        if identifiers.web_address(written)
        else Licence(names.without_emails(markup.plain(written)))
    )
