"""What went wrong, as data. Stages return problems; only the command line prints them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

# An error lost a record, a warning kept it, and a doubt is what only the owner can settle.
Severity = Literal["error", "warning", "doubt"]


class Place(Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """A line of a file. `file` is relative to the records folder, with forward slashes."""

    file: str
    line: int = 1
    in_records: bool = True  # or else `file` is relative to the project's folder, as the settings are

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def path(self, records: Path, project: Path = Path()) -> str:
        """The file's path, given those of the records and the project."""
        if not self.in_records:
            return (project / self.file).as_posix()
        folder = records if records.is_dir() else records.parent
        return (folder / self.file).as_posix()


class Problem(Struct, frozen=True, tag_field="_", gc=False):
    severity: Severity
    kind: str  # a stable word for scripts, such as "unreadable" or "bad-identifier"
    place: Place | None  # None when it concerns the whole site
    message: str  # what is wrong and what to do
    fix: str = ""  # lines that the owner can paste into a file
    trace: str = ""  # the traceback, when the fault is bibsite's own
    field: str = ""  # the record's field that a doubt is about, which the owner may overrule

    @property
    def finding(self) -> str:
        """The message without its advice."""
        return self.message.rpartition("; ")[0] or self.message

    def bare(self) -> "Problem":
        """Without the question and choices of an `answers.Doubt`, which could not be read back from the cache."""
        return Problem(*(getattr(self, name) for name in Problem.__struct_fields__))

    def line(self, records: Path, project: Path = Path()) -> str:
        where = f"{self.place.path(records, project)}:{self.place.line}" if self.place else "bibsite"
        return f"{where}: {self.severity}: {self.message}"


Report = Callable[[Problem], None]
Progress = Callable[[str, int, int], None]  # a step's name, the amount done, and its total or 0


def error(kind: str, place: Place | None, message: str) -> Problem:
    return Problem("error", kind, place, message)


def warning(kind: str, place: Place | None, message: str, fix: str = "") -> Problem:
    return Problem("warning", kind, place, message, fix)


def doubt(kind: str, place: Place | None, message: str, fix: str = "") -> Problem:
    return Problem("doubt", kind, place, message, fix)


def count(number: int, noun: str, plural: str = "") -> str:
    """For a message: "1 work", "1,200 works"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def folded(problems: Iterable[Problem]) -> list[Problem]:
    """With one problem for all that say the same of one file."""
    repeats: dict[tuple[str, ...], list[Problem]] = {}
    for problem in problems:
        file = problem.place.file if problem.place else ""
        repeats.setdefault((problem.severity, file, problem.message, problem.fix), []).append(problem)
    return [
        structs.replace(first, message=f"{first.message} (and {len(rest):,} more in this file)") if rest else first
        for first, *rest in repeats.values()
    ]


class Refusal(Exception):
    """The command cannot go on: exit 2, and the site stays as it was.

    Each line is a whole message, in the form `file:line: error: what is wrong and what to do`.
    """

    def __init__(self, *lines: str) -> None:
        super().__init__(*lines)
        self.lines = lines

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Unreadable(Exception):
    """One record or file cannot be read. The message says what is wrong and what to do."""
