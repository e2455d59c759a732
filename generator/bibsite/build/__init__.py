"""The pipeline: each stage's result is handed to the next.

A stage is imported when its turn comes, since workers and builds with nothing to do need few of them.
"""

from contextlib import closing
from functools import partial

from bibsite.build import publishing, reading, workers
from bibsite.build.outcome import PAGES_LIMIT, Counts, Options, Outcome
from bibsite.config import Config
from bibsite.model import Bibliography, Library
from bibsite.problems import Place, Problem, Progress, Report

__all__ = ["PAGES_LIMIT", "Options", "Outcome", "Progress", "build", "collate", "read", "standing", "unanswered"]


def build(config: Config, options: Options) -> Outcome:
    """Turn the records into a site. A `Refusal` leaves the site as it was."""
    from bibsite import pages, render
    from bibsite.build import pictures, rendering

    publishing.check_destination(config)
    theme = render.theme(config)
    problems = list(render.doubts(config))
    with closing(workers.Pool(options.jobs)) as pool:
        rendering.warm_up_while_reading(pool, config, options, theme)
        library = reading.read(config, options, pool, problems.append, for_search=True)
        stamps = pictures.stamps(library, config)
        with publishing.destination(config, options, pool, inputs=(theme, library, problems, stamps)) as site:
            if site.unchanged:
                return site.unchanged
            rendering.warm_up_while_merging(pool, library, config, theme)

            options.progress("Merging", 0, 0)
            bibliography = collate(library, config, problems.append)
            problems = unanswered(standing(problems, bibliography), library)
            counts = Counts.of(library, bibliography)
            del library  # the pages reuse its memory

            plan = pages.plan(bibliography, config, problems.append)
            plan = pictures.filled(plan, config, problems.append, use_cache=options.cache, map_all=pool.map)
            frame = pages.frame(bibliography, config)
            progress = partial(options.progress, "Rendering")
            staged = rendering.stage(plan, frame, theme, site, pool, progress, expected=counts.works + counts.people)
            return publishing.publish(staged, site, counts, problems)


def read(config: Config, options: Options, report: Report, *, for_search: bool = False) -> Library:
    """The records, profiles and pages, and `for_search` the text of PDFs. Refuses a folder with no readable record."""
    with closing(workers.Pool(options.jobs)) as pool:
        return reading.read(config, options, pool, report, for_search=for_search)


def collate(library: Library, config: Config, report: Report) -> Bibliography:
    """The works, people and groups that the records describe. A stage that needs no page is one more line here."""
    from bibsite import findings, groups, lab, links, merge, people

    works = merge.into_works(library.records, report)
    if library.findings:
        works = findings.apply(works, library.findings, counts=config.citations.counts)
    works = links.connect(works, library.records, config.reading.publish_tags, report)
    works = lab.credit(works, config, report)
    if any(answer.about == "people" for answer in library.answers):
        from bibsite.people import answered

        works, persons = answered.resolve(works, library.profiles, library.answers, report)
    else:
        works, persons = people.resolve(works, library.profiles, report)
    works, all_groups = groups.assign(works, persons, library.essays, config, report, library.answers)
    bibliography = Bibliography(
        works=works, persons=persons, groups=all_groups, pdf_texts=library.pdf_texts, documents=library.documents
    )
    return lab.with_texts(bibliography, library, partial(groups.named, all_groups), report)


def standing(found: list[Problem], bibliography: Bibliography) -> list[Problem]:
    """The problems, without the doubts about values that the owner has overruled."""
    doubted = {problem.field for problem in found if problem.field}
    if not doubted:
        return found
    overruled: set[tuple[Place | None, str]] = set()
    shown: set[tuple[Place | None, str]] = set()
    for work in bibliography.works:
        ruled = {field for source in work.sources if source.by_owner for field in source.fields}
        if not work.as_typed:  # a better record has settled it
            ruled.add("as_typed")
        for source in work.sources:
            for field in doubted:
                (overruled if field in ruled and field not in source.fields else shown).add((source.place, field))
    overruled -= shown  # several records may start on one line
    return [problem for problem in found if (problem.place, problem.field) not in overruled]


def unanswered(found: list[Problem], library: Library) -> list[Problem]:
    """Without the kinds of doubt that the owner has begun to wave through: only `check` works out which are left."""
    kinds = {answer.doubt for answer in library.answers if answer.verdict == "leave" or not all(answer.values.values())}
    return [problem for problem in found if problem.severity != "doubt" or problem.kind not in kinds]
