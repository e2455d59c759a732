"""Render the pages that have changed into the staging folder, through the pool."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from bibsite import pages, render
from bibsite.build import cache, publishing, workers
from bibsite.build.outcome import Options
from bibsite.build.publishing import Destination
from bibsite.config import Config
from bibsite.model import Bibliography, Library
from bibsite.output import staging
from bibsite.output.staging import Piece, Pieces
from bibsite.readers import files

_BATCH_BYTES = 500_000
_MANY_BYTES = 500_000  # of records
_MANY_RECORDS = 3000  # merging them takes as long as a worker takes to get ready
_PAGE: msgspec.msgpack.Decoder[pages.AnyPage] = msgspec.msgpack.Decoder(pages.AnyPage)


def warm_up_while_reading(pool: workers.Pool, config: Config, options: Options, theme: render.Theme) -> None:
    """Only a first build is sure so early that it has many pages to render."""
    if not publishing.has_last_build(config, options) and files.size(config.path(config.records)) > _MANY_BYTES:
        _warm_up(pool, config, theme)


def warm_up_while_merging(pool: workers.Pool, library: Library, config: Config, theme: render.Theme) -> None:
    if not pool.executor and len(library.records) > _MANY_RECORDS:
        _warm_up(pool, config, theme)


def _warm_up(pool: workers.Pool, config: Config, theme: render.Theme) -> None:
    """Have the workers start and compile the templates."""
    empty_frame = pages.frame(Bibliography(works=(), persons=()), config)
    pool.meanwhile(partial(render.prepare, empty_frame, theme))


def stage(
    plan: Iterable[pages.AnyPage],
    frame: pages.Frame,
    theme: render.Theme,
    site: Destination,
    pool: workers.Pool,
    progress: Callable[[int, int], None],
    expected: int,
) -> dict[bytes, Pieces]:
    """The files of every page in the plan's order, by a digest of all that the page shows.

    Pages are planned while others render, so the `expected` number is a guess.
    """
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
    results = pool.map(partial(_render_batch, look, site.folder), map(dict, batches))
    for compiled in pool.prepared():
        render.adopt(compiled)
    for rendered in results:
        planned |= msgspec.msgpack.decode(rendered, type=dict[bytes, tuple[Piece, ...]])
        progress(len(planned), max(len(planned), expected))
    progress(len(planned), len(planned))
    return planned


def _render_batch(look: bytes, site: Path, batch: dict[bytes, bytes]) -> bytes:
    files_of, folder = _renderer(look), str(site)
    rendered = files_of([_PAGE.decode(page) for page in batch.values()])
    return msgspec.msgpack.encode(
        {key: [staging.put(folder, *file) for file in given] for key, given in zip(batch, rendered, strict=True)}
    )


@lru_cache(maxsize=1)
def _renderer(look: bytes) -> render.Renderer:
    return render.renderer(*msgspec.msgpack.decode(look, type=tuple[pages.Frame, render.Theme]))
