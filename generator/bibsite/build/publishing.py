"""The output folder for the length of one build: its lock, and what the last build left in it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from bibsite import output
from bibsite.build import cache, workers
from bibsite.build.outcome import Counts, Options, Outcome, outcome_of, with_doubts
from bibsite.config import Config
from bibsite.config.origin import Origin
from bibsite.output import leftovers
from bibsite.output.staging import Pieces
from bibsite.problems import Problem


class _LastBuild(Struct, frozen=True):
    inputs: bytes = b""  # a digest of all that it was built from
    outcome: Outcome | None = None
    ledger: output.Ledger = output.Ledger()


class Destination(Struct, frozen=True, kw_only=True):
    folder: Path
    survey: output.Survey
    unchanged: Outcome | None  # the last build's, if this one would write the same site
    inputs: bytes
    cache_file: Path | None
    strict: bool


def check_destination(config: Config) -> None:
    output.check_apart(config.path(config.output), config.path(config.records))


def has_last_build(config: Config, options: Options) -> bool:
    """Whether the cache knows of pages that this build may be spared."""
    cache_file = _cache_file(config, options)
    return bool(cache_file and cache_file.exists())


def _cache_file(config: Config, options: Options) -> Path | None:
    return cache.file_for(config, "site", config.path(config.output)) if options.cache else None


@contextmanager
def destination(config: Config, options: Options, pool: workers.Pool, *, inputs: object) -> Iterator[Destination]:
    """Hold the output folder. `inputs` is all that the site is made from, beside the settings."""
    folder = config.path(config.output)
    # The folder is left out, since its name need not be valid Unicode; a moved project has another cache file.
    settings = structs.replace(config, origin=Origin(text=config.origin.text))
    digest = cache.digest(msgspec.msgpack.encode((settings, inputs)))
    del inputs  # so that the caller can free them
    cache_file = _cache_file(config, options)
    with output.opened(folder), closing(pool):  # the workers stop before their staging folder goes
        last = cache.load(cache_file, _LastBuild) or _LastBuild()
        survey = output.survey(folder, last.ledger)
        unchanged = None
        if last.outcome and last.inputs == digest and survey.whole:
            outcome = structs.replace(last.outcome, written=not (options.strict and last.outcome.problems))
            unchanged = with_doubts(outcome, leftovers.unlisted(folder, survey.listed))
        yield Destination(
            folder=folder,
            survey=survey,
            unchanged=unchanged,
            inputs=digest,
            cache_file=cache_file,
            strict=options.strict,
        )


def publish(staged: dict[bytes, Pieces], site: Destination, counts: Counts, problems: list[Problem]) -> Outcome:
    """Move the staged pages into the site, unless the build is strict and has a problem."""
    clashes: list[Problem] = []
    files = output.files_of(staged, site.folder, site.survey, clashes.append)
    size = sum(piece.length for pieces in files.values() for piece in pieces)
    outcome = outcome_of(counts, size, problems + clashes, strict=site.strict)
    if not outcome.written:
        return outcome
    doubts = output.doubts(site.folder, files, site.survey)
    ledger = output.publish(staged, files, site.folder, site.survey)
    cache.store(site.cache_file, _LastBuild(site.inputs, outcome, ledger))
    return with_doubts(outcome, doubts or leftovers.unlisted(site.folder, files))
