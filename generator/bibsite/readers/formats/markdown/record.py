"""A record in front matter: a correction of a work that another record describes, or a work of its own."""

from collections.abc import Iterator
from typing import Any, get_args

from bibsite import limits, text
from bibsite.connections import OWNERS_NAME
from bibsite.identifiers import web_address
from bibsite.model import Connection, Grant, Licence, Link, LinkKind, Record, Ruling, Unit
from bibsite.readers import values
from bibsite.readers.formats.markdown.sheet import Sheet, body, links, references
from bibsite.readers.schemas import csl
from bibsite.readers.values import kinds
from bibsite.scanners.tree import Node

# Each field's keys: the documented one, then those that people bring from BibTeX and CSL.
_PLAIN = {
    "container_short": ("venue_short", "abbr"),
    "series": ("series",),
    "series_number": ("series_number",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("pages", "page"),
    "page_count": ("page_count",),
    "chapter": ("chapter",),
    "number": ("number",),
    "edition": ("edition",),
    "version": ("version",),
    "publisher": ("publisher", "school", "institution"),
    "publisher_place": ("place", "publisher_place", "address"),
    "event_title": ("event", "event_title", "conference"),
    "event_place": ("event_place",),
    "language": ("language",),
}
_RICH = {"abstract": "abstract", "note": "note", "original_title": "original_title", "award_note": "award_note"}
_CREDITS = {
    "authors": ("authors", "author"),
    "editors": ("editors", "editor"),
    "translators": ("translators", "translator"),
    "contributors": ("contributors",),
}
_LINKS: dict[LinkKind, tuple[str, ...]] = {kind: (kind,) for kind in get_args(LinkKind)}
_LINKS |= {"supplement": ("supplement", "supp"), "other": ("links",)}
_CONNECTIONS = {
    "part_of": "ispartof",
    "contains": "haspart",
    "review_of": "reviews",
    "translation_of": "istranslationof",
    "reprint_of": "isreprintof",
    "erratum_to": "corrects",
    "comment_on": "iscommenton",
    "supplement_to": "issupplementto",
    "cites": "references",
    "related": "related",
}
_SCHEMES = ("doi", "handle", "arxiv", "pmid", "pmcid", "dblp")
# Close to a known key, and meant as they are.
_NO_SLIPS = ("reviewed", "group", "groups", "state", "types", "retraction", "redacted", "extracted", *_CONNECTIONS)


def record(sheet: Sheet, markdown: str, format: str = "markdown") -> Record:
    """Another generator's file is an ordinary record, unless the owner has added a ruling to it."""
    ruling = Ruling(
        sheet.one("key").text,
        sheet.references("same_as"),
        sheet.references("distinct_from"),
        sheet.references("aliases"),
    )
    fields: dict[str, Any] = {field: sheet.one(*keys).plain for field, keys in _PLAIN.items()}
    fields |= {field: sheet.one(key).rich for field, key in _RICH.items()}
    fields |= {field: sheet.credits(*keys) for field, keys in _CREDITS.items()}
    fields |= {field: sheet.date(field, sheet.take(field)) for field in ("event_date", "original_date")}
    fields |= _kind(sheet) | _issued(sheet)
    venue = sheet.one("venue", "journal", "booktitle", "container_title").plain
    fields["event_title" if fields["type"] == "speech" and not fields["event_title"] else "container_title"] = venue
    fields["pages"] = values.pages(fields["pages"])
    award, retracted = sheet.one("award"), sheet.one("retracted")
    return Record(
        place=sheet.place,
        format=format,
        ruling=ruling if format == "markdown" or ruling != Ruling() else None,
        key=sheet.one("id").text,
        title=text.with_subtitle(sheet.one("title").rich, sheet.one("subtitle").rich),
        keywords=csl.keywords(sheet.take("keywords", "keyword", "tags")),
        identifiers=values.labelled((scheme, value) for scheme in _SCHEMES for value in sheet.take(scheme).texts),
        isbns=sheet.take("isbn").texts,
        issns=sheet.take("issn").texts,
        url=_url(sheet),
        links=_links(sheet),
        licence=_licence(sheet.take("licence", "license")),
        open_access=sheet.flag("open_access"),
        grants=tuple(map(_grant, sheet.take("grants", "grant"))),
        units=tuple(map(_unit, sheet.take("units", "unit"))),
        collections=sheet.take("collections").plains,
        reporting_year=sheet.number("reporting_year"),
        award={True: "Award", False: "", None: award.plain}[values.flag(award)],
        retracted=values.flag(retracted) is not False if retracted.text else values.flag(retracted),  # or a date
        selected=sheet.flag("selected"),
        hidden=sheet.hidden("hidden", "hide", "draft"),
        connections=tuple(_connections(sheet)),
        body=body(markdown),
        **fields,
        custom=_custom(sheet, format),  # last, as it takes what is left
    )


def _kind(sheet: Sheet) -> dict[str, str]:
    written, genre = sheet.one("type").plain, sheet.one("genre").plain
    kind = kinds.of(written)
    if not kind.type and written in kinds.CSL_TYPES:
        kind = kinds.Kind(written)
    if written and not kind.type:
        advice = "use a type such as article, chapter, talk or report, and give any other name as `genre`"
        sheet.warn("type", "bad-value", f"{written[:80]!r} is no type that bibsite knows; {advice}")
    return {"type": kind.type, "genre": genre or (kind.genre if kind.type else written)}


def _issued(sheet: Sheet) -> dict[str, object]:
    date, year = sheet.take("date", "issued"), sheet.take("year")
    month, day = sheet.one("month").text, sheet.one("day").text
    whole, status = sheet.issued("date", date)
    by_parts, year_status = sheet.issued(
        "year", Node({"year": year.text, "month": month, "day": day}) if month and year else year
    )
    if whole and by_parts and whole.year != by_parts.year:
        sheet.warn("year", "bad-value", "`year` differs from `date` and is left out; keep one of them")
    if month and not (whole or by_parts):
        sheet.warn("month", "bad-value", "`month` is left out, as there is no year; write `date: 2020-04`")
    return {"issued": whole or by_parts, "status": sheet.one("status").plain or status or year_status}


def _url(sheet: Sheet) -> str:
    url = sheet.one("url").text
    if url and not web_address(url):
        sheet.warn("url", "bad-link", f"{url[:80]!r} is not linked; use an http, https, ftp or mailto address")
    return url


def _links(sheet: Sheet) -> tuple[Link, ...]:
    found = tuple(link for kind, keys in _LINKS.items() for link in links(sheet.take(*keys), kind))
    for link in found:
        limits.check_length(len(link.url))
    return found


def _connections(sheet: Sheet) -> Iterator[Connection]:
    """The keys stay custom fields too, which groups and templates may use."""
    for key, kind in _CONNECTIONS.items():
        if values.flag(written := sheet.peek(key)) is False and written.text != "0":
            yield Connection(kind, OWNERS_NAME)
        elif written:
            yield from (Connection(kind, OWNERS_NAME + name) for name in references(written))


def _licence(written: Node) -> Licence | None:
    return values.licence(written.text if web_address(written.text) else written.plain, written["url"].text)


def _grant(written: Node) -> Grant:
    return Grant(written.plain, written["funder"].plain, written["number"].plain, written["id"].plain)


def _unit(written: Node) -> Unit:
    return Unit(written.plain or written.first("short", "id").plain, written["short"].plain, written["id"].plain)


def _custom(sheet: Sheet, format: str) -> tuple[tuple[str, str], ...]:
    found = sheet.take("custom").members()
    sheet.known.add("annote")  # so that a slip for it is not taken for `note`
    for key, value, meant in sheet.leftovers(_NO_SLIPS):
        found.append((key, value))
        # To follow a hint from `annote` to `note` would publish what is private.
        if meant and format == "markdown" and not values.is_private(key):
            advice = f"write `{meant}` if you meant that, or else move it under `custom:`"
            sheet.warn(key, "unknown-key", f"`{key}` is no key that bibsite knows; {advice}")
    return tuple((key, _flattened(value)) for key, value in found)


def _flattened(value: Node) -> str:
    if value.is_mapping:
        return "; ".join(f"{key}: {_flattened(part)}" for key, part in value.members())
    return "; ".join(map(_flattened, value)) if value.is_list else value.text
