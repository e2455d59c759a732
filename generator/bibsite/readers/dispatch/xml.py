"""XML in any format, bare or inside OAI-PMH, SRU or METS. Each record is told by its shape, so a file may mix them."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from bibsite import problems
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record
from bibsite.problems import Place, Problem
from bibsite.readers import formats, refused
from bibsite.readers.base import Item, Segment, Unrecognised, gather
from bibsite.scanners.xml.document import Document, Part
from bibsite.scanners.xml.element import Element

_FORMATS = formats.modules("xml")
_NAMES = "|".join(dict.fromkeys(("record", "mets", *(known.NAMES for known in _FORMATS))))
# The roots of answers and collections, which may be empty.
_LISTS = """OAI-PMH searchRetrieveResponse collection records modsCollection PubmedArticleSet dblp dblpperson eprints
    pmc-articleset doi_records""".split()
_EMPTY_LIST = re.compile(r"<xml>\s*<records\b|<feed\b.*arxiv\.org/api|<result>\s*<query\b", re.S)
_ELSEVIERS = ("document", "full-text-retrieval-response")  # roots
_NO_WORK: Sequence[Item | None] = (None,)
_STRANGER = "this record is in no format that bibsite knows; export it again, for example as MARCXML or Dublin Core"


def read(segment: Segment) -> Iterator[Item]:
    document = Document(segment.text, segment.place())
    opening = segment.text[:5000]
    if document.root == "OAI-PMH" and "<ListSets" in opening:  # which describes its sets in Dublin Core
        return
    if document.root in _ELSEVIERS and re.search(refused.ELSEVIER.sign, opening, re.X):
        raise Unrecognised
    if document.root != "RDF":
        yield from _records(document.parts(_NAMES), document.root, segment)
        return
    parts = document.parts(r"[\w.-]++", "about=")  # in RDF a node may have any name
    if known := next((known for known in formats.modules("rdf") if known.recognises(segment.text)), None):
        yield from known.read(parts)
    elif "purl.org/ontology/bibo" in opening:  # which would pass for Dublin Core, and lose its authors
        raise Unrecognised
    else:
        yield from _records(parts, document.root, segment)


def _records(parts: Iterator[Part | Problem], root: str, segment: Segment) -> Iterator[Item]:
    strangers: list[Place] = []
    known = False
    for part in parts:
        if isinstance(part, Problem):
            found: list[Item | None] = [part]
        else:
            found = list(_unwrap(part.element, part.place)) or list(_answer_without_records(part, segment))
            if not found:
                strangers.append(part.place)
        known = known or bool(found)
        yield from (item for item in found if item is not None)
    if not known and root not in ("OAI-PMH", "searchRetrieveResponse"):
        raise Unrecognised
    message = (refused.reason(segment.text) or _STRANGER) if strangers else ""
    for place in strangers:
        yield problems.error("unrecognised", place, message)


def _unwrap(element: Element, start: Place) -> Iterator[Item | None]:
    """The records in an element of the part that begins at `start`, with None for each that is no work."""
    place = Place(start.file, start.line + (element.raw.sourceline or 1) - 1)  # type: ignore[operator]
    if known := next((known for known in _FORMATS if known.recognises(element)), None):
        yield from gather(place, known.read, element) or _NO_WORK
    elif element.name == "record" and element["header"]:
        yield from _harvested(element, start, place)
    elif element.name == "mets":
        yield from _packaged(element, start)
    elif element.name == "recordData" and element.text.startswith("<") and not len(element.raw):
        yield from _packed_as_string(element, place)
    elif element.name == "diagnostic":
        yield _refused(element.first("message", "details", "uri").text, place)
    else:
        for child in element:
            yield from _unwrap(child, start)


def _harvested(record: Element, start: Place, place: Place) -> Iterator[Item | None]:
    """An OAI-PMH record. Its `about` describes the metadata, and is no work."""
    if record["header"].get("status") == "deleted":
        yield None
        return
    name = record["header/identifier"].text
    for item in _unwrap(record["metadata"], start):
        if isinstance(item, Record):
            own = (*item.identifiers, Identifier("oai", name)) if name.startswith("oai:") else item.identifiers
            item = structs.replace(item, place=place, key=item.key or name, identifiers=own)
        yield item


def _packaged(mets: Element, start: Place) -> Iterator[Item | None]:
    """A METS package is one work. Further descriptions repeat the first in another format, or describe its parts."""
    described = (item for section in mets.all("dmdSec") for item in _unwrap(section, start))
    for item in described:
        if isinstance(item, Record):
            files = (
                Link("pdf", file["FLocat"].get("href"))
                for group in mets.all("fileSec/fileGrp")
                for file in group.all("file")
                if group.get("USE").upper() in ("ORIGINAL", "CONTENT", "DOWNLOAD", "")
                and file.get("MIMETYPE") == "application/pdf"
                and file["FLocat"].get("href").startswith("http")
            )
            item = structs.replace(item, links=(*item.links, *files))
        yield item
        return


def _packed_as_string(data: Element, place: Place) -> Iterator[Item | None]:
    """SRU may send a record as escaped text."""
    try:
        yield from list(read(Segment(file=place.file, syntax="xml", line=place.line, text=data.text))) or _NO_WORK
    except Unrecognised:
        return


def _answer_without_records(part: Part, segment: Segment) -> Iterator[Item | None]:
    """A list that is empty, or a service's reason for sending none."""
    root = part.element
    if root.name == "OAI-PMH" and root["error"].get("code") not in ("", "noRecordsMatch"):
        yield _refused(root["error"].text or root["error"].get("code"), part.place)
    elif root.name in ("collection", "records", "RDF"):
        yield from () if len(root.raw) else _NO_WORK
    elif root.name in _LISTS or (root.name in ("xml", "feed", "result") and _EMPTY_LIST.search(segment.text[:3000])):
        yield None


def _refused(reason: str, place: Place) -> Problem:
    reason = " ".join(reason.split())[:200]
    return problems.error(
        "unreadable", place, f"the service sent an error in place of records ({reason}); ask it again"
    )
