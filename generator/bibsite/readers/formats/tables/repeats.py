"""How large an OpenDocument spreadsheet is once its repeated rows and cells are written out."""

from typing import IO, NamedTuple

from lxml import etree

from bibsite.scanners.xml.element import Element


class Extent(NamedTuple):
    cells: int  # up to the last filled row and column of each sheet
    letters: int


def extent(content: IO[bytes]) -> Extent:
    """From `content.xml`. A column that is filled down takes one row there, and an empty one is repeated to the end."""
    cells = letters = top = height = width = 0
    for _, raw in etree.iterparse(content, tag=("{*}table-row", "{*}table"), resolve_entities=False):
        element = Element(raw)
        if element.name == "table":
            cells += height * width
            top = height = width = 0
            continue
        down, left = _count(element, "number-rows-repeated"), 0
        top += down
        for cell in element:
            across = _count(cell, "number-columns-repeated")
            left += across
            if len(cell.raw) or cell.get("value-type"):
                spaces = sum(_count(Element(run), "c") for run in cell.raw.iter("{*}s"))
                letters += down * across * (len(cell.text) + len(cell.get("string-value")) + spaces)
                height, width = top, max(width, left)
        raw.clear()
    return Extent(cells, letters)


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(attribute) or 1), 1)
