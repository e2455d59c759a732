"""How a source's records differ from the stored ones."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from bibsite.model import Record
from bibsite.problems import Place


class Difference(NamedTuple):
    file: str
    added: list[Record]
    changed: list[Record]
    removed: list[Record]


def between(file: str, old: Sequence[Record], new: Sequence[Record]) -> Difference:
    before, after = _by_name(old), _by_name(new)
    return Difference(
        file,
        added=[record for name, record in after.items() if name not in before],
        changed=[record for name, record in after.items() if name in before and _said(record) != _said(before[name])],
        removed=[record for name, record in before.items() if name not in after],
    )


def _by_name(records: Sequence[Record]) -> dict[tuple[str, int], Record]:
    by_name, seen = {}, Counter[str]()
    for record in records:
        name = record.key or (record.identifiers[0].key if record.identifiers else record.title.plain)
        seen[name] += 1
        by_name[name, seen[name]] = record
    return by_name


def _said(record: Record) -> Record:
    """Without what depends on where it is stored: its place, its attachments and the fields that settings publish."""
    links = tuple(link.written or link.url for link in record.links)
    return structs.replace(record, place=Place(""), links=(), other_keys=links, private=(), annotations=())
