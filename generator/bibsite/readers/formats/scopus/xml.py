"""The entries that Scopus's search API sends as XML, put in the shape of its JSON."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.scopus import json as scopus
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.element import Element

NAMES = "entry"


def recognises(element: Element) -> bool:
    return element.name == "entry" and bool(element["eid"] or element["coverDate"] or element["error"])


def read(entry: Element, remarks: Remarks) -> Iterator[Record]:
    return scopus.read(Node(_object(entry)), remarks)


def _object(element: Element) -> dict[str, Any]:
    members: dict[str, Any] = {f"@{name!s}": value for name, value in element.raw.items()}
    for child in element:
        if child.name in ("author-count", "freetoread"):
            members[child.name] = _object(child)
        elif child.name in ("author", "affiliation", "link"):
            members.setdefault(child.name, []).append(_object(child))
        elif child.text:
            members.setdefault(child.name, []).append(child.markup)
    return members
