"""Zotero RDF. Each item is put in the shape that Zotero's API gives it, and read as that.

Journals, notes, attachments and collections are nodes of their own that may come anywhere in the file, so all nodes
are gathered first.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import structs

from bibsite import limits
from bibsite.model import Connection, Record
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Remarks, attempt, gather
from bibsite.readers.formats.zotero import json as zotero
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.document import Part
from bibsite.scanners.xml.element import Element

# Where each field lies in a node. Those in Zotero's own namespace already have their names.
_PATHS = {
    "abstractNote": ("abstract",),
    "extra": ("description",),
    "date": ("date", "issued"),
    "genre": ("type",),
    "publisher": ("publisher/Organization/name",),
    "place": ("publisher/Organization/adr/Address/locality",),
    "conferenceName": ("presentedAt/Conference/title",),
    "url": ("identifier/URI/value",),
}
# What the fields of a journal, book or series are called in the item that it holds.
_OF_HOST = {"title": "publicationTitle", "alternative": "journalAbbreviation", "number": "issue", "volume": "volume"}
_OF_SERIES = {"title": "series", "alternative": "seriesTitle", "identifier": "seriesNumber"}
_LABELLED = re.compile(r"(DOI|ISBN|ISSN) (.+)", re.S)


class _Node(NamedTuple):
    place: Place
    about: str
    kind: str  # the element's name
    fields: dict[str, Any]
    references: dict[str, list[str]]  # to other nodes, by the name of the property


def recognises(source: str) -> bool:
    return ":itemType>" in source


def read(parts: Iterable[Part | Problem]) -> Iterator[Item]:
    nodes: list[_Node] = []
    for part in parts:
        node = part if isinstance(part, Problem) else attempt(part.place, _node, part)
        if isinstance(node, Problem):
            yield node
        else:
            nodes.append(node)
    named = {node.about: node for node in nodes}
    holders: dict[str, list[_Node]] = {}
    for collection in (node for node in nodes if node.kind == "Collection"):
        for member in collection.references.get("hasPart", ()):
            holders.setdefault(member, []).append(collection)
    for node in nodes:
        if "itemType" in node.fields:
            yield from gather(node.place, _record, node, named, holders)


def _node(part: Part) -> _Node:
    element = part.element
    references: dict[str, list[str]] = {}
    for child in element:
        if target := child.get("resource"):
            references.setdefault(child.name, []).append(target)
    is_host = element.name in ("Journal", "Periodical", "Newspaper", "Book") and not element["itemType"]
    fields = _host_fields(element) if is_host else _own_fields(element)
    return _Node(part.place, element.get("about"), element.name, fields, references)


def _own_fields(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {child.name: child.text for child in element if not len(child.raw)}
    fields |= {name: element.first(*paths).text for name, paths in _PATHS.items()} | _numbers(element)
    fields.pop("subject", None)  # to Zotero, the title of an e-mail
    if fields.get("itemType") in ("computerProgram", "dataset"):
        fields["versionNumber"] = fields.pop("edition", "") or fields.get("versionNumber", "")
    tags = (subject["AutomaticTag/value"] if len(subject.raw) else subject for subject in element.all("subject"))
    fields["tags"] = [tag.text for tag in tags]
    fields["creators"] = [_creator(group.name, person) for group in element for person in group.all("Seq/li/Person")]
    return _hosts(element) | {name: value for name, value in fields.items() if value}


def _creator(group: str, person: Element) -> dict[str, str]:
    """A name in one field is an organisation's, or has no parts."""
    family, given = person["surname"].text, person.first("givenName", "givenname").text
    name = {"lastName": family, "firstName": given} if given else {"name": family}
    return name | {"creatorType": group.removesuffix("s")}


def _numbers(element: Element) -> dict[str, str]:
    """Zotero files an item's own DOI under its journal."""
    return {found[1]: found[2] for written in element.texts("identifier") if (found := _LABELLED.fullmatch(written))}


def _hosts(element: Element) -> dict[str, str]:
    """From the hosts that are written inside the node."""
    return {k: v for link in element.all("isPartOf") for host in link for k, v in _host_fields(host).items()}


def _host_fields(host: Element) -> dict[str, str]:
    # A `Part` is a section of a newspaper, and only leads to it.
    names = _OF_SERIES if host.name == "Series" else {} if host.name == "Part" else _OF_HOST
    own = {name: host[child].text for child, name in names.items() if host[child].text}
    leads_to = host["isPartOf"].get("resource")
    return _hosts(host) | own | _numbers(host) | ({"isPartOf": leads_to} if leads_to else {})


def _record(
    node: _Node, remarks: Remarks, named: dict[str, _Node], holders: dict[str, list[_Node]]
) -> Iterator[Record]:
    def linked(*targets: str) -> list[_Node]:
        return [named[target] for target in targets if target in named]

    fields = node.fields
    for host in linked(*node.references.get("isPartOf", ()), fields.get("isPartOf", "")):
        fields = host.fields | fields
    if fields["itemType"] == "journalArticle" and "number" in fields:
        fields = {"issue": fields["number"]} | fields | {"number": ""}
    memos, attachments = (linked(*node.references.get(name, ())) for name in ("isReferencedBy", "link"))
    private = [("notes", memo.fields.get("value", "")) for memo in memos]
    for attachment in attachments:
        private += (("file", path) for name in ("resource", "path") for path in attachment.references.get(name, ()))
    collections = tuple(_path(collection, holders) for collection in holders.get(node.about, ()))
    children = (Node(other.fields | {"note": other.fields.get("value", "")}) for other in (*memos, *attachments))
    related = linked(*node.references.get("relation", ()))
    for record in zotero.read(Node(fields), remarks):
        yield structs.replace(
            record,
            format="zotero-rdf",
            collections=collections,
            private=(*record.private, *private),
            uri=_uri(node),
            connections=tuple(Connection("related", _uri(other)) for other in related),
            children=tuple(filter(None, map(zotero.child, children))),
        )


def _uri(node: _Node) -> str:
    """A name such as "#item_12" holds only within its file."""
    return f"rdf:{node.place.file} {node.about}"


def _path(collection: _Node, holders: dict[str, list[_Node]]) -> str:
    chain = [collection]
    while parents := holders.get(chain[-1].about):
        chain.append(parents[0])
        limits.check_nesting(len(chain))
    return "/".join(link.fields.get("title", "") for link in reversed(chain))
