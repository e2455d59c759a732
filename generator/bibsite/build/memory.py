"""Keep what was parsed from one reading to the next, as the preview does."""

from collections.abc import Iterator

from bibsite import readers
from bibsite.build.parsing import key_of, shifted
from bibsite.readers.base import Item, Segment

Memory = dict[bytes, tuple[int, list[Item]]]  # each segment's items, beside the line at which it then started


def remembering(segments: list[Segment], *, memory: Memory, parse_new: readers.ParseAll) -> Iterator[list[Item]]:
    """Each segment's items, from `memory` where it has them. It then holds these segments and no others."""
    keys = [key_of(segment) for segment in segments]
    new = {key: segment for key, segment in zip(keys, segments, strict=True) if key not in memory}
    for (key, segment), items in zip(new.items(), parse_new(list(new.values())), strict=True):
        memory[key] = segment.line, items
    for key in memory.keys() - keys:
        del memory[key]
    for key, segment in zip(keys, segments, strict=True):
        line, items = memory[key]
        yield shifted(items, segment.line - line, segment)
