"""A work as a CSL-JSON item."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from bibsite.cite import facts
from bibsite.dates import Date
from bibsite.model import Work
from bibsite.names import Credit
from bibsite.text import write

Item = dict[str, Any]

# The contributors' roles that CSL has a variable for.
_ROLES = frozenset(
    "chair collection-editor compiler composer container-author curator director editorial-director executive-producer "
    "guest host illustrator interviewer narrator organizer original-author performer producer recipient "
    "reviewed-author script-writer series-creator".split()
)


def item(work: Work, *, abstract: bool = False, custom: bool = False) -> Item:
    """`custom` adds what CSL has no variable for: the work's page, people and records, and the owner's fields."""
    fields = {
        "id": work.key,
        "type": work.type or "document",
        "genre": work.genre if custom else facts.cited_genre(work),
        "title": write.csl(work.title),
        "author": _names(work.authors),
        "editor": work.editors and _names(work.editors),
        "translator": work.translators and _names(work.translators),
        "issued": work.issued and _date(work.issued),
        "status": work.status,
        "container-title": work.container_title,
        "container-title-short": work.container_short,
        "collection-title": work.series,
        "collection-number": work.series_number,
        "volume": work.volume,
        "issue": work.issue,
        "page": facts.exported_pages(work.pages),
        "number-of-pages": work.page_count,
        "chapter-number": work.chapter,
        "number": work.number or (work.article_number if work.type == "article-journal" else ""),
        "edition": work.edition,
        "version": work.version,
        "publisher": facts.server(work) or work.publisher,
        "publisher-place": work.publisher_place,
        "event-title": work.event_title,
        "event-place": work.event_place,
        "event-date": work.event_date and _date(work.event_date),
        "original-title": write.csl(work.original_title) if work.original_title.plain else "",
        "reviewed-title": write.csl(work.reviewed_title) if work.reviewed_title.plain else "",
        "original-date": work.original_date and _date(work.original_date),
        "DOI": facts.doi(work),
        "PMID": work.identifier("pmid"),
        "PMCID": work.identifier("pmcid"),
        "ISBN": ", ".join(work.isbns),
        "ISSN": ", ".join(work.issns),
        "URL": work.url,
        "language": work.language,
        "keyword": facts.keywords(work),
        "note": write.csl(work.note) if work.note.plain else "",
    }
    found: Item = {variable: value for variable, value in fields.items() if value}
    for credit in work.contributors:
        role = credit.role.replace(" ", "-")
        found.setdefault(role if role in _ROLES else "contributor", []).extend(_names((credit,)))
    if custom:
        found["custom"] = _custom(work)
    elif extras := _beyond_csl(work):
        found["custom"] = extras
    return with_abstract(found, work) if abstract else found


def with_abstract(found: Item, work: Work) -> Item:
    return found | {"abstract": write.csl(work.abstract).replace("\n", "\n\n")} if work.abstract else found


def array(items: Iterable[Item]) -> Iterator[str]:
    """A JSON array, piece by piece, with one item to a line."""
    opening = "[\n"
    for found in items:
        yield opening + msgspec.json.encode(found).decode()
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def _names(credits: tuple[Credit, ...]) -> list[dict[str, str]]:
    found = []
    for credit in credits:
        name = credit.name
        parts = {"literal" if name.organisation else "family": name.family}
        if name.given:
            parts["given"] = name.given
        if name.particle:
            parts["non-dropping-particle"] = name.particle
        if name.suffix:
            parts["suffix"] = name.suffix
        found.append(parts)
    return found


def _date(date: Date) -> Item:
    ends = [list(date.parts), list(date.until)] if date.until else [list(date.parts)]
    return {"date-parts": ends, "circa": True} if date.circa else {"date-parts": ends}


def _beyond_csl(work: Work) -> Item:
    """What a citation needs, and CSL has no variable for."""
    fields = {"handle": work.handle, "arxiv": work.arxiv, "more-authors": work.more_authors}
    return {name: value for name, value in fields.items() if value}


def _custom(work: Work) -> Item:
    records = [{"file": s.place.file, "line": s.place.line, "format": s.format, "key": s.key} for s in work.sources]
    people = [credit.person for credit in work.authors]
    optional = {"keys": work.other_keys, "groups": work.groups, "fields": dict(work.custom)}
    always = {"page": work.address, "people": people, "records": records}
    return _beyond_csl(work) | always | {name: value for name, value in optional.items() if value}
