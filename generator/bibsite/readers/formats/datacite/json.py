"""DataCite's JSON: a DOI's attributes, from its API or from doi.org."""

from collections.abc import Iterator
from typing import Any

from bibsite.model import Record
from bibsite.readers.base import Remarks
from bibsite.readers.formats.datacite import mapping as datacite
from bibsite.scanners.tree import Node

_TELLING = frozenset(("titles", "creators", "publicationYear", "types", "doi"))


def recognises(item: dict[str, Any]) -> bool:
    return len(_TELLING.intersection(item)) > 1 and "title" not in item


def read(item: Node, remarks: Remarks) -> Iterator[Record]:
    return datacite.read(item, remarks, "datacite-json")
