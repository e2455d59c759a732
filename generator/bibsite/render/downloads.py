"""Works as BibTeX, RIS and CSL-JSON: on their own pages, and with their abstracts in the whole bibliography's files."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from bibsite import addresses
from bibsite.cite import bibtex, csl, ris
from bibsite.cite.csl import Item
from bibsite.config.site import Download, Site
from bibsite.model import Work
from bibsite.pages.catalogue import Block


class Formats(NamedTuple):
    """One work, without its abstract. A format that the site does not offer is empty."""

    work: Work
    bibtex: str
    ris: str
    csl: Item


def formats(works: Iterable[Work], settings: Site) -> dict[str, Formats]:
    """By slug, made one format at a time. The search always offers BibTeX."""
    offered = {*settings.cite, *settings.downloads}
    distinct = {work.slug: work for work in works}.values()
    written = map(
        Formats,
        distinct,
        [bibtex.entry(work) for work in distinct],
        [ris.entry(work) if "ris" in offered else "" for work in distinct],
        [csl.item(work) if "csl-json" in offered else {} for work in distinct],
    )
    return {each.work.slug: each for each in written}


def files(block: Block, written: list[Formats]) -> Iterator[tuple[str, bytes]]:
    """The block's piece of each download."""
    for name, piece in _PIECES.items():
        if name in block.downloads:
            yield addresses.download(name), piece(block, written)


def _bibtex(block: Block, written: list[Formats]) -> bytes:
    return "".join([bibtex.with_abstract(each.bibtex, each.work) + "\n" for each in written]).encode()


def _ris(block: Block, written: list[Formats]) -> bytes:
    return "".join([ris.with_abstract(each.ris, each.work) + "\n" for each in written]).encode()


def _csl_json(block: Block, written: list[Formats]) -> bytes:
    items = b",\n".join([msgspec.json.encode(csl.with_abstract(each.csl, each.work)) for each in written])
    before = b"[\n" if block.is_first else b",\n"
    after = b"\n]\n" if block.is_last else b""
    return before + items + after


_PIECES: dict[Download, Callable[[Block, list[Formats]], bytes]] = {
    "bibtex": _bibtex,
    "ris": _ris,
    "csl-json": _csl_json,
}
