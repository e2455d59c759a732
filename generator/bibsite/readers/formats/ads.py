"""The documents that the search API of NASA's Astrophysics Data System (ADS) sends."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from bibsite import identifiers
from bibsite.model import Record
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.scanners.tree import Node

# Those that `kinds` does not know, or that mean something else here.
_KINDS = {
    "abstract": Kind("paper-conference", "Abstract"),
    "catalog": Kind("dataset"),
    "circular": Kind("report", "Circular"),
    "newsletter": Kind("article-magazine"),
    "proposal": Kind("document", "Proposal"),
}


def recognises(item: dict[str, Any]) -> bool:
    if "numFound" in item:  # a search that found nothing
        return bool(item["numFound"] == "0")
    return "bibcode" in item and type(item.get("title", [])) is list and "DOI" not in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    if "numFound" in item.value:
        return
    bibcode, written = item["bibcode"].text, item["doctype"].text
    kind = _KINDS.get(written) or kinds.of(written)
    issued = values.issued(remarks, item["year"].text, item["pubdate"].text)
    # The list holds every name that the work and its preprint have had.
    listed = map(identifiers.recognise, (*item["identifier"].texts, *item["doi"].texts, *item["page"].texts))
    preprints = [found for found in listed if found and found.scheme == "arxiv"]
    yield Record(
        place=remarks.place,
        format="ads",
        key=bibcode,
        type=kind.type,
        genre=kind.genre,
        title=item["title"].rich,
        authors=tuple(_authors(item)),
        editors=tuple(credit for editor in item["editor"].texts for credit in values.name_field(editor)),
        issued=issued.date,
        container_title="" if kind.type in ("book", "thesis", "software") else item["pub"].plain,
        volume=item["volume"].text,
        issue=item["issue"].text,
        pages=values.pages(item.first("page_range", "page").text),
        publisher=item["publisher"].plain,
        abstract=item["abstract"].rich,
        keywords=values.keywords(*item["keyword"].texts, listed=True),
        language=item["lang"].text,
        identifiers=(*values.labelled([("doi", item["doi"].text)]), *preprints[:1]),
        isbns=item["isbn"].texts,
        issns=item["issn"].texts,
        url=f"https://ui.adsabs.harvard.edu/abs/{quote(bibcode, errors='replace')}" if bibcode else "",
        open_access="OPENACCESS" in item["property"].texts or None,
    )


def _authors(item: Node) -> Iterator[Credit]:
    """Affiliations and ORCID iDs stand in lists beside that of the names, with "-" for none."""
    named = _column(item["author"])
    columns = (_column(item[name]) for name in ("aff", "orcid_pub", "orcid_user", "orcid_other"))
    beside = (column if len(column) == len(named) else [""] * len(named) for column in columns)
    for name, affiliation, *orcids in zip(named, *beside, strict=True):
        orcid = next(filter(identifiers.orcid, orcids), "")
        yield from values.described(values.name_field(name), orcid, [] if affiliation == "-" else [affiliation])


def _column(listed: Node) -> list[str]:
    return [Node(value).text for value in listed.value] if listed.is_list else list(listed.texts)
