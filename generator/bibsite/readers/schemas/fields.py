"""What a flat list of named values means, be it a tagged entry or the row of a table.

A format is a table from meanings to its own names for them, the best first. Most meanings are named as in the model.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from bibsite import dates, identifiers, limits, text
from bibsite.identifiers import Identifier
from bibsite.model import CREDIT_FIELDS, Connection, Grant, Link, LinkKind, Record, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import flags, kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import markup

Pairs = list[tuple[str, str]]
# For each of a format's names, its meaning and its rank among the names for that meaning.
Meanings = Mapping[str, tuple[str, int]]

_PLAIN = """container_title container_short series series_number volume issue page_count chapter number edition version
    publisher publisher_place event_title event_place award article_number""".split()
_IDENTIFIERS = ("doi", "handle", "arxiv", "pmid", "pmcid", "wos", "openalex")
_NEW_LINE = re.compile(r"\n(?![ \t])")  # an indented line goes on from the one before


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
    connections: list[Connection] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # become warnings
    unread: list[str] = field(default_factory=list)  # names passed over, in a format that keeps no custom fields
    lists_keywords: bool = True  # one by one, so that a comma parts nothing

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


def convert(found: Fields, remarks: Remarks, format: str) -> Record:
    for doubt in found.doubts:
        remarks.warn("doubtful-field", doubt)
    plain: dict[str, Any] = {name: markup.plain(found.first(name)) for name in _PLAIN if name in found.values}
    plain |= {role: tuple(found.credits.get(role, ())) for role in CREDIT_FIELDS}
    dated = (*found.all("year"), *found.all("date"))
    issued, status = values.issued(remarks, *dated, month=found.first("month"), day=found.first("day"))
    title = markup.parse(found.first("title"))
    if subtitle := markup.parse(found.first("subtitle")):
        title = text.with_subtitle(title, subtitle)
    addresses = values.addresses(*found.all("url"))
    return Record(
        place=remarks.place,
        format=format,
        key=found.first("key"),
        type=found.kind.type,
        genre=found.kind.genre,
        title=title,
        original_title=markup.parse(found.first("original_title")),
        abstract=markup.parse(found.first("abstract")),
        issued=issued,
        status=status or dates.status(found.first("status")),
        event_date=values.date(found.first("event_date")),
        original_date=values.date(found.first("original_date")),
        pages=values.pages(found.first("pages"), found.first("last_page")),
        keywords=values.keywords(*found.all("keywords"), listed=found.lists_keywords),
        language=next(iter(values.keywords(found.first("language"), listed=True)), ""),
        identifiers=_identifiers(found, addresses),
        isbns=tuple(found.all("standard_numbers")),  # tidying tells ISBNs from ISSNs
        relations=tuple(found.relations),
        connections=tuple(found.connections),
        url=next(iter(addresses), ""),
        links=tuple(_links(found, addresses[1:])),
        licence=values.licence(markup.plain(found.first("licence"))) if found.first("licence") else None,
        open_access=values.open_access(found.first("open_access")),
        retracted=flags.retracted(*found.all("type"), *found.all("type_of_work")),
        selected=values.yes_or_no(found.first("selected")),
        hidden=values.hidden(found.first("hidden"), remarks),
        grants=tuple(found.grants),
        custom=_by_name(found.custom, "; "),
        private=_by_name(found.private, "\n\n"),
        unread=tuple(found.unread),
        **plain,
    )


def _by_name(pairs: Pairs, separator: str) -> tuple[tuple[str, str], ...]:
    grouped: dict[str, list[str]] = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    return tuple((name, separator.join(values)) for name, values in grouped.items())


def _identifiers(found: Fields, addresses: list[str]) -> tuple[Identifier, ...]:
    """One for each scheme: from its own field, else from a value that says what it is."""
    own = {scheme: Identifier(scheme, lines[0]) for scheme in _IDENTIFIERS if (lines := found.lines(scheme))}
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
            yield from (Link(kind, address) for address in values.addresses(*found.all(kind)))
    for address in further_addresses:
        if identifiers.web_address(address) and not identifiers.recognise(address):
            yield Link("pdf" if values.is_pdf(address) else "other", address)
