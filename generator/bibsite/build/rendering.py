"""Render the pages that have changed into the staging folder, through the pool."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from bibsite import pages, render
from bibsite.build import cache, workers
from bibsite.build.outcome import Counts, Options
from bibsite.build.publishing import Destination
from bibsite.config import Config
from bibsite.model import Bibliography, Library
from bibsite.output import staging
from bibsite.output.staging import Piece, Pieces

_BATCH_BYTES = 1_000_000
_LARGE = 3000  # records; merging them gives workers the time to get ready
_PAGE: msgspec.msgpack.Decoder[pages.AnyPage] = msgspec.msgpack.Decoder(pages.AnyPage)


def warm_up(pool: workers.Pool, library: Library, config: Config, theme: render.Theme) -> None:
    """Have the workers compile the templates while this process merges a large library."""
    if len(library.records) > _LARGE:
        empty_frame = pages.frame(Bibliography(works=(), persons=()), config)
        pool.meanwhile(partial(render.prepare, empty_frame, theme))


def progress(options: Options, counts: Counts) -> Callable[[int], None]:
    """Pages are planned while others render, so their total is a guess."""
    expected = counts.works + counts.people
    return lambda done: options.progress("Rendering", done, max(done, expected))


def stage(
    plan: Iterable[pages.AnyPage],
    frame: pages.Frame,
    theme: render.Theme,
    site: Destination,
    pool: workers.Pool,
    progress: Callable[[int], None],
) -> dict[bytes, Pieces]:
    """The files of every page in the plan's order, by a digest of all that the page shows."""
    intact = site.survey.intact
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
    for rendered in pool.map(partial(_render_batch, look, site.folder), batches):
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
