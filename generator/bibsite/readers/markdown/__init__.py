"""Markdown with front matter: the owner's records, profiles and pages, and other generators' publication files."""

from collections.abc import Iterator

from bibsite.readers.base import Item, Segment
from bibsite.readers.markdown import front
from bibsite.readers.markdown.essay import essay
from bibsite.readers.markdown.profile import profile
from bibsite.readers.markdown.record import record
from bibsite.readers.markdown.sheet import Sheet


def read(segment: Segment) -> Iterator[Item]:
    try:
        mapping, markdown = front.split(segment)
    except front.Fault as fault:
        yield fault.problem
        return
    yield from mapping.warnings
    sheet = Sheet(mapping.fields, mapping.places, segment.place())
    folder = segment.file.lower().partition("/")[0]
    yield {"people": profile, "pages": essay}.get(folder, record)(sheet, markdown)
    yield from sheet.warnings
