"""The pipeline: each stage's result is handed to the next."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from bibsite import groups, merge, output, people, problems, readers
from bibsite.build import cache, parsing, workers
from bibsite.config import Config, as_written
from bibsite.model import Bibliography, Library
from bibsite.output import leftovers
from bibsite.problems import Place, Problem, Refusal, Report

Progress = Callable[[str, int, int], None]

PAGES_LIMIT = 10**9  # the bytes that GitHub Pages accepts
_LARGE = 3000  # records; merging them gives workers the time to get ready


class Options(Struct, frozen=True, kw_only=True):
    strict: bool = False
    cache: bool = True
    jobs: int = 0  # 0 for all cores
    progress: Progress = lambda step, done, total: None


class Outcome(Struct, frozen=True):
    problems: tuple[Problem, ...]
    written: bool
    files: int = 0
    records: int = 0
    works: int = 0
    people: int = 0
    size: int = 0  # of the site, in bytes
    doubts: int = 0  # those that the build met and kept quiet about; `check` looks for more


class _LastBuild(Struct, frozen=True):
    inputs: bytes = b""  # a digest of all that it was built from
    outcome: Outcome | None = None
    ledger: output.Ledger = output.Ledger()


def build(config: Config, options: Options) -> Outcome:
    """Turn the records into a site. A `Refusal` leaves the site as it was."""
    from bibsite import pages, render
    from bibsite.build import rendering

    site = Path(config.output)
    output.check_apart(site, Path(config.records))
    found: list[Problem] = []
    with closing(workers.Pool(options.jobs)) as pool:
        theme = render.theme(config)
        library = _read(config, options, pool, found.append)
        inputs = cache.digest(msgspec.msgpack.encode((config, as_written(), theme, library, found)))
        memo = _cache_file(config, options, "site", site)
        with output.opened(site), closing(pool):  # the workers stop before their staging folder goes
            last = cache.load(memo, _LastBuild) or _LastBuild()
            survey = output.survey(site, last.ledger)
            if last.outcome and last.inputs == inputs and survey.whole:
                outcome = structs.replace(last.outcome, written=not (options.strict and last.outcome.problems))
                return _with_doubts(outcome, leftovers.unlisted(site, survey.listed))

            options.progress("Merging", 0, 0)
            if len(library.records) > _LARGE:
                pool.meanwhile(partial(render.prepare, pages.frame(Bibliography(works=(), persons=()), config), theme))
            bibliography = collate(library, config, found.append)
            found = standing(found, bibliography)
            counts = library.files, len(library.records), len(bibliography.works), len(bibliography.persons)
            del library  # the pages reuse its memory
            expected = len(bibliography.works) + len(bibliography.persons)
            staged = rendering.stage(
                pages.plan(bibliography, config, found.append),
                pages.frame(bibliography, config),
                theme,
                site=site,
                intact=survey.intact,
                pool=pool,
                progress=lambda done: options.progress("Rendering", done, max(done, expected)),
            )
            files = output.files_of(staged, site, survey, found.append)
            size = sum(piece.length for pieces in files.values() for piece in pieces)
            outcome = _outcome(counts, size, found, options)
            if not outcome.written:
                return outcome
            doubts = output.doubts(site, files, survey)
            cache.store(memo, _LastBuild(inputs, outcome, output.publish(staged, files, site, survey)))
            return _with_doubts(outcome, doubts or leftovers.unlisted(site, files))


def read(config: Config, options: Options, report: Report) -> Library:
    """The records, profiles and pages. Refuses a folder with no readable record."""
    with closing(workers.Pool(options.jobs)) as pool:
        return _read(config, options, pool, report)


def collate(library: Library, config: Config, report: Report) -> Bibliography:
    works = merge.into_works(library.records, report)
    works, persons = people.resolve(works, library.profiles, report)
    works, found = groups.assign(works, persons, library.essays, config, report)
    essays = tuple(essay for essay in library.essays if not essay.group)
    return Bibliography(works=works, persons=persons, groups=found, essays=essays)


def standing(found: list[Problem], bibliography: Bibliography) -> list[Problem]:
    """The problems, without the doubts about values that the owner's Markdown has overruled."""
    doubted = {problem.field for problem in found if problem.field}
    if not doubted:
        return found
    overruled: set[tuple[Place | None, str]] = set()
    shown: set[tuple[Place | None, str]] = set()
    for work in bibliography.works:
        ruled = {field for source in work.sources if source.format == "markdown" for field in source.fields}
        for source in work.sources:
            for field in doubted:
                (overruled if field in ruled and field not in source.fields else shown).add((source.place, field))
    overruled -= shown  # several records may start on one line
    return [problem for problem in found if (problem.place, problem.field) not in overruled]


def _read(config: Config, options: Options, pool: workers.Pool, report: Report) -> Library:
    records = Path(config.records)
    file = _cache_file(config, options, "records", records)
    parse_all = partial(parsing.parse_all, file=file, pool=pool, progress=partial(options.progress, "Reading"))
    found: list[Problem] = []
    with parsing.detecting(_cache_file(config, options, "encodings", records)) as detect:
        library = readers.read(records, config.reading, found.append, parse_all, detect)
    if not library.records:
        raise Refusal(
            *(problem.line(records) for problem in found),
            f"{records}: error: there is no readable record here; save an export, such as a BibTeX or RIS file, in it",
        )
    for problem in found:
        report(problem)
    return library


def _cache_file(config: Config, options: Options, kind: str, folder: Path) -> Path | None:
    name = cache.digest(bytes(folder.resolve())).hex()[:8]
    return Path(config.cache, f"{kind}-{name}") if options.cache else None


def _with_doubts(outcome: Outcome, doubts: Iterable[Problem]) -> Outcome:
    """A leftover file may show a hidden work, so a build says these doubts itself. They never fail `--strict`."""
    return structs.replace(outcome, problems=(*outcome.problems, *doubts))


def _outcome(counts: tuple[int, int, int, int], size: int, found: list[Problem], options: Options) -> Outcome:
    said = [problem for problem in found if problem.severity != "doubt"]
    doubts = len(found) - len(said)
    if size > PAGES_LIMIT:
        message = (
            f"the site takes {size / 10**9:.2f} GB, and GitHub Pages accepts 1 GB; to shrink it, ask for less in"
            " `site.cite`, `site.metadata`, `site.browse`, `site.downloads`, `site.embed`, `site.author_pages`"
            " or `site.search_abstracts`"
        )
        said.append(problems.warning("size", None, message))
    return Outcome(tuple(said), not (options.strict and said), *counts, size, doubts)
