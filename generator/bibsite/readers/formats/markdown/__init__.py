"""Markdown with front matter: the owner's records, profiles, pages and news, and other generators' files."""

import re
from collections.abc import Iterator

from msgspec import structs

from bibsite.readers.base import Item, Segment
from bibsite.readers.formats.markdown import moved
from bibsite.readers.formats.markdown.essay import essay, is_news, news
from bibsite.readers.formats.markdown.profile import profile
from bibsite.readers.formats.markdown.record import record
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.readers.formats.markdown.typed import typed
from bibsite.scanners import front

_HUGO_AUTHOR = re.compile(r"(?:^|/)(?:authors?|people)/([^/]+)/_index\.md$")
_RENAMERS = {"hugo-blox": moved.from_hugo_blox, "academicpages": moved.from_academicpages}


def read(segment: Segment) -> Iterator[Item]:
    try:
        mapping, markdown = front.split(segment.text, segment.place())
    except front.Fault as fault:
        yield fault.problem
        return
    yield from mapping.warnings
    sheet = Sheet(mapping.fields, mapping.places, segment.place())
    file = segment.file.lower()
    if author := _HUGO_AUTHOR.search(file):
        moved.from_hugo_author(sheet, author[1])
        yield profile(sheet, moved.without_template_tags(markdown))
    elif file.startswith("people/"):
        yield profile(sheet, markdown)
    elif file.startswith("pages/"):
        yield essay(sheet, markdown)
    elif "typed" in sheet.left:
        yield from typed(sheet, markdown)
    elif is_news(sheet):
        yield from news(sheet, markdown)
    elif (format := moved.format_of(sheet)) in _RENAMERS:
        addresses = moved.old_addresses(sheet, file)
        _RENAMERS[format](sheet)
        renamed = record(sheet, moved.without_template_tags(markdown), format)
        yield structs.replace(renamed, old_addresses=addresses, bundled=format == "hugo-blox")
    elif file.rpartition("/")[2] != "_index.md":  # that is Hugo's heading for a folder
        yield record(sheet, markdown)
    yield from sheet.warnings
