"""JSON from citation managers and APIs. Each object is told by its keys, so one list may mix formats."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import structs

from bibsite import problems
from bibsite.model import Record
from bibsite.problems import Place, Problem
from bibsite.readers.base import Item, Segment, Unrecognised, attempt
from bibsite.readers.formats import crossref, invenio, openalex, orcid, semantic_scholar
from bibsite.readers.formats.bibtex import bibbase
from bibsite.readers.formats.datacite import json as datacite
from bibsite.readers.formats.dblp import json as dblp
from bibsite.readers.formats.zotero import json as zotero
from bibsite.readers.schemas import csl
from bibsite.readers.syntax import json as scan
from bibsite.readers.syntax.tree import Node


class Format(NamedTuple):
    recognises: Callable[[dict[str, Any]], bool]
    read: Callable[[Node, Place], Iterator[Item]]


# The first that recognises an object reads it. CSL is the least particular.
_MODULES = (bibbase, zotero, orcid, crossref, datacite, invenio, openalex, semantic_scholar, dblp, csl)
FORMATS = tuple(Format(module.recognises, module.read) for module in _MODULES)


def read(segment: Segment) -> Iterator[Item]:
    strangers: list[Place] = []
    known = False
    line, position = 1, 0
    filed = zotero.collections(segment.text)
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
            items = attempt(place, _items, event.format, event.value, place, filed)
            yield from [items] if isinstance(items, Problem) else items
    if not known:
        raise Unrecognised
    for place in strangers:
        yield problems.error("unrecognised", place, "this is no record in a format that bibsite knows; remove it")


def _format_of(value: dict[str, Any]) -> Format | None:
    for format in FORMATS:
        if format.recognises(value):
            return format
    return None


def _items(format: Format, value: dict[str, Any], place: Place, filed: dict[str, tuple[str, ...]]) -> list[Item]:
    return [
        structs.replace(item, collections=filed[item.key]) if isinstance(item, Record) and item.key in filed else item
        for item in format.read(Node(value), place)
    ]
