"""Everything that a build would say, and the doubts that it keeps to itself."""

from collections.abc import Collection

from bibsite import build, lab, pages, render
from bibsite.answers import Answer, Doubt
from bibsite.build import pictures
from bibsite.commands.review import Review, answering
from bibsite.config import Config
from bibsite.model import Bibliography
from bibsite.output import leftovers, manifest
from bibsite.problems import Problem


def check(config: Config, progress: build.Progress) -> list[Problem]:
    """The errors, then the warnings, then the doubts by harm. Writes nothing, not even a cache."""
    return _check(config, build.Options(cache=False, progress=progress))


def fix(config: Config, kinds: Collection[str], progress: build.Progress) -> tuple[int, list[Problem]]:
    """Accept the suggestions of these kinds. Returns their number, and the problems that are left."""
    answering.file_of(config)
    options = build.Options(cache=False, progress=progress, memory={})
    accepted = 0
    while True:  # a work has one doubt at a time, so settling one may bring up the next
        problems = _check(config, options)
        suggestions = _suggestions(problems, kinds)
        if not (suggestions and answering.give(config, suggestions).added):
            return accepted, problems
        accepted += len(suggestions)


def _suggestions(problems: list[Problem], kinds: Collection[str]) -> list[Answer]:
    doubts = (problem for problem in problems if isinstance(problem, Doubt) and problem.kind in kinds)
    return [doubt.suggestion for doubt in doubts if doubt.suggestion]


def _check(config: Config, options: build.Options) -> list[Problem]:
    met: list[Problem] = []
    library = build.read(config, options, met.append, for_search=True)
    options.progress("Checking", 0, 0)
    bibliography = build.collate(library, config, met.append)
    return Review(library, bibliography, config, met + of_site(bibliography, config)).problems


def of_site(bibliography: Bibliography, config: Config) -> list[Problem]:
    """The problems that show only once the pages are planned, such as dead links."""
    met: list[Problem] = []
    plan = pages.plan(bibliography, config, met.append)
    met += list(pictures.doubts(plan, config))  # planning also reports the addresses that clash
    met += render.doubts(config)
    met += lab.doubts(bibliography, config)
    site = config.path(config.output)
    met += leftovers.unlisted(site, manifest.read(site))
    return met
