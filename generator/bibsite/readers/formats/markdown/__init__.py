"""Markdown with front matter: the owner's records, profiles, pages and news, and other generators' files."""

from collections.abc import Iterator

from bibsite.readers import usernames
from bibsite.readers.base import Item, Segment
from bibsite.readers.formats.markdown import members, moved
from bibsite.readers.formats.markdown.essay import essay, is_news, news
from bibsite.readers.formats.markdown.profile import profile
from bibsite.readers.formats.markdown.record import record
from bibsite.readers.formats.markdown.sheet import Sheet
from bibsite.readers.formats.markdown.typed import typed
from bibsite.scanners import front


def read(segment: Segment) -> Iterator[Item]:
    try:
        mapping, markdown = front.split(segment.text, segment.place())
    except front.Fault as fault:
        yield fault.problem
        return
    yield from mapping.warnings
    sheet = Sheet(mapping.fields, mapping.places, segment.place())
    file = segment.file.lower()
    if username := usernames.of_file(file):
        yield profile(sheet, members.from_hugo_author(sheet, username, markdown))
    elif members.JEKYLL_MEMBER.search(file):
        yield profile(sheet, members.from_jekyll_member(sheet, markdown))
    elif file.startswith("people/"):
        yield profile(sheet, markdown)
    elif file.startswith("pages/"):
        yield essay(sheet, markdown)
    elif "typed" in sheet.left:
        yield from typed(sheet, markdown)
    elif is_news(sheet):
        yield from news(sheet, markdown)
    elif (format := moved.format_of(sheet)) != "markdown":
        yield moved.moved_record(sheet, markdown, format)
    elif file.rpartition("/")[2] != "_index.md":  # that is Hugo's heading for a folder
        yield record(sheet, markdown)
    yield from sheet.warnings
