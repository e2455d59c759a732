"""What a kind of source is given, and what it answers. A source only reads; `writing.py` alone writes."""

from pathlib import Path

from msgspec import Struct

from bibsite import problems
from bibsite.config import Config
from bibsite.problems import Place, Problem, Progress, Severity


class File(Struct, frozen=True):
    """A file to create."""

    name: str  # with forward slashes
    content: bytes | Path  # or the file to copy
    in_records: bool = True  # or else `name` is relative to the project's folder, as `bibsite.toml` is


class Count(Struct, frozen=True):
    """How many things of one kind came, as in `Count(12, "person", "people")`."""

    number: int
    noun: str
    plural: str = ""  # where an "s" will not do


class LeftOut(Struct, frozen=True):
    what: str  # a path, or words such as "3 sample posts"
    why: str


class Plan(Struct, frozen=True, kw_only=True):
    files: tuple[File, ...] = ()
    came: tuple[Count, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    remarks: tuple[str, ...] = ()  # whole lines for the owner to read
    problems: tuple[Problem, ...] = ()  # an error makes the command exit with 1
    publishes: bool = False  # it attaches files that were private so far, so the owner is asked first


class Job(Struct, frozen=True, kw_only=True):
    config: Config
    look_up: bool = False  # whether the network may be used
    author: str = ""  # whose typed list it is
    progress: Progress = lambda step, done, total: None
    planned: tuple[File, ...] = ()  # by the kinds of source that came before, in this same run


def problem_in(path: Path, message: str, line: int = 1, severity: Severity = "error") -> Problem:
    """A problem in a file that is being imported."""
    return problems.Problem(severity, "import", Place(path.as_posix(), line, in_records=False), message)
