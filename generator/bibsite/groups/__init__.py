"""Departments, projects, grants and topics."""

from collections.abc import Iterator, Sequence

from bibsite.config import Config
from bibsite.model import Essay, Group, Person, Work
from bibsite.problems import Problem, Report


def assign(
    works: Sequence[Work], persons: Sequence[Person], essays: Sequence[Essay], config: Config, report: Report
) -> tuple[tuple[Work, ...], tuple[Group, ...]]:
    return tuple(works), ()


def doubts(works: Sequence[Work], config: Config) -> Iterator[Problem]:
    yield from ()
