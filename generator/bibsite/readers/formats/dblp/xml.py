"""dblp: its dump, a person's file, a single record, and the answers of its search."""

import re
from collections.abc import Iterator

from bibsite import identifiers
from bibsite.identifiers import Identifier
from bibsite.model import Record
from bibsite.names import Credit
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.dblp import json as search
from bibsite.readers.schemas import habits
from bibsite.readers.values import kinds
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.element import Element
from bibsite.text import markup

_ELEMENTS = "article book data incollection inproceedings mastersthesis phdthesis proceedings www".split()
_BY_PUBLTYPE = {"encyclopedia": "encyclopedia entry", "software": "software", "habil": "habilitation"}
NAMES = "|".join((*_ELEMENTS, "info"))
# ACM and IEEE once had resolvers of their own.
_RESOLVED = re.compile(r"https?://(?:dx\.)?doi\.(?:acm\.|ieeecomputersociety\.)?org/(10\..+)")


def recognises(element: Element) -> bool:
    return bool(element.get("key")) if element.name in _ELEMENTS else element.name == "info" and bool(element["key"])


def read(element: Element, remarks: Remarks) -> Iterator[Record]:
    if element.name == "info":
        yield from search.read(_hit(element), remarks)
        return
    key = element.get("key")
    if key.startswith("homepages/"):
        return
    kind = kinds.of(_BY_PUBLTYPE.get(element.get("publtype"), element.name.replace("www", "webpage")))
    editions = element.texts("ee")
    # A space stands where old records lost an underscore, and the DOI up to it would be the volume's.
    dois = (found[1].replace(" ", "_") for address in editions if (found := _RESOLVED.fullmatch(address)))
    doi = next(dois, "")
    others = [address for address in editions if not _RESOLVED.fullmatch(address) and "wikidata.org" not in address]
    found_in = filter(None, map(identifiers.from_url, others))
    whole, series = kind.type in kinds.MONOGRAPHS, element["series"].plain
    url, links = values.page_and_pdfs(others)
    yield Record(
        place=remarks.place,
        format="dblp",
        key=key,
        type=kind.type,
        genre=kind.genre,
        title=markup.parse(habits.without_full_stop(element["title"].markup)),
        authors=_people(element.all("author")),
        editors=_people(element.all("editor")),
        issued=values.issued(remarks, element["year"].text, month=element["month"].text).date,
        # A volume's `booktitle` is the short name of its conference.
        container_title="" if whole else element.first("journal", "booktitle").plain,
        event_title=element["booktitle"].plain if whole else "",
        series=series,
        series_number=element["volume"].text if series else "",
        volume="" if series else element["volume"].text,
        issue=element["number"].text,
        pages="" if whole else values.pages(element["pages"].text),
        page_count=element["pages"].text.rpartition("1-")[2] if whole and element["pages"].text.count("-") < 2 else "",
        chapter=element["chapter"].text,
        publisher=element.first("school", "publisher").plain,
        publisher_place=element["address"].plain,
        identifiers=(*([Identifier("doi", doi)] if doi else ()), *found_in, Identifier("dblp", key)),
        isbns=element.texts("isbn"),
        url=url,
        links=links,
        open_access=any("oa" in found.get("type").split() for found in element.all("ee")) or None,
    )


def _hit(info: Element) -> Node:
    """The search gives the same fields in XML as in JSON."""
    authors = [{"text": author.text, "@pid": author.get("pid")} for author in info.all("authors/author")]
    fields = {child.name: list(info.texts(child.name)) for child in info}
    return Node({**fields, "authors": {"author": authors}})


def _people(people: list[Element]) -> tuple[Credit, ...]:
    return tuple(c for person in people for c in search.named(person.text, person.get("pid"), person.get("orcid")))
