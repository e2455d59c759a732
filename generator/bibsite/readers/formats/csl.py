"""CSL-JSON, as Zotero, pandoc, Mendeley, doi.org and bibsite itself write it."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.schemas import csl
from bibsite.readers.values import kinds
from bibsite.scanners.tree import Node

_TELLING = frozenset(("DOI", "issued", "container-title"))


def recognises(item: dict[str, Any]) -> bool:
    if "key" in item and "title" not in item and "type" not in item:  # one of Crossref's references
        return False
    if not _TELLING.isdisjoint(item):
        return "title" in item or "DOI" in item or "type" in item or "author" in item
    written = item.get("type")
    if type(written) is str and (written in kinds.CSL_TYPES or kinds.of(written).type):
        return "title" in item or "author" in item or "URL" in item or ("id" in item and written in kinds.CSL_TYPES)
    return "title" in item and (type(item.get("author")) is list or ("authors" in item and "year" in item))


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    return csl.read(item, remarks)
