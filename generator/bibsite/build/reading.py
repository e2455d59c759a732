"""Read the records through the cache and the pool."""

from functools import partial

from msgspec import structs

from bibsite import readers
from bibsite.build import cache, memory, parsing, workers
from bibsite.build.outcome import Options
from bibsite.config import Config
from bibsite.model import Library
from bibsite.problems import Problem, Refusal, Report


def read(config: Config, options: Options, pool: workers.Pool, report: Report, *, for_search: bool) -> Library:
    records = config.path(config.records)
    parsed_file = cache.file_for(config, "records", records) if options.cache and not options.memory else None
    encodings_file = cache.file_for(config, "encodings", records) if options.cache else None
    progress = partial(options.progress, "Reading")
    parse_all: readers.ParseAll = partial(parsing.parse_all, file=parsed_file, pool=pool, progress=progress)
    if options.memory is not None:
        parse_all = partial(memory.remembering, memory=options.memory, parse_new=parse_all)

    problems: list[Problem] = []
    with parsing.detecting(encodings_file) as detect:
        library = readers.read(records, config.reading, problems.append, parse_all, detect)
    if not library.record_count:
        raise Refusal(
            *(problem.line(records) for problem in problems),
            f"{records}: error: there is no readable record here; save an export, such as a BibTeX or RIS file, in it",
        )
    for problem in problems:
        report(problem)
    if for_search and config.site.search_pdfs:
        from bibsite.build import pdfs

        return structs.replace(library, pdf_texts=pdfs.texts(library, config, options, pool, report))
    return library
