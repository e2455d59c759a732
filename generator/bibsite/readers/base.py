"""What every reader takes and gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct

from bibsite import problems
from bibsite.model import Essay, NewsItem, Profile, Record
from bibsite.problems import Place, Problem, Unreadable

Item = Record | Profile | Essay | NewsItem | Problem

P = ParamSpec("P")
T = TypeVar("T")
D = TypeVar("D", bound="Draft")

_BATCH = 64  # records that take a step together


class Segment(Struct, frozen=True, kw_only=True):
    """A stretch of one file in one syntax. What a reader yields depends on nothing else, so it can be cached."""

    file: str
    syntax: str
    line: int = 1
    text: str = ""  # decoded, with "\n" between lines
    data: bytes = b""  # in place of the text, for a binary syntax
    encoding: str = ""  # of `data`, if the owner sets one
    guessed_encoding: str = ""  # of `text`, if it had to be guessed
    borrowed: bytes = b""  # what BibTeX takes from elsewhere: strings, macros and parents

    def place(self, line: int = 1) -> Place:
        """The place of one of this segment's lines, counted from 1."""
        return Place(self.file, self.line + line - 1)


class Unrecognised(Exception):
    """The segment has a known syntax, such as JSON, but is in no known format."""


class Remarks:
    """Collects what there is to say about the record at `place` while its values are read."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.problems: list[Problem] = []

    def warn(self, kind: str, message: str) -> None:
        self.problems.append(problems.warning(kind, self.place, message))

    def doubt(self, kind: str, message: str) -> None:
        self.problems.append(problems.doubt(kind, self.place, message))


class Draft(Remarks):
    """A record in the making. Steps work on its `fields`, until one makes the `record` of them."""

    fields: dict[str, Any]
    record: Record


def stepwise(items: Iterable[D | Item], steps: Sequence[Callable[[D], None]]) -> Iterator[Item]:
    """The items in order, with each draft's remarks and record in its place. A bad draft costs only itself.

    Many drafts take one step before any takes the next. That is much quicker, since the code of one step fits in the
    processor's cache, and that of all does not.
    """
    rest = iter(items)
    while batch := list(islice(rest, _BATCH)):
        for step in steps:
            for at, item in enumerate(batch):
                if isinstance(item, Draft):
                    try:
                        step(item)
                    except Exception as fault:
                        batch[at] = unreadable(item.place, fault)
        for item in batch:
            if isinstance(item, Draft):
                yield from item.problems
                yield item.record
            else:
                yield item


def gather(
    place: Place,
    read: Callable[Concatenate[T, Remarks, P], Iterable[Record]],
    source: T,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> list[Item]:
    """What a format reads in one entry, after its remarks. A bad entry costs only itself."""
    remarks = Remarks(place)
    try:
        records = list(read(source, remarks, *args, **kwargs))
    except Exception as fault:
        return [unreadable(place, fault)]
    return [*remarks.problems, *records]


def attempt(place: Place, convert: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T | Problem:
    """The result of one step on one record, or the problem that the step ended in."""
    try:
        return convert(*args, **kwargs)
    except Exception as fault:
        return unreadable(place, fault)


def unreadable(place: Place, fault: Exception) -> Problem:
    if isinstance(fault, Unreadable):
        return problems.error("unreadable", place, str(fault))
    import traceback

    # A reader raises `Unreadable` for what is wrong with its input. Anything else is a mistake in the reader.
    detail = f"{type(fault).__name__}: {_printable(str(fault)[:100])}"
    message = (
        f"bibsite failed while reading this ({detail}), so one or more records are left out; this is bibsite's fault,"
        " so please report it, with the traceback that you get by setting BIBSITE_TRACEBACK=1"
    )
    return Problem("error", "unexpected", place, message, trace=_printable("".join(traceback.format_exception(fault))))


def _printable(text: str) -> str:
    """An exception may quote half of a surrogate pair."""
    return text.encode(errors="backslashreplace").decode()
