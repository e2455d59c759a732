"""EPrints' XML ("EP3 XML"), put in the shape of its JSON."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.eprints import json as eprints
from bibsite.scanners.tree import Node
from bibsite.scanners.xml.element import Element

NAMES = "eprint"

_MEMBERS = ("item", "document", "file")


def recognises(element: Element) -> bool:
    return element.name == "eprint" and bool(element["eprintid"] or element["title"])


def read(eprint: Element, remarks: Remarks) -> Iterator[Record]:
    return eprints.read(Node(_value(eprint)), remarks)


def _value(element: Element) -> Any:
    children = list(element)
    if not children or (element.name != "eprint" and (element.raw.text or "").strip()):
        return element.markup
    if all(child.name in _MEMBERS for child in children):
        return list(map(_value, children))
    # `data` is a whole file, in Base64.
    return {"uri": element.get("id")} | {child.name: _value(child) for child in children if child.name != "data"}
