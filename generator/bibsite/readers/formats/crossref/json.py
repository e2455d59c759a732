"""Crossref's works, from its API or from doi.org. They are CSL with other types and more fields."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from bibsite import text
from bibsite.dates import Date
from bibsite.model import Connection, Grant, Licence, Link, Record, Relation
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import csl
from bibsite.readers.values import kinds, references
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node
from bibsite.text import markup

_POSTED = {
    "working_paper": Kind("report", "Working paper"),
    "report": Kind("report"),
    "dissertation": Kind("thesis"),
    "blog": Kind("post-weblog"),
}
_UPDATES = {"correction": "Erratum", "erratum": "Erratum", "corrigendum": "Erratum", "retraction": "Retraction"}
_LINKED_UPDATES = {
    "update-to": {"Erratum": "corrects", "Retraction": "retracts"},
    "updated-by": {"Erratum": "iscorrectedby", "Retraction": "isretractedby"},
}
_TELLING = frozenset(
    "indexed deposited reference-count is-referenced-by-count published-print published-online published funder "
    "short-container-title subtitle article-number".split()
)
_HEADING = re.compile(r"^\s*<(jats:|)title>\s*(?:abstract|summary)\W{0,3}</\1title>", re.I)


def recognises(item: dict[str, Any]) -> bool:
    if "DOI" not in item or "itemType" in item:
        return False
    return type(item.get("title")) is list or not _TELLING.isdisjoint(item)


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    record = csl.record(item, remarks, "crossref")
    kind = (
        _POSTED.get(item["subtype"].text)
        or kinds.CROSSREF_TYPES.get(item["type"].text)
        or Kind(record.type, record.genre)
    )
    institution, event, licence = item["institution"].plain, item["event"], _licence(item)
    asserted = {found["name"].text: found["value"].plain for found in item["assertion"]}
    is_open = bool(licence and "creativecommons.org" in licence.url)
    # A chapter names its series and then its book; a book, its series alone.
    hosts = item["container-title"].plains
    series = hosts[0] if hosts and (kind.type == "book" or (len(hosts) > 1 and "article" not in kind.type)) else ""
    host = "" if kind.type == "book" or not hosts else hosts[-1 if series else 0]
    yield structs.replace(
        record,
        key=record.key or item["DOI"].text,
        type=kind.type,
        genre=_update(item) or kind.genre or item["degree"].plain,
        title=text.with_subtitle(record.title or record.original_title, item["subtitle"].rich),
        original_title=record.original_title if record.title else text.NO_TEXT,
        authors=tuple(credit for author in item["author"] for credit in _credits(author)),
        issued=_issued(item, record.issued),
        container_title=host or (institution if kind.type in kinds.HOSTED else ""),
        container_short=record.container_short or item["short-container-title"].plain,
        series=record.series or series,
        issue=record.issue or item["journal-issue"]["issue"].text,
        article_number="" if record.pages else item["article-number"].text,  # beside pages, it is only internal
        edition=record.edition or item["edition-number"].text.lstrip("0"),
        publisher=(institution if kind.type in kinds.FROM_INSTITUTIONS else "") or record.publisher,
        publisher_place=record.publisher_place or item["publisher-location"].plain,
        event_title=record.event_title or asserted.get("conference_name", ""),
        event_place=record.event_place or event["location"].plain or asserted.get("conference_city", ""),
        event_date=record.event_date or values.span(csl.date(event["start"]), csl.date(event["end"])),
        abstract=markup.parse(_HEADING.sub("", item["abstract"].text)),
        isbns=record.isbns or item["isbn-type"].texts,
        issns=record.issns or item["issn-type"].texts,
        relations=tuple(filter(None, _relations(item))),
        connections=tuple(_connections(item)),
        url=item["resource"]["primary"]["URL"].text or record.url,
        links=_pdf(item) if is_open else (),
        licence=licence,
        grants=tuple(_grants(item)),
        retracted=_is_retracted(item) or None,
    )


def _update(item: Node) -> str:
    """What kind of notice this is. A paper that was corrected in place is listed as an update to itself."""
    others = (update for update in item["update-to"] if update["DOI"].text.lower() != item["DOI"].text.lower())
    return next(filter(None, (_UPDATES.get(update["type"].text) for update in others)), "")


def _is_retracted(item: Node) -> bool:
    """By a notice, or in place, as an update to itself."""
    in_place = (update for update in item["update-to"] if update["DOI"].text.lower() == item["DOI"].text.lower())
    kinds_of_update = {update["type"].text for update in (*item["updated-by"], *in_place)}
    return "retraction" in kinds_of_update and "reinstatement" not in kinds_of_update


def _credits(author: Node) -> tuple[Credit, ...]:
    """Older deposits have whole names, or whole lists of them, as a family name."""
    whole = not author["given"] and " " in author["family"].text and not author["family"].text[0].islower()
    return values.name_list(author["family"].text) if whole else csl.credits(author)


def _issued(item: Node, issued: Date | None) -> Date | None:
    """`issued` is the earliest date. A paper that was online first is cited by the year of its issue."""
    printed = csl.date(item["published-print"]) or csl.date(item["journal-issue"]["published-print"])
    if printed and not (issued and issued.year >= printed.year):
        return printed
    return issued or csl.date(item.first("published", "published-online", "posted", "approved"))


def _licence(item: Node) -> Licence | None:
    """That of the published text. The terms for text mining and for sharing manuscripts are no licence to readers."""
    found = (
        url
        for licence in item["license"]
        if licence["content-version"].text in ("vor", "unspecified", "")
        and "tdm" not in (url := licence["URL"].text).lower()
    )
    return values.licence("", min(found, key=lambda url: "creativecommons.org" not in url, default=""))


def _pdf(item: Node) -> tuple[Link, ...]:
    found = (link["URL"].text for link in item["link"] if values.is_pdf("", link["content-type"].text))
    return tuple(Link("pdf", url) for url in found if url.startswith("http") and "//api." not in url)[:1]


def _relations(item: Node) -> Iterator[Relation | None]:
    for kind, targets in item["relation"].members():
        yield from (values.relation(kind, target["id-type"].text, target["id"].text) for target in targets)


def _connections(item: Node) -> Iterator[Connection]:
    for field, kinds_of_link in _LINKED_UPDATES.items():
        for update in item[field]:
            if kind := kinds_of_link.get(_UPDATES.get(update["type"].text, "")):
                yield from references.pointing(kind, "doi", [update["DOI"].text])
    for cited in item["reference"]:
        yield from (
            references.pointing("references", "doi", [cited["DOI"].text])
            or references.in_reference(cited["unstructured"].text)
            or references.by_locus(*(cited[part].text for part in ("author", "year", "volume", "first-page")))
        )


def _grants(item: Node) -> Iterator[Grant]:
    for funder in item["funder"]:
        numbers = funder["award"].texts or ("",)
        yield from (values.grant(funder.text, number) for number in numbers if funder.text or number)
