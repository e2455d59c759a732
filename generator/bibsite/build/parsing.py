"""Parse segments through the cache and the pool."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from bibsite import readers
from bibsite.build import cache, workers
from bibsite.problems import Place, Unreadable
from bibsite.readers import encodings
from bibsite.readers.base import Item, Segment, attempt

_BATCH_BYTES = 125_000
_ITEMS = msgspec.msgpack.Decoder(list[Item])
_UNFIT = msgspec.msgpack.encode(None)


def parse_all(
    segments: list[Segment], *, file: Path | None, pool: workers.Pool, progress: Callable[[int, int], None]
) -> Iterator[list[Item]]:
    """Each segment's items, problems included, so that a warm build says what a cold one said."""
    stored = cache.load(file, dict[bytes, tuple[int, Raw]]) or {}  # each beside the line at which it then started
    keys = [key_of(segment) for segment in segments]
    missing = (segment for segment, key in zip(segments, keys, strict=True) if key not in stored)
    batches = workers.batches(missing, lambda segment: len(segment.text) + len(segment.data) + 1000, _BATCH_BYTES)
    fresh = (encoded for batch in pool.map(_parse_batch, batches) for encoded in batch)
    kept: dict[bytes, tuple[int, Raw]] = {}
    for done, (segment, key) in enumerate(zip(segments, keys, strict=True), 1):
        line, encoded = kept[key] = stored.get(key) or (segment.line, Raw(next(fresh)))
        yield _decoded(encoded, segment.line - line, segment)
        progress(done, len(segments))
    if kept.keys() != stored.keys():
        cache.store(file, kept)


@contextmanager
def detecting(file: Path | None) -> Iterator[encodings.Detect]:
    """Detects encodings through the cache, since chardet takes longer to start than a small site takes to rebuild."""
    stored = cache.load(file, dict[bytes, encodings.Encoding]) or {}
    kept: dict[bytes, encodings.Encoding] = {}

    def detect(data: bytes, setting: str) -> encodings.Encoding:
        key = cache.digest(setting.encode(), b"\0", data)
        kept[key] = stored.get(key) or encodings.detect(data, setting)
        return kept[key]

    yield detect
    if kept != stored:
        cache.store(file, kept)


def key_of(segment: Segment) -> bytes:
    """An entry added at the top of a long BibTeX file moves its other segments, and changes none."""
    return cache.digest(msgspec.msgpack.encode(replace(segment, line=0) if segment.syntax == "bibtex" else segment))


def _parse_batch(segments: list[Segment]) -> list[bytes]:
    return [_encoded(readers.parse(segment)) for segment in segments]


def _encoded(items: list[Item]) -> bytes:
    try:
        return msgspec.msgpack.encode(items)
    except (ValueError, TypeError, OverflowError):
        return _UNFIT


def _decoded(encoded: Raw, moved: int, segment: Segment) -> list[Item]:
    try:
        items = _ITEMS.decode(encoded)
    except msgspec.ValidationError:
        # Some value does not fit the model, such as half of a surrogate pair. That costs only its own record.
        return [attempt(item.place or segment.place(), _fitted, item) for item in readers.parse(segment)]
    return shifted(items, moved, segment)


def shifted(items: list[Item], moved: int, segment: Segment) -> list[Item]:
    """The items of a segment that now starts `moved` lines later."""
    if not moved:
        return items
    return [replace(item, place=Place(segment.file, item.place.line + moved)) for item in items if item.place]


def _fitted(item: Item) -> Item:
    try:
        return _ITEMS.decode(msgspec.msgpack.encode([item]))[0]
    except UnicodeEncodeError as fault:
        half = ascii(fault.object[fault.start])
        raise Unreadable(f"this record holds half of a character, {half}; delete it, or export it again") from fault
