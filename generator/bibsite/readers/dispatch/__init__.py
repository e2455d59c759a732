"""Walks through a segment of one syntax, unwraps envelopes, and hands each record to its format."""

from collections.abc import Iterator
from importlib import import_module

from bibsite.readers import formats
from bibsite.readers.base import Item, Segment
from bibsite.readers.dispatch import plugged

# One segment of these may mix formats, so a module here walks it.
_WALKED = ("json", "tagged", "xml")


def read(segment: Segment) -> Iterator[Item]:
    syntax = segment.syntax
    if syntax.startswith(plugged.PREFIX):
        yield from plugged.read(segment)
        return
    reader = import_module(f".{syntax}", __name__) if syntax in _WALKED else formats.modules(syntax)[0]
    yield from reader.read(segment)
