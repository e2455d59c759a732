"""Pages to one download. A list that is shorter than the service says it is counts as cut off."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from lxml import etree

from bibsite import limits
from bibsite.harvest.client import Client, Failure

T = TypeVar("T")


class Download(NamedTuple):
    data: bytes
    counted: bool = False  # it is known to be whole, so an unreadable record in it is the source's own flaw
    remarks: tuple[str, ...] = ()  # for the owner to know


def collect(pages: Iterable[tuple[list[T], int]], identify: Callable[[T], object], client: Client) -> list[T]:
    """Walk pages of (items, total) until all have come. Lists shift during a walk, so an item may come twice."""
    collected: dict[object, T] = {}
    total = size = 0
    for items, stated in pages:
        known, total = len(collected), max(total, stated)
        collected |= {identify(item): item for item in items}
        size = check_size(size + sum(len(_serialised(item)) for item in items))
        client.progress("", len(collected), total)
        if len(collected) in (known, total):
            break
    if len(collected) < total:
        raise cut_off(len(collected), total)
    return list(collected.values())


def cut_off(came: int, total: int) -> Failure:
    return Failure(f"only {came:,} of {total:,} records came; try again later")


def check_size(size: int) -> int:
    if size > limits.FILE_BYTES:
        raise Failure("its records are over the limit of 256 MB for one file; split it into smaller sources")
    return size


def json_list(items: list[Any]) -> Download:
    return Download(json.dumps(items).encode(), counted=True)


def xml_list(head: str, items: list[etree._Element], tail: str) -> Download:
    return Download("\n".join((head, *map(_serialised, items), tail)).encode() if items else b"", counted=True)


def _serialised(item: object) -> str:
    if isinstance(item, etree._Element):
        return etree.tostring(item, encoding="unicode", with_tail=False)
    return json.dumps(item)
