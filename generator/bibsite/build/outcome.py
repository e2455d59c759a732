"""What a build is asked for, and what it answers."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct, structs

from bibsite.build.memory import Memory
from bibsite.model import Bibliography, Library
from bibsite.problems import Problem, Progress, warning

PAGES_LIMIT = 10**9  # the bytes that GitHub Pages accepts


class Options(Struct, frozen=True, kw_only=True):
    strict: bool = False
    cache: bool = True
    jobs: int = 0  # 0 for all cores
    progress: Progress = lambda step, done, total: None
    memory: Memory | None = None  # a dict, empty at first, that keeps what was parsed for the next call


class Outcome(Struct, frozen=True):
    problems: tuple[Problem, ...]
    written: bool
    files: int = 0
    records: int = 0
    works: int = 0
    people: int = 0
    size: int = 0  # of the site, in bytes
    doubts: int = 0  # those that the build met and that are not among its `problems`; `check` looks for more


class Counts(Struct, frozen=True, kw_only=True):
    files: int
    records: int
    works: int
    people: int

    @classmethod
    def of(cls, library: Library, bibliography: Bibliography) -> Self:
        works, people = len(bibliography.works), len(bibliography.persons)
        return cls(files=library.files, records=library.record_count, works=works, people=people)


def outcome_of(counts: Counts, size: int, problems: list[Problem], *, strict: bool) -> Outcome:
    faults = [problem.bare() for problem in problems if problem.severity != "doubt"]
    doubts = len(problems) - len(faults)
    if size > PAGES_LIMIT:
        message = (
            f"the site takes {size / 10**9:.2f} GB, and GitHub Pages accepts 1 GB; to shrink it, ask for less in"
            " `site.cite`, `site.metadata`, `site.browse`, `site.downloads`, `site.embed`, `site.author_pages`"
            " or `site.search_abstracts`"
        )
        faults.append(warning("size", None, message))
    return Outcome(tuple(faults), written=not (strict and faults), size=size, doubts=doubts, **structs.asdict(counts))


def with_doubts(outcome: Outcome, doubts: Iterable[Problem]) -> Outcome:
    """A leftover file may show a hidden work, so a build says these doubts itself. They never fail `--strict`."""
    return structs.replace(outcome, problems=(*outcome.problems, *doubts))
