"""The pipeline: each stage's result is handed to the next."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from bibsite import groups, merge, people, readers
from bibsite.config import Config
from bibsite.model import Bibliography, Library
from bibsite.problems import Problem, Report

Progress = Callable[[str, int, int], None]


class Options(Struct, frozen=True, kw_only=True):
    strict: bool = False
    cache: bool = True
    jobs: int = 0  # 0 for all cores
    progress: Progress = lambda step, done, total: None


class Outcome(Struct, frozen=True, kw_only=True):
    problems: tuple[Problem, ...]
    written: bool
    files: int = 0
    records: int = 0
    works: int = 0
    people: int = 0
    size: int = 0  # of the site, in bytes


def read(config: Config, options: Options, report: Report) -> Library:
    return readers.read(Path(config.records), config.reading, report)


def collate(library: Library, config: Config, report: Report) -> Bibliography:
    works = merge.into_works(library.records, report)
    works, persons = people.resolve(works, library.profiles, report)
    works, found = groups.assign(works, persons, library.essays, config, report)
    essays = tuple(essay for essay in library.essays if not essay.group)
    return Bibliography(works=works, persons=persons, groups=found, essays=essays)
