"""Works as BibTeX, RIS and CSL-JSON: on their own pages, and with their abstracts in the whole bibliography's files."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import msgspec

from bibsite.cite import bibtex, csl, ris
from bibsite.cite.csl import Item
from bibsite.config.site import Site
from bibsite.model import Work
from bibsite.pages.catalogue import Block

_STEM = "downloads/bibliography"


class Formats(NamedTuple):
    """One work, without its abstract. A format that the site does not offer is empty."""

    work: Work
    bibtex: str
    ris: str
    csl: Item


def formats(block: Block, settings: Site) -> list[Formats]:
    """The search always offers BibTeX."""
    wanted = {*settings.cite, *settings.downloads}
    return [
        Formats(
            work,
            bibtex.entry(work),
            ris.entry(work) if "ris" in wanted else "",
            csl.item(work) if "csl-json" in wanted else {},
        )
        for work in [page.work for page in block.publications]
    ]


def files(block: Block, written: list[Formats], wanted: Container[str]) -> Iterator[tuple[str, bytes]]:
    """The block's piece of each file."""
    if "bibtex" in wanted:
        yield (
            f"{_STEM}.bib",
            "".join([bibtex.with_abstract(each.bibtex, each.work) + "\n" for each in written]).encode(),
        )
    if "ris" in wanted:
        yield f"{_STEM}.ris", "".join([ris.with_abstract(each.ris, each.work) + "\n" for each in written]).encode()
    if "csl-json" in wanted:
        items = b",\n".join([msgspec.json.encode(csl.with_abstract(each.csl, each.work)) for each in written])
        yield f"{_STEM}.json", (b"[\n" if block.is_first else b",\n") + items + (b"\n]\n" if block.is_last else b"")
