"""JSON from citation managers and APIs. Each object is told by its keys, so one list may mix formats."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from msgspec import structs

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Place
from bibsite.readers import formats
from bibsite.readers.base import Item, Remarks, Segment, Unrecognised, gather
from bibsite.readers.formats import orcid
from bibsite.readers.formats.zotero import json as zotero
from bibsite.scanners import json as scan
from bibsite.scanners.tree import Node


def read(segment: Segment) -> Iterator[Item]:
    strangers: list[Place] = []
    known = False
    line, position = 1, 0
    filed, children = zotero.collections(segment.text), zotero.children(segment.text)
    for event in scan.scan(segment.text, _format_of):
        line += segment.text.count("\n", position, event.position) - segment.text.count("\n", event.position, position)
        position = event.position
        place = segment.place(line)
        if isinstance(event, scan.Stranger):
            strangers.append(place)
            continue
        known = True
        if isinstance(event, scan.Damage):
            yield problems.error("unreadable", place, event.message)
        elif isinstance(event, scan.Found):
            yield from gather(place, _records, Node(event.value), event.format, filed, children)
    if not known:
        raise Unrecognised
    for place in strangers:
        yield problems.error("unrecognised", place, "this is no record in a format that bibsite knows; remove it")


def _format_of(value: dict[str, Any]) -> ModuleType | None:
    for format in formats.modules("json"):
        if format.recognises(value):
            return format
    return None


def _records(
    item: Node, remarks: Remarks, format: ModuleType, filed: dict[str, tuple[str, ...]], children: dict[str, list[Node]]
) -> Iterator[Record]:
    if format is orcid:  # whose works quote BibTeX
        yield from orcid.read(item, remarks, formats.modules("bibtex")[0].read)
        return
    for record in format.read(item, remarks):
        if record.key in children:
            record = structs.replace(record, children=tuple(filter(None, map(zotero.child, children[record.key]))))
        yield structs.replace(record, collections=filed[record.key]) if record.key in filed else record
