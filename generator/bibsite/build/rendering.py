"""Render the pages that have changed into the staging folder, through the pool."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from bibsite import pages, render
from bibsite.build import cache, workers
from bibsite.output import staging
from bibsite.output.staging import Piece, Pieces

_BATCH_BYTES = 1_000_000
_PAGE: msgspec.msgpack.Decoder[pages.AnyPage] = msgspec.msgpack.Decoder(pages.AnyPage)


def stage(
    plan: Iterable[pages.AnyPage],
    frame: pages.Frame,
    theme: render.Theme,
    *,
    site: Path,
    intact: dict[bytes, Pieces],
    pool: workers.Pool,
    progress: Callable[[int], None],
) -> dict[bytes, Pieces]:
    """The files of every page in the plan's order, by a digest of all that the page shows.

    `intact` has those that the site already holds.
    """
    look = msgspec.msgpack.encode((frame, theme))
    salt = cache.digest(look)
    planned: dict[bytes, Pieces] = {}

    def changed() -> Iterator[tuple[bytes, bytes]]:
        for page in map(msgspec.msgpack.Encoder().encode, plan):
            key = cache.digest(salt, page)
            planned[key] = intact.get(key, ())
            if key not in intact:
                yield key, page

    batches = workers.batches(changed(), lambda job: len(job[1]) + 1000, _BATCH_BYTES)
    for rendered in pool.map(partial(_render_batch, look, site), batches):
        planned |= msgspec.msgpack.decode(rendered, type=dict[bytes, tuple[Piece, ...]])
        progress(len(planned))
    return planned


def _render_batch(look: bytes, site: Path, batch: list[tuple[bytes, bytes]]) -> bytes:
    files_of, folder = _renderer(look), str(site)
    # One step at a time for the whole batch: a system call between two pages would empty the processor's caches.
    decoded = {key: _PAGE.decode(page) for key, page in batch}
    rendered = {key: list(files_of(page)) for key, page in decoded.items()}
    return msgspec.msgpack.encode(
        {key: [staging.put(folder, *file) for file in files] for key, files in rendered.items()}
    )


@lru_cache(maxsize=1)
def _renderer(look: bytes) -> Callable[[pages.AnyPage], Iterable[tuple[str, bytes | Path]]]:
    return render.renderer(*msgspec.msgpack.decode(look, type=tuple[pages.Frame, render.Theme]))
