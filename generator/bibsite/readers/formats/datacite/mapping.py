"""What the attributes of a DOI mean, in DataCite's XML and JSON alike."""

import re
from collections.abc import Iterator

from bibsite.model import Record
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.formats.datacite import credits, related, titles
from bibsite.readers.values import kinds
from bibsite.scanners.tree import Node

_PAGE_COUNT = re.compile(r"(\d+) ?(?:pages|pp?\b|seiten)", re.I)


def read(node: Node, remarks: Remarks, format: str) -> Iterator[Record]:
    """From the attributes of a DOI, as DataCite's JSON names them."""
    work_kind = kinds.of_resource_type(node["types"]["resourceTypeGeneral"].text, node["types"]["resourceType"].text)
    host = related.host(node, work_kind)
    host_title = titles.title(host["titles"]).plain or host["title"].plain
    in_series = work_kind.type in kinds.MONOGRAPHS
    numbers = list(related.numbers(node, host))
    subjects = (subject["subject"].text or subject.text for subject in node["subjects"])
    people = credits.people(node, host)
    licence, open_access = values.rights(
        (found.first("rights", "rightsIdentifier").text or found.text, found.first("rightsUri", "rightsURI").text)
        for found in node["rightsList"]
    )
    further = (found for found in values.labelled(numbers) if found.scheme != "url" and not related.is_doi(found.value))
    own = (*values.labelled([("doi", related.doi(node, work_kind))]), *further)
    address = node["url"].text or next((value for scheme, value in numbers if values.term(scheme) == "url"), "")
    yield Record(
        place=remarks.place,
        format=format,
        key=own[0].value if own else "",
        type=work_kind.type,
        genre=work_kind.genre,
        title=titles.title(node["titles"]),
        authors=people.authors,
        editors=people.editors,
        translators=people.translators,
        contributors=people.contributors,
        issued=values.issued(remarks, *_dates(node)).date,
        container_title="" if in_series else host_title,
        series=host_title if in_series else "",
        series_number=host.first("volume", "number").text if in_series else "",
        volume="" if in_series else host["volume"].text,
        issue=host["issue"].text,
        pages=values.pages(host["firstPage"].text, host["lastPage"].text),
        page_count=next((found[1] for size in node["sizes"].texts if (found := _PAGE_COUNT.match(size))), ""),
        chapter=host["number"].text if values.term(host["numberType"].text) == "chapter" else "",
        edition=host["edition"].text,
        version=values.available(node["version"].text),
        publisher=values.available(node["publisher"].plain),
        abstract=titles.abstract(node["descriptions"]),
        # DataCite adds the fields of science by itself.
        keywords=values.keywords(*(subject for subject in subjects if not subject.startswith("FOS: ")), listed=True),
        language=node["language"].text,
        identifiers=own,
        isbns=tuple(value for scheme, value in numbers if values.term(scheme) == "isbn"),
        issns=tuple(value for scheme, value in numbers if values.term(scheme).endswith("issn")),
        relations=tuple(filter(None, (values.relation(*written) for written in related.relations(node)))),
        url=address,
        licence=licence,
        open_access=open_access,
        grants=credits.grants(node),
    )


def _dates(node: Node) -> tuple[str, str]:
    """The year of publication, and the date that may make it more exact."""
    year = values.available(node["publicationYear"].text)
    typed = {values.term(found["dateType"].text): found["date"].text for found in reversed(list(node["dates"]))}
    wanted = ("issued", "available") if year else ("issued", "available", "created")
    written = [date for name in wanted if (date := values.available(typed.get(name, "")))]
    return year, min(written, key=lambda date: year not in date, default="")
