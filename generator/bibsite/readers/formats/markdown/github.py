"""Lists and heading anchors as GitHub makes them. Python-Markdown wants four spaces and a blank line, and ASCII."""

import re
from collections import Counter
from html import unescape
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions import toc
from markdown.treeprocessors import Treeprocessor

from bibsite import limits

# "- ", "  12) ". More than four spaces after the marker start indented code.
_ITEM = re.compile(r" {0,3}(?P<number>\d{1,9}(?=[.)]))?(?P<sign>(?(number)[.)]|[-*+]))(?: {1,4}(?=\S)| |$)")
_INTERRUPTING_ITEM = re.compile(r"^ {0,3}(?:[-*+]|1[.)]) +\S", re.M)
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
_OTHER_BLOCK = re.compile(r" {0,3}(?:>|#{1,6} )")
_TASK = re.compile(r"\[([ xX])\] ")


def extend(converter: Markdown) -> None:
    processors = converter.parser.blockprocessors
    for name in ("indent", "olist", "ulist"):
        processors.deregister(name)
    processors.register(_List(converter.parser), "list", 76)  # before tables and headings, which an item may hold
    converter.treeprocessors.register(_Anchors(converter), "anchors", 4)  # after the table of contents


class _Item(NamedTuple):
    marker: re.Match[str]
    lines: list[str]  # without the item's indentation


class _List(BlockProcessor):
    """An item holds the lines that are indented as far as its own text."""

    def test(self, parent: Element, block: str) -> bool:
        return _start(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        if start := _start(blocks[0]):
            before, blocks[0] = blocks[0][:start], blocks[0][start:]
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        limits.check_nesting(len(self.parser.state))
        items = _take_items(blocks)
        number = items[0].marker["number"]
        attributes = {"start": str(int(number))} if number and int(number) != 1 else {}
        element = SubElement(parent, "ol" if number else "ul", attributes)
        self.parser.state.set("looselist" if any(map(_is_loose, items)) else "list")
        for item in items:
            text = "\n".join(self.parser.md.preprocessors["fenced_code_block"].run(item.lines)).strip("\n")
            if task := _TASK.match(text):
                text = ("☐ " if task[1] == " " else "☑ ") + text[task.end() :]
            self.parser.parseChunk(SubElement(element, "li"), text)
        self.parser.state.reset()


def _start(block: str) -> int | None:
    """Where the block's first list starts. Within a paragraph, "2024. " is only a line's first word."""
    if _marker(block.partition("\n")[0]):
        return 0
    matches = _INTERRUPTING_ITEM.finditer(block)
    return next((m.start() for m in matches if _marker(block[m.start() :].partition("\n")[0])), None)


def _marker(line: str) -> re.Match[str] | None:
    return None if _RULE.fullmatch(line) else _ITEM.match(line)


def _take_items(blocks: list[str]) -> list[_Item]:
    """The items of the list that starts these blocks, which lose its lines."""
    items: list[_Item] = []
    while blocks:
        lines = blocks.pop(0).split("\n")
        if items:
            items[-1].lines.append("")
        for position, line in enumerate(lines):
            if not _add(line, items):
                blocks.insert(0, "\n".join(lines[position:]))
                blocks = []
                break
    while len(items[-1].lines) > 1 and not items[-1].lines[-1]:
        items[-1].lines.pop()
    return items


def _add(line: str, items: list[_Item]) -> bool:
    """Add the line to the list, if it belongs there."""
    if items and not line[: items[-1].marker.end()].strip():
        items[-1].lines.append(line[items[-1].marker.end() :])
    elif marker := _marker(line):
        if items and marker["sign"] != items[0].marker["sign"]:
            return False
        items.append(_Item(marker, [line[marker.end() :]]))
    elif items[-1].lines[-1] and not (_OTHER_BLOCK.match(line) or _RULE.fullmatch(line)):
        items[-1].lines.append(line.lstrip())  # the paragraph goes on
    else:
        return False
    return True


def _is_loose(item: _Item) -> bool:
    """Whether a blank line follows the item, or parts its own paragraphs."""
    parted = any(not line and not following.startswith(" ") for line, following in pairwise(item.lines))
    return parted or (len(item.lines) > 1 and not item.lines[-1])


class _Anchors(Treeprocessor):
    def run(self, root: Element) -> None:
        headings = [element for element in root.iter() if re.fullmatch("h[1-6]", element.tag)]
        uses: Counter[str] = Counter()
        anchors = []
        for heading in headings:
            text = unescape(toc.strip_tags(toc.render_inner_html(toc.remove_fnrefs(heading), self.md)))
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            anchors.append(f"{anchor}-{uses[anchor]}" if uses[anchor] else anchor)
            uses[anchor] += 1
        taken = set(anchors)
        for heading, anchor in zip(headings, anchors, strict=True):
            # Published links may use Python-Markdown's anchor, and so does its [TOC].
            if (former := heading.attrib["id"]) not in taken:
                SubElement(heading, "span", id=former)
            heading.set("id", anchor)
