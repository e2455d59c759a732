"""dblp: its dump, a person's file, a single record, and the answers of its search."""

import re

from bibsite import dates, identifiers, names
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record
from bibsite.names import Credit
from bibsite.problems import Place
from bibsite.readers.base import Item
from bibsite.readers.formats.dblp import json as search
from bibsite.readers.schemas import habits
from bibsite.readers.syntax.tree import Node
from bibsite.readers.syntax.xml.element import Element
from bibsite.readers.values import kinds
from bibsite.readers.values.kinds import Kind
from bibsite.text import markup

_KINDS = {
    "article": Kind("article-journal"),
    "book": Kind("book"),
    "data": Kind("dataset"),
    "incollection": Kind("chapter"),
    "inproceedings": Kind("paper-conference"),
    "mastersthesis": Kind("thesis", "Master's thesis"),
    "phdthesis": Kind("thesis", "PhD thesis"),
    "proceedings": Kind("book", "Proceedings"),
    "www": Kind("webpage"),
}
_BY_PUBLTYPE = {
    "encyclopedia": Kind("entry-encyclopedia"),
    "software": Kind("software"),
    "habil": kinds.of("habilitation"),
}
NAMES = "|".join((*_KINDS, "info"))
# ACM and IEEE once had resolvers of their own.
_RESOLVED = re.compile(r"https?://(?:dx\.)?doi\.(?:acm\.|ieeecomputersociety\.)?org/(10\..+)")


def recognises(element: Element) -> bool:
    return bool(element.get("key")) if element.name in _KINDS else element.name == "info" and bool(element["key"])


def items(element: Element, place: Place) -> list[Item]:
    if element.name == "info":
        return _hit(element, place)
    key = element.get("key")
    if key.startswith("homepages/"):
        return []
    kind = _BY_PUBLTYPE.get(element.get("publtype")) or _KINDS[element.name]
    editions = element.texts("ee")
    # A space stands where old records lost an underscore, and the DOI up to it would be the volume's.
    dois = (found[1].replace(" ", "_") for address in editions if (found := _RESOLVED.fullmatch(address)))
    doi = next(dois, "")
    others = [address for address in editions if not _RESOLVED.fullmatch(address) and "wikidata.org" not in address]
    found_in = filter(None, map(identifiers.from_url, others))
    whole, series = kind.type in ("book", "thesis"), element["series"].plain
    record = Record(
        place=place,
        format="dblp",
        key=key,
        type=kind.type,
        genre=kind.genre,
        title=markup.parse(habits.without_full_stop(element["title"].markup)),
        authors=tuple(map(_person, element.all("author"))),
        editors=tuple(map(_person, element.all("editor"))),
        issued=dates.of(element["year"].text, element["month"].text),
        # A volume's `booktitle` is the short name of its conference.
        container_title="" if whole else element.first("journal", "booktitle").plain,
        event_title=element["booktitle"].plain if whole else "",
        series=series,
        series_number=element["volume"].text if series else "",
        volume="" if series else element["volume"].text,
        issue=element["number"].text,
        pages="" if whole else element["pages"].text,
        page_count=element["pages"].text.rpartition("1-")[2] if whole and element["pages"].text.count("-") < 2 else "",
        chapter=element["chapter"].text,
        publisher=element.first("school", "publisher").plain,
        publisher_place=element["address"].plain,
        identifiers=(*([Identifier("doi", doi)] if doi else ()), *found_in, Identifier("dblp", key)),
        isbns=element.texts("isbn"),
        url=next((address for address in others if not address.endswith(".pdf")), ""),
        links=tuple(Link("pdf", address) for address in others if address.endswith(".pdf")),
        open_access=any("oa" in found.get("type").split() for found in element.all("ee")) or None,
    )
    return [record]


def _hit(info: Element, place: Place) -> list[Item]:
    """The search gives the same fields in XML as in JSON."""
    authors = [{"text": author.text, "@pid": author.get("pid")} for author in info.all("authors/author")]
    fields = {child.name: list(info.texts(child.name)) for child in info}
    return list(search.read(Node({**fields, "authors": {"author": authors}}), place))


def _person(element: Element) -> Credit:
    pid = element.get("pid")
    return names.detailed(names.parse(element.text), orcid=element.get("orcid"), ids=[f"dblp:{pid}"] if pid else ())
