"""XML in any format, bare or inside OAI-PMH, SRU or METS. Each record is told by its shape, so a file may mix them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from bibsite import problems
from bibsite.identifiers import Identifier
from bibsite.model import Link, Record
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Segment, Unrecognised, attempt
from bibsite.readers.formats import arxiv, dublin_core, mods
from bibsite.readers.formats.datacite import xml as datacite
from bibsite.readers.formats.dblp import xml as dblp
from bibsite.readers.formats.endnote import xml as endnote
from bibsite.readers.formats.marc import xml as marcxml
from bibsite.readers.formats.medline import xml as pubmed
from bibsite.readers.formats.zotero import rdf as zotero
from bibsite.readers.syntax.xml.document import Document, Part
from bibsite.readers.syntax.xml.element import Element


class Format(NamedTuple):
    names: str  # a pattern for the local names of the elements that are its records
    recognises: Callable[[Element], bool]
    items: Callable[[Element, Place], list[Item]]  # the record after any warnings; nothing for what is no work


# The first that recognises an element reads it. Dublin Core is the least particular.
FORMATS = (
    Format("resource", datacite.recognises, datacite.items),
    Format("record", marcxml.recognises, marcxml.items),
    Format("mods", mods.recognises, mods.items),
    Format("record", endnote.recognises, endnote.items),
    Format(pubmed.NAMES, pubmed.recognises, pubmed.items),
    Format(dblp.NAMES, dblp.recognises, dblp.items),
    Format(arxiv.NAMES, arxiv.recognises, arxiv.items),
    Format(dublin_core.NAMES, dublin_core.recognises, dublin_core.items),
)
_NAMES = "|".join(("record", "mets", *(known.names for known in FORMATS)))
# The roots of answers and collections, which may be empty.
_LISTS = "OAI-PMH searchRetrieveResponse collection records modsCollection PubmedArticleSet dblp dblpperson".split()
_EMPTY_LIST = re.compile(r"<xml>\s*<records\b|<feed\b.*arxiv\.org/api|<result>\s*<query\b", re.S)
_NO_WORK: Sequence[Item | None] = (None,)
_STRANGER = "this record is in no format that bibsite knows; export it again, for example as MARCXML or Dublin Core"


def read(segment: Segment) -> Iterator[Item]:
    document = Document(segment)
    opening = segment.text[:5000]
    if document.root == "OAI-PMH" and "<ListSets" in opening:  # which describes its sets in Dublin Core
        return
    # In RDF a node may have any name. The Bibliographic Ontology would pass for Dublin Core, and lose its authors.
    parts = document.parts(r"[\w.-]++", "about=") if document.root == "RDF" else document.parts(_NAMES)
    if document.root == "RDF" and zotero.recognises(segment.text):
        yield from zotero.read(parts)
    elif document.root == "RDF" and "purl.org/ontology/bibo" in opening:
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
    for place in strangers:
        yield problems.error("unrecognised", place, _STRANGER)


def _unwrap(element: Element, start: Place) -> Iterator[Item | None]:
    """The records in an element of the part that begins at `start`, with None for each that is no work."""
    place = Place(start.file, start.line + (element.raw.sourceline or 1) - 1)  # type: ignore[operator]
    if known := next((known for known in FORMATS if known.recognises(element)), None):
        items = attempt(place, known.items, element, place)
        yield from [items] if isinstance(items, Problem) else items or _NO_WORK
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
