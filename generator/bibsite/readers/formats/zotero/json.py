"""Items from Zotero's API or from Better BibTeX's JSON. They are renamed to CSL, as Zotero itself does to cite them."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from bibsite import limits, text
from bibsite.model import Child, Connection, Record
from bibsite.readers import values
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import csl
from bibsite.readers.values import kinds, roles
from bibsite.scanners import json as scan
from bibsite.scanners.tree import NOTHING, Node

_NOT_WORKS = ("attachment", "note", "annotation")
_PICTURE = re.compile(r"<img\b[^<>]*>")
_LINKED_ADDRESS = ("linked_url", "3")  # in the API, and in RDF
# Those that `kinds` does not know, or that mean something else here.
_TYPES = {
    "case": "legal_case",
    "email": "personal_communication",
    "instantMessage": "personal_communication",
    "letter": "personal_communication",
    "presentation": "speech",
}
# Each CSL variable, with the names that it has in the various types of item.
_VARIABLES = {
    "title": "title caseName nameOfAct subject",
    "abstract": "abstractNote",
    "container-title": """publicationTitle proceedingsTitle bookTitle encyclopediaTitle dictionaryTitle blogTitle
        websiteTitle forumTitle programTitle""",
    "container-title-short": "journalAbbreviation",
    "collection-title": "series seriesTitle",
    "collection-number": "seriesNumber",
    "genre": "thesisType reportType presentationType manuscriptType websiteType mapType letterType genre type",
    "volume": "volume",
    "issue": "issue",
    "page": "pages",
    "number-of-pages": "numPages",
    "number": "reportNumber patentNumber archiveID number",
    "edition": "edition",
    "version": "versionNumber",
    "publisher": "publisher university institution repository company distributor studio label network organization",
    "publisher-place": "place",
    "event-title": "conferenceName meetingName",
    "event-place": "eventPlace",
    "original-date": "originalDate",
    "citation-key": "citationKey",
    "note": "extra",
    "URL": "url",
    **{name: name for name in ("DOI", "ISBN", "ISSN", "PMID", "PMCID", "language")},
}
# Those that `roles` does not know, or that mean something else here. Some types of item have no other authors.
_ROLES = {
    **dict.fromkeys(("presenter", "podcaster", "director", "performer", "interviewee", "sponsor"), "author"),
    "composer": "composer",
    "seriesEditor": "collection-editor",
}


def recognises(item: dict[str, Any]) -> bool:
    return "itemType" in item or ("library" in item and ("data" in item or "csljson" in item))


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    data = item["data"] or item
    if item["csljson"].is_mapping and not data["itemType"]:
        yield from csl.read(item["csljson"], remarks)
    # A collection or a saved search has neither type nor title.
    elif (
        data.first("itemType", "title") and data["itemType"].text not in _NOT_WORKS and not values.flag(data["deleted"])
    ):
        yield _record(data, remarks)


def _record(data: Node, remarks: Remarks) -> Record:
    """From an item's fields, under their own names or the general ones that Zotero's RDF uses."""
    item_type = data["itemType"].text
    variables: dict[str, Any] = {name: data.first(*fields.split()).value for name, fields in _VARIABLES.items()}
    kind = kinds.of(_TYPES.get(item_type, item_type))
    written = data.first("date", "issueDate", "dateDecided", "dateEnacted").text
    variables |= {
        "id": _key(data),
        "type": kind.type,
        "issued": written,
        "keyword": [(tag["tag"] or tag).text for tag in data["tags"]],
    }
    if kind.type == "speech":
        variables["event-place"] = variables["event-place"] or variables.pop("publisher-place")
    for creator in data["creators"]:
        name = {"literal": creator["name"].text} if creator["name"] else {}
        name = name or {"family": creator["lastName"].text, "given": creator["firstName"].text}
        variables.setdefault(_role(creator["creatorType"].text or "author"), []).append(name)
    rights = data["rights"].plain
    licence = values.licence(rights) if len(rights) <= 150 else None
    found = csl.record(Node(variables), remarks, "zotero")
    # What is left of Extra is the owner's jottings, and plug-ins' counts of citations.
    return structs.replace(
        found,
        licence=licence,
        note=text.NO_TEXT,
        private=(("extra", found.note.plain),),
        uri=_uri(data["uri"].text or _key(data)),
        connections=tuple(Connection("related", _uri(uri)) for uri in _related(data["relations"])),
        children=tuple(filter(None, map(child, (*data["notes"], *data["attachments"])))),
    )


def _uri(written: str) -> str:
    """From an item's key or its address. The same library has several addresses, so only the key counts."""
    return written and "zotero:" + written.rpartition("/")[2]


def _related(relations: Node) -> tuple[str, ...]:
    """Better BibTeX once listed the keys alone."""
    return relations["dc:relation"].texts if relations.is_mapping else relations.texts


def child(data: Node) -> Child | None:
    """A note or a linked address, if it has a tag by which it could be published. An attached file never is."""
    tags = tuple((tag["tag"] or tag).text for tag in data["tags"])
    if not tags or values.flag(data["deleted"]):
        return None
    if data["linkMode"].text in _LINKED_ADDRESS:
        return Child(tags, url=data["url"].text, title=data["title"].text)
    note = _PICTURE.sub("", data["note"].text)  # older notes hold the whole picture
    return Child(tags, note) if data["itemType"].text in ("note", "") and note else None


def children(source: str) -> dict[str, list[Node]]:
    """The notes and attachments that the API lists among the items, by their item's key."""
    by_parent: dict[str, list[Node]] = {}
    for event in scan.scan(source, recognises) if '"parentItem"' in source else ():
        found = Node(event.value) if isinstance(event, scan.Found) else NOTHING
        if (data := found["data"] or found)["parentItem"]:
            by_parent.setdefault(data["parentItem"].text, []).append(data)
    return by_parent


def _role(creator_type: str) -> str:
    """As CSL's variable."""
    role = _ROLES.get(creator_type) or roles.of_term(creator_type).replace(" ", "-")
    return role if role in csl.ROLES else "contributor"


def collections(source: str) -> dict[str, tuple[str, ...]]:
    """The paths of each item's collections, by its key. The API lists them among items, and Better BibTeX before."""
    if '"parentCollection"' not in source and '"BetterBibTeX JSON"' not in source:
        return {}
    folders: dict[str, Node] = {}
    members: dict[str, list[str]] = {}
    for event in scan.scan(source, lambda item: recognises(item) or {"collections", "config"} <= item.keys()):
        found = Node(event.value) if isinstance(event, scan.Found) else NOTHING
        data = found["data"] or found
        if data["name"]:
            folders[_key(data)] = data
        elif data["collections"].is_mapping:
            keys = {item["itemID"].text: _key(item) for item in data["items"]}
            for key, folder in data["collections"].members():
                folders[key] = folder
                for number in folder["items"].texts:
                    members.setdefault(keys.get(number, ""), []).append(key)
        else:
            members.setdefault(_key(data), []).extend(data["collections"].texts)
    paths = {key: path for key in folders if (path := _path(key, folders))}
    return {item: tuple(paths[key] for key in keys if key in paths) for item, keys in members.items() if item}


def _key(data: Node) -> str:
    return data.first("key", "itemKey", "citationKey").text


def _path(key: str, folders: dict[str, Node]) -> str:
    """Empty for a collection that is in the bin, or below one that is."""
    chain: dict[str, str] = {}
    while key in folders and key not in chain and len(chain) < limits.NESTING:
        if values.flag(folders[key]["deleted"]):
            return ""
        chain[key] = folders[key]["name"].plain
        key = folders[key].first("parentCollection", "parent").text
    return "/".join(reversed(chain.values()))
